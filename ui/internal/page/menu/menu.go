// Package menu is the front door: the styled menu, its page of puzzles, and the typed
// menu of classic and headless play. The games say what is on them.
package menu

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

var (
	openKey    = screen.Bind("enter", "open", "enter", " ")
	upKey      = key.NewBinding(key.WithKeys("up", "shift+tab", "k"))
	downKey    = key.NewBinding(key.WithKeys("down", "tab", "j"))
	discardKey = screen.Bind("x", "discard", "x")
)

// page is a styled menu.
type page struct {
	env    *screen.Env
	modes  mode.Table
	title  string
	isMain bool

	known    mode.Known
	entries  []entry
	selected int
	offered  int // the saved game that Continue offers
	scroll   canvas.Scroll
	analyst  *mode.Analyst
	caughtUp bool // the entries were read after the analyst was done
}

// Open returns the way to the main menu.
func Open(env *screen.Env, modes mode.Table) screen.Route {
	if !env.Full() {
		return screen.Open{Screen: &question{env: env, modes: modes}}
	}
	return (&page{env: env, modes: modes, title: "Menu", isMain: true}).load()
}

// OpenPuzzles returns the way to the menu of puzzles, the daily ones first.
func OpenPuzzles(env *screen.Env, modes mode.Table) screen.Route {
	return (&page{env: env, modes: modes, title: "Puzzles"}).load()
}

// IsMain reports whether a screen is the main menu.
func IsMain(s screen.Screen) bool {
	p, ok := s.(*page)
	return ok && p.isMain
}

// load reads what the entries show, and opens the page. A game that has just been
// left is offered first.
func (p *page) load() screen.Route {
	env, check, isMain, name, before := p.env, p.modes.Check, p.isMain, game.CleanName(p.env.KnownName()), p.known.Saved
	return screen.Load(func() mode.Known {
		known := mode.ReadPlayer(env, name)
		known.Saved = env.Keeper.Saved(check)
		known.Last = mode.ReadHistory(env.Keeper, records.Filter{}, records.Cursor{}, 1).Entries
		if !isMain {
			known.Cards = game.Read(env.Keeper, func(store *records.Store) ([]records.Card, error) { return store.Cards(name) })
		}
		return known
	}, func(known mode.Known) screen.Route {
		chosen := ""
		if p.entries != nil {
			chosen = p.entries[p.selected].key
		}
		if p.isMain && len(known.Saved) > len(before) {
			chosen = continueKey
		}
		p.known, p.offered, p.selected = known, 0, 0
		p.entries = p.buildEntries()
		p.choose(chosen)
		return screen.Open{Screen: p}
	})
}

func (p *page) choose(key string) {
	if i := slices.IndexFunc(p.entries, func(e entry) bool { return e.key == key }); i >= 0 {
		p.selected = i
	}
}

func (p *page) onContinue() bool { return p.entries[p.selected].key == continueKey }

func (p *page) canDiscard() bool {
	if !p.onContinue() {
		return false
	}
	saved := p.known.Saved[p.offered]
	return !p.modes.For(saved).Describe(saved).Binding
}

// Init uses the time at the menu to analyse the player's latest games.
func (p *page) Init() tea.Cmd {
	p.analyst = mode.NewAnalyst(p.env, p.modes)
	if p.caughtUp {
		return nil
	}
	return p.analyst.CatchUp(p.known.Player.Name, !p.isMain)
}

// Close stops that.
func (p *page) Close() string {
	p.analyst.Stop()
	return ""
}

// Update handles a key or the mouse.
func (p *page) Update(msg tea.Msg) (route screen.Route, _ tea.Cmd) {
	if p.analyst.Accept(msg, nil) && !p.isMain { // It may have found mistakes to offer.
		p.caughtUp = true
		return screen.Instead{Route: p.load()}, nil
	}
	if route = p.handle(msg); route != nil {
		p.analyst.Stop()
	}
	return route, nil
}

func (p *page) handle(msg tea.Msg) screen.Route {
	switch msg := msg.(type) {
	case screen.UncoveredMsg:
		return screen.Instead{Route: p.load()}
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		if index, ok := msg.Target.(entryTarget); ok && msg.Scroll() == 0 {
			if p.selected = int(index); msg.Action == screen.Click {
				return p.entries[p.selected].Open()
			}
		}
		p.selected = max(0, min(p.selected+msg.Scroll(), len(p.entries)-1))
	}
	return nil
}

func (p *page) press(msg tea.KeyMsg) screen.Route {
	switch count, saved := len(p.entries), p.known.Saved; {
	case key.Matches(msg, openKey):
		return p.entries[p.selected].Open()
	case key.Matches(msg, upKey):
		p.selected = (p.selected + count - 1) % count
	case key.Matches(msg, downKey):
		p.selected = (p.selected + 1) % count
	case p.onContinue() && screen.Step(msg) != 0:
		p.offered = (p.offered + len(saved) + screen.Step(msg)) % len(saved)
		p.entries = p.buildEntries()
	case p.canDiscard() && key.Matches(msg, discardKey):
		return mode.Discard(p.env, p.modes.For(saved[p.offered]), saved[p.offered])
	default:
		p.choose(msg.String())
	}
	return nil
}
