package connectn

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/friend"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// host is the page of whoever invited a friend. It has the game, its owner and its clock, and
// never waits for the guest, who only sends requests and is sent the table.
type host struct {
	friendly
	slot   *game.Slot
	server *friend.Server
	door   *door
	line   int // which of the server's lines is on show

	guest *visit // the latest to sit down, or nil
	told  table  // what they were sent last
}

// invite opens an invitation to a game, or says why it cannot.
func (m *Mode) invite(slot *game.Slot, start records.Game) screen.Route {
	h := &host{slot: slot, door: newDoor(m.env, start)}
	h.away = true
	h.ask = func(r request) tea.Cmd { return h.rule(h.side(), r) }
	if err := h.open(m, start); err != nil {
		return screen.Quit{Err: err}
	}
	return screen.Load(func() (err error) {
		h.server, err = friend.Listen(m.env.Listen, game.Read(m.env.Keeper, (*records.Store).HostKey), h.door.welcome)
		return err
	}, func(err error) screen.Route {
		if err != nil {
			return screen.Quit{Err: errors.New("no friend can be invited: " + err.Error() + ": choose another --listen")}
		}
		return screen.Open{Screen: h}
	})
}

func (h *host) open(m *Mode, start records.Game) error {
	rules, err := m.newRules(start, noPrograms)
	if err == nil {
		h.play = newPlay(m, rules, h.slot, standing{})
	}
	return err
}

func (h *host) Init() tea.Cmd { return h.door.next }

// inviting reports whether the invitation is on show, in place of the game.
func (h *host) inviting() bool { return h.guest == nil || h.away && !h.rules.over() }

var (
	copyLineKey = screen.Bind("c", "copy", "c")
	addressKey  = screen.Bind("a", "another address", "a")
)

func (h *host) Update(msg tea.Msg) (route screen.Route, cmd tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	switch heard, isHeard := msg.(visitMsg); {
	case isHeard && heard.from.door == h.door:
		cmd = tea.Batch(h.hear(heard), h.door.next)
	case isKey && h.away && key.Matches(pressed, copyLineKey):
		cmd = term.Copy(h.server.Lines[h.line])
	case isKey && h.inviting():
		if key.Matches(pressed, addressKey) {
			h.line = (h.line + 1) % len(h.server.Lines)
		}
	default:
		route, cmd = h.friendly.Update(msg)
	}
	h.tell()
	return route, cmd
}

// hear takes word from a visit. One that has lost the seat to a later one has no say.
func (h *host) hear(msg visitMsg) tea.Cmd {
	gone := msg.from.ctx.Err() != nil
	switch {
	case msg.name != "" && !gone:
		if h.guest == nil { // Nothing has been played, so the game can still start under their name.
			start := h.rules.start
			start.ConnectN = new(*start.ConnectN)
			start.ConnectN.Names[seatOf(h.side().Opponent())] = msg.name
			_ = h.open(h.mode, start) // It opened without the name.
		}
		h.guest, h.told = msg.from, table{}
	case msg.from != h.guest:
		return nil
	case msg.request.wish != noWish:
		return h.rule(h.side().Opponent(), msg.request)
	}
	h.away = gone
	h.offer = offer{}
	return h.send(attendMsg(!gone))
}

// rule carries out a request of either side, if that is allowed.
func (h *host) rule(side board.Piece, r request) tea.Cmd {
	if !h.allows(side, r.wish) {
		return nil
	}
	last := h.offer
	switch {
	case r.wish == toDrop:
		return h.dropFor(side, r)
	case r.wish == toResign:
		return h.send(connectn.EndMsg(board.Loss(side, board.Resigned)))
	case r.wish == toDecline && side != last.by:
		h.offer.declined = true
	case r.wish == toDecline:
		h.offer = offer{}
	case !last.standing():
		h.offer = offer{wish: r.wish, by: side}
	case r.wish == toTakeBack:
		h.offer = offer{}
		var cmds []tea.Cmd
		for range h.toLastTurn(last.by) {
			cmds = append(cmds, h.send(term.KeyOf('u')))
		}
		return tea.Batch(cmds...)
	default:
		return h.playAgain()
	}
	return nil
}

// dropFor makes a side's move, which lets any offer lapse. The host's cursor stays their own.
func (h *host) dropFor(side board.Piece, r request) tea.Cmd {
	if position := h.rules.board(); r.played != position.Played() || !position.CanDrop(r.col) {
		return nil
	}
	h.offer = offer{}
	h.replied = side != h.side()
	cursor := h.rules.model.Cursor()
	return tea.Batch(h.drop(r.col), h.send(connectn.AimMsg{Col: cursor}))
}

func (h *host) playAgain() tea.Cmd {
	next := rematch(h.rules.start, h.score())
	h.earlier = h.play.Close()
	h.offer = offer{}
	h.slot = h.mode.env.Keeper.NewSlot()
	_ = h.open(h.mode, next) // The game before it opened.
	return h.play.Init()
}

// tell sends the guest the table, if it has changed.
func (h *host) tell() {
	if h.offer.wish == toTakeBack && h.rules.over() {
		h.offer = offer{}
	}
	if h.away {
		return
	}
	played, _ := h.rules.Record()
	now := table{game: *played.ConnectN, offer: h.offer}
	now.game.Match = h.score()
	slices.Reverse(now.game.Players[:]) // At the guest's keyboard, it is the host who is elsewhere.
	if now != h.told {
		h.told = now
		h.guest.show(now)
	}
}

// Close ends the invitation, and tells the guest why.
func (h *host) Close() string {
	why := h.rules.seats.of(h.side()) + " has closed the game."
	parting := cmp.Or(h.play.Close(), h.earlier)
	if h.mode.env.DataDir != "" && h.turn() != board.Empty && h.rules.board().Played() > 0 {
		why += " It is saved, and goes on when they invite you again."
	}
	h.door.shut()
	h.server.Close(why)
	h.mode.env.Keeper.Queue(h.server.Wait)
	return parting
}

var invitationHelp = screen.Help{
	Rules: []string{
		"Your friend runs the line in a terminal, and gets this game and nothing else of your machine. The code in it is good until you leave this page.",
		"They must be able to reach the address: on the same network, or through a VPN. The manual shows how to meet through a third machine, with ssh -R.",
	},
	Keys: []screen.Term{{Name: "c", Means: "copy the line"}, {Name: "a", Means: "show it with another address of this machine"}},
}

func (h *host) Describe() screen.Description {
	if !h.inviting() {
		return h.friendly.Describe()
	}
	page := h.header(invitationHelp)
	page.Keys = []key.Binding{copyLineKey, screen.When(len(h.server.Lines) > 1, addressKey), screen.Bind("m", "mouse off", "m")}
	return page
}

// Draw paints the game or, while nobody is there to play it, the invitation and a picture of it.
func (h *host) Draw(c draw.Canvas) {
	if !h.inviting() {
		h.friendly.Draw(c)
		return
	}
	lead, width := "Send your friend this line, to run in a terminal:", c.Width()-2
	if h.guest != nil {
		lead = h.otherName() + " is away. The same line brings them back:"
	}
	parts := []string{
		draw.Paragraph(draw.Plain, lead, width),
		draw.Paragraph(draw.Accent, h.server.Lines[h.line], width),
		draw.Paragraph(draw.Faint, "The first time, ssh asks them to accept this key:\n"+h.server.Fingerprint, width),
	}
	text := strings.Join(parts, "\n\n")
	if lipgloss.Height(text) < c.Height() {
		text = "\n" + text
	} else {
		text = strings.Join(parts, "\n")
	}
	preview(h.rules.board()).Draw(c.Below(c.WriteCentred(0, text)))
}
