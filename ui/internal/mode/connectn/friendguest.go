package connectn

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/friend"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

const longestGuestName = 40

// door is all that the host's page shares with the goroutines of its guests.
type door struct {
	newGuest  func(screen.Options, func(*screen.Env) screen.Route) friend.Screens
	options   screen.Options
	usualName string
	name      atomic.Pointer[string] // nil until the guest has given one

	words chan visitMsg
	open  context.Context
	shut  context.CancelFunc
}

func newDoor(env *screen.Env, start records.Game) *door {
	d := &door{newGuest: env.NewGuest, options: screen.Options{Animate: env.Animate}, words: make(chan visitMsg, 64)}
	d.usualName = cmp.Or(start.ConnectN.Names[start.ConnectN.Find(records.Seat.Invited)], "Guest")
	d.open, d.shut = context.WithCancel(context.Background())
	return d
}

// next is the command that waits for word from a guest.
func (d *door) next() tea.Msg {
	select {
	case msg := <-d.words:
		return msg
	case <-d.open.Done():
		return nil
	}
}

// welcome gives a guest screens of their own. Only the first visit asks for a name.
func (d *door) welcome(ctx context.Context, terminal draw.Terminal) friend.Screens {
	v := &visit{door: d, ctx: ctx, tables: make(chan table, 1)}
	context.AfterFunc(ctx, func() { v.say(visitMsg{}) })
	options := d.options
	options.Terminal = terminal
	return d.newGuest(options, func(env *screen.Env) screen.Route {
		if name := d.name.Load(); name != nil {
			return v.sit(env, *name)
		}
		name := screen.TextField("Your name", "Name", d.usualName, longestGuestName)
		return screen.Open{Screen: &screen.Form{
			Title: "ConnectN • you are invited", Fields: []*screen.Field{name}, Verb: "Play",
			Start: func() screen.Route {
				return v.sit(env, game.CleanName(cmp.Or(strings.TrimSpace(name.Value()), d.usualName)))
			},
		}}
	})
}

// visit is one connection of the guest. Its context ends when they go.
type visit struct {
	door   *door
	ctx    context.Context
	tables chan table // holds the latest, until it is taken
}

// visitMsg is word from a guest: a name as they sit down, a request or, with neither, that they have gone.
type visitMsg struct {
	screen.FromGuest
	from    *visit
	name    string
	request request
}

// table is the game as the guest is to see it. Its Match is the score so far.
type table struct {
	game  records.ConnectN
	offer offer
}

// say waits only if a flood has filled the door, and then holds up nobody but its sender.
func (v *visit) say(msg visitMsg) {
	msg.from = v
	select {
	case v.door.words <- msg:
	case <-v.door.open.Done():
	}
}

// show never waits: a table that was not taken is out of date.
func (v *visit) show(latest table) {
	select {
	case <-v.tables:
	default:
	}
	v.tables <- latest
}

// next is the command that waits for a table.
func (v *visit) next() tea.Msg {
	select {
	case latest := <-v.tables:
		return latest
	case <-v.ctx.Done():
		return nil
	}
}

// sit takes the seat, and opens the game once the host has sent it.
func (v *visit) sit(env *screen.Env, name string) screen.Route {
	return screen.Load(func() tea.Msg {
		v.door.name.Store(&name)
		v.say(visitMsg{name: name})
		return v.next()
	}, func(msg tea.Msg) screen.Route {
		first, seated := msg.(table)
		if !seated {
			return screen.Quit{}
		}
		m := New(env)
		g := &guest{visit: v}
		g.play = newPlay(m, m.mirror(first, 0), env.Keeper.NewSlot(), standing{})
		g.offer = first.offer
		g.ask = func(r request) tea.Cmd {
			v.say(visitMsg{request: r})
			return nil
		}
		return screen.Open{Screen: g}
	})
}

// mirror returns a copy of the host's game, in which only the cursor is the guest's to move.
func (m *Mode) mirror(t table, cursor int) *rules {
	own := t.game.Names[t.game.Find(records.Seat.AtKeyboard)]
	r, _ := m.newRules(records.Game{Player: own, ConnectN: &t.game}, noPrograms) // The host's opened.
	r.Apply(connectn.AimMsg{Col: cursor})
	r.Apply(connectn.EndMsg(endingOf(&t.game)))
	return r
}

// guest is the page of a friend who came over ssh. Its clock never runs: each second comes as a table.
type guest struct {
	friendly
	visit *visit
}

func (g *guest) Init() tea.Cmd { return g.visit.next }

func (g *guest) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	latest, isTable := msg.(table)
	if !isTable {
		return g.friendly.Update(msg)
	}
	played, next := g.rules.board().Played(), g.mode.mirror(latest, g.rules.model.Cursor())
	if g.rules.over() && !next.over() {
		g.earlier = g.result()
	}
	g.rules, g.offer = next, latest.offer
	g.owner = game.Own(next, g.mode.env.Keeper.NewSlot(), false)
	if next.board().Played() != played {
		g.falls.land()
		g.replied = g.canMove()
	}
	return nil, tea.Batch(g.visit.next, g.fallSince(played))
}

func (g *guest) Describe() screen.Description {
	page := g.friendly.Describe()
	page.KeepsEscape = true // There is nothing to go back to.
	return page
}

// result returns the game so far, and the command that reviews it.
func (g *guest) result() string {
	position, parting := g.rules.board(), g.parting(false)
	if parting == "" {
		return ""
	}
	command := position.Notation()
	if g.rules.invented() > 0 {
		command = "'" + notation.FEN(position) + "'"
	}
	if shape := position.Shape(); shape != board.Standard() {
		command += fmt.Sprintf(" --rows %d --cols %d --n %d", shape.Rows, shape.Cols, shape.N)
	}
	return parting + "\nTo review it: dropline review " + command
}

func (g *guest) Close() string {
	parting := cmp.Or(g.result(), g.earlier)
	if leavesOfOwnAccord := g.visit.ctx.Err() == nil; leavesOfOwnAccord && !g.rules.over() {
		parting += "\nThe same ssh line brings you back to the game."
	}
	return parting
}
