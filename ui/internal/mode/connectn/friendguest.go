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
	animate   bool
	usualName string
	name      atomic.Pointer[string] // nil until the guest has given one
	words     chan visitMsg
	open      context.Context
}

// visit is one connection of the guest. Its context ends when they go.
type visit struct {
	door   *door
	ctx    context.Context
	tables screen.Latest[table]
}

// visitMsg is word from a guest: a name as they sit down, a request or, with neither, that they have gone.
type visitMsg struct {
	from    *visit
	name    string
	request request
}

// FromGuest makes it a screen.GuestMsg.
func (visitMsg) FromGuest() {}

// table is the game as the guest is to see it. Its Match is the score so far.
type table struct {
	game   records.ConnectN
	latest request
}

// receive returns the command that waits for a channel's next message, until ctx ends.
func receive[T any](ctx context.Context, messages <-chan T) tea.Cmd {
	return func() tea.Msg {
		select {
		case msg := <-messages:
			return msg
		case <-ctx.Done():
			return nil
		}
	}
}

// welcome gives a guest screens of their own. Only the first visit asks for a name.
func (d *door) welcome(ctx context.Context, terminal draw.Terminal) friend.Screens {
	v := &visit{door: d, ctx: ctx, tables: make(chan table, 1)}
	context.AfterFunc(ctx, func() { v.say(visitMsg{}) })
	return d.newGuest(screen.Options{Terminal: terminal, Animate: d.animate}, func(env *screen.Env) screen.Route {
		if name := d.name.Load(); name != nil {
			return v.sit(env, *name)
		}
		name := screen.TextField("Your name", d.usualName, longestGuestName)
		return screen.Open{Screen: &screen.Form{
			Title: "ConnectN • you are invited", Fields: []*screen.Field{name}, Verb: "Play",
			Start: func() screen.Route {
				return v.sit(env, game.CleanName(cmp.Or(strings.TrimSpace(name.Value()), d.usualName)))
			},
		}}
	})
}

// say waits only if a flood has filled the door, and then holds up nobody but its sender. It is
// no command, as those would reach the host out of order.
func (v *visit) say(msg visitMsg) {
	msg.from = v
	select {
	case v.door.words <- msg:
	case <-v.door.open.Done():
	}
}

// sit takes the seat, and opens the game once the host has sent it.
func (v *visit) sit(env *screen.Env, name string) screen.Route {
	return screen.Load(func() tea.Msg {
		v.door.name.Store(&name)
		v.say(visitMsg{name: name})
		return receive(v.ctx, v.tables)()
	}, func(msg tea.Msg) screen.Route {
		first, seated := msg.(table)
		if !seated {
			return screen.Quit{}
		}
		g := &guest{visit: v, friendly: friendly{play: &play{mode: New(env)}}}
		g.submit = func(r request) tea.Cmd {
			v.say(visitMsg{request: r})
			return nil
		}
		g.mirror(first, 0)
		return screen.Open{Screen: g}
	})
}

// guest is the page of a friend who came over ssh. Its clock never runs: each second comes as a table.
type guest struct {
	friendly
	visit *visit
}

// mirror makes the game a copy of the host's, in which only the cursor is the guest's to move.
func (g *guest) mirror(t table, cursor int) {
	own := t.game.Names[t.game.Find(records.Seat.AtKeyboard)]
	g.rules, _ = g.mode.newRules(records.Game{Player: own, ConnectN: &t.game}, noPrograms) // The host's opened.
	g.rules.Apply(connectn.AimMsg{Col: cursor})
	g.rules.Apply(connectn.EndMsg(endingOf(&t.game)))
	g.owner = game.Own(g.rules, g.mode.env.Keeper.NewSlot(), false)
	g.latest = t.latest
}

func (g *guest) Init() tea.Cmd { return receive(g.visit.ctx, g.visit.tables) }

func (g *guest) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	next, isTable := msg.(table)
	if !isTable {
		return g.friendly.Update(msg)
	}
	if g.rules.over() {
		g.earlier = g.result()
	}
	played := g.rules.board().Played()
	g.mirror(next, g.rules.model.Cursor())
	return nil, tea.Batch(g.Init(), g.showMovesSince(played))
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
		return g.earlier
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
	if leavesOfOwnAccord := g.visit.ctx.Err() == nil; leavesOfOwnAccord && !g.rules.over() {
		return g.result() + "\nThe same ssh line brings you back to the game."
	}
	return g.result()
}
