package connectn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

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
	line   int // which of the server's lines is on show
	door   door
	shut   context.CancelFunc

	guest *visit // the latest to sit down, or nil
	told  table  // what they were sent last
}

// invite opens an invitation to a game, or says why it cannot.
func (m *Mode) invite(slot *game.Slot, rules *rules) screen.Route {
	h := &host{slot: slot, friendly: friendly{play: newPlay(m, rules, slot, standing{}), away: true}}
	h.submit = func(r request) tea.Cmd { return h.rule(h.side(), r) }
	h.door = door{
		newGuest: m.env.NewGuest, animate: m.env.Animate, words: make(chan visitMsg, 64),
		usualName: cmp.Or(rules.start.ConnectN.Names[seatOf(h.side().Opponent())], "Guest"),
	}
	h.door.open, h.shut = context.WithCancel(context.Background())
	return screen.Load(func() (err error) {
		h.server, err = friend.Listen(m.env.Listen, game.Read(m.env.Keeper, (*records.Store).HostKey), h.door.welcome)
		return err
	}, func(err error) screen.Route {
		if err != nil {
			return screen.Quit{Err: fmt.Errorf("no friend can be invited: %w: choose another --listen", err)}
		}
		return screen.Open{Screen: h}
	})
}

// restart puts a game in the place of one that it differs from only in who sits where.
func (h *host) restart(start records.Game) {
	rules, _ := h.mode.newRules(start, noPrograms) // The other one opened.
	h.play = newPlay(h.mode, rules, h.slot, standing{})
}

func (h *host) Init() tea.Cmd { return receive(h.door.open, h.door.words) }

// inviting reports whether the invitation is on show, in place of the game.
func (h *host) inviting() bool { return h.guest == nil || (h.away && !h.rules.over()) }

var (
	copyLineKey = screen.Bind("c", "copy", "c")
	addressKey  = screen.Bind("a", "another address", "a")
)

func (h *host) Update(msg tea.Msg) (route screen.Route, cmd tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	switch heard, isHeard := msg.(visitMsg); {
	case isHeard && heard.from.door == &h.door:
		cmd = tea.Batch(h.hear(heard), h.Init())
	case !isKey || !h.inviting():
		route, cmd = h.friendly.Update(msg)
	case key.Matches(pressed, copyLineKey):
		cmd = term.Copy(h.server.Lines[h.line])
	case key.Matches(pressed, addressKey):
		h.line = (h.line + 1) % len(h.server.Lines)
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
			h.restart(start)
		}
		h.guest = msg.from
		h.told = table{}
	case msg.from != h.guest:
		return nil
	case msg.request.wish != "":
		return h.rule(h.side().Opponent(), msg.request)
	}
	h.away = gone
	h.latest = request{}
	return h.send(attendMsg(!gone))
}

// rule carries out a request of either side, if that is allowed and meant for this position.
func (h *host) rule(side board.Piece, r request) (cmd tea.Cmd) {
	if !h.allows(side, r.wish) || r.played != h.rules.board().Played() {
		return nil
	}
	consents := h.offers(side.Opponent())
	h.latest = request{wish: r.wish, by: side}
	switch {
	case r.wish == toDrop:
		ownCursor := connectn.AimMsg{Col: h.rules.model.Cursor()}
		return tea.Batch(h.drop(r.col), h.send(ownCursor))
	case r.wish == toResign:
		return h.send(connectn.EndMsg(board.Loss(side, board.Resigned)))
	case r.wish == toTakeBack && consents:
		h.latest = request{}
		for range h.toLastTurn(side.Opponent()) {
			cmd = tea.Batch(cmd, h.send(term.KeyOf('u')))
		}
	case r.wish == toRematch && consents:
		h.latest = request{}
		h.earlier = h.play.Close()
		h.slot = h.mode.env.Keeper.NewSlot()
		h.restart(rematch(h.rules.start, h.score()))
		return h.play.Init()
	}
	return cmd
}

// tell sends the guest the table, if it has changed. It never waits: a table that was
// not taken is out of date.
func (h *host) tell() {
	played, _ := h.rules.Record()
	now := table{game: *played.ConnectN, latest: h.latest}
	now.game.Match = h.score()
	slices.Reverse(now.game.Players[:]) // At the guest's keyboard, it is the host who is elsewhere.
	if !h.away && now != h.told {
		h.told = now
		h.guest.tables.Replace(now)
	}
}

// Close ends the invitation, and tells the guest why.
func (h *host) Close() string {
	why := h.rules.seats.of(h.side()) + " has closed the game."
	if h.mode.env.DataDir != "" && !h.rules.over() && h.rules.board().Played() > 0 {
		why += " It is saved, and goes on when they invite you again."
	}
	h.shut()
	h.server.Close(why)
	parting := cmp.Or(h.play.Close(), h.earlier)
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

// Draw paints the game or, while nobody is there to play it, the invitation.
func (h *host) Draw(c draw.Canvas) {
	if !h.inviting() {
		h.friendly.Draw(c)
		return
	}
	const roomyHeight = 16
	lead, width, gap := "Send your friend this line, to run in a terminal:", c.Width()-2, "\n"
	if h.guest != nil {
		lead = h.otherName() + " is away. The same line brings them back:"
	}
	if c.Height() >= roomyHeight {
		c, gap = c.Below(1), "\n\n"
	}
	text := strings.Join([]string{
		draw.Paragraph(draw.Plain, lead, width),
		draw.Paragraph(draw.Accent, h.server.Lines[h.line], width),
		draw.Paragraph(draw.Faint, "The first time, ssh asks them to accept this key:\n"+h.server.Fingerprint, width),
	}, gap)
	preview(h.rules.board()).Draw(c.Below(c.WriteCentred(0, text)))
}
