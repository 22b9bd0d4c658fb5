// Package progress shows how a player is doing: charts, missed ideas, the calendar
// and the records on a page, and every player's records in print.
package progress

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// page is one player's progress.
type page struct {
	env   *screen.Env
	modes mode.Table
	facts
	// backlog holds the player's latest games, some of which may await analysis.
	backlog []records.Entry
	// month is how many months the calendar is turned back.
	month int
	// top is the first row that is shown, and recordsRow where the records begin.
	top, recordsRow int

	reading screen.Job[facts]
	analyst *mode.Analyst
	covered bool
	stale   bool // a game was analysed since the facts were read
}

// facts is what the store has on a player.
type facts struct {
	name     string
	names    []string // of every player
	calendar records.Calendar
	progress []records.Progress // for each mode
	player   records.Player
}

// Open returns the way to the progress of the player last seen.
func Open(env *screen.Env, modes mode.Table) screen.Route {
	p, name := &page{env: env, modes: modes, analyst: mode.NewAnalyst(env, modes)}, env.KnownName()
	return p.load(name, screen.Open{Screen: p})
}

// load turns the page to a player, and then follows a route.
func (p *page) load(name string, then screen.Route) screen.Route {
	var backlog []records.Entry
	return screen.Load(func() facts {
		found := read(p.env, p.modes, name)
		backlog = latest(p.env, p.modes, found.name)
		return found
	}, func(found facts) screen.Route {
		p.facts, p.backlog = found, backlog
		return then
	})
}

// read takes an empty name for whoever played last.
func read(env *screen.Env, modes mode.Table, name string) (found facts) {
	totals := game.Read(env.Keeper, (*records.Store).Totals)
	for _, player := range totals.Players {
		found.names = append(found.names, player.Name)
	}
	if name == "" {
		for _, entry := range mode.ReadHistory(env.Keeper, records.Filter{}, records.Cursor{}, 1).Entries {
			name = cmp.Or(entry.People()[0], entry.People()[1])
		}
	}
	found.player = totals.Player(cmp.Or(name, game.Unnamed))
	found.name = found.player.Name
	found.calendar = game.Read(env.Keeper, func(store *records.Store) (records.Calendar, error) { return store.Calendar(found.name) })
	for _, each := range modes {
		found.progress = append(found.progress, game.Read(env.Keeper, func(store *records.Store) (records.Progress, error) {
			return store.Progress(found.name, each.Kind())
		}))
	}
	return found
}

// latest returns the games that make up a player's progress, newest first.
func latest(env *screen.Env, modes mode.Table, name string) (games []records.Entry) {
	for _, kind := range modes.Kinds() {
		games = append(games, mode.ReadHistory(env.Keeper, records.Filter{Kind: kind, Player: name}, records.Cursor{}, records.Recent).Entries...)
	}
	slices.SortStableFunc(games, func(a, b records.Entry) int { return b.At.Compare(a.At) })
	return games
}

// Init starts on the games that have not been analysed.
func (p *page) Init() tea.Cmd { return p.analyst.Next(p.backlog) }

// Close stops all work.
func (p *page) Close() string {
	p.reading.Drop()
	p.analyst.Stop()
	return ""
}

// Update handles a key, the mouse or the end of some work.
func (p *page) Update(msg tea.Msg) (route screen.Route, cmd tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		route = p.press(msg)
	case screen.PointerMsg:
		p.top += wheelStep * msg.Scroll()
	case screen.UncoveredMsg:
		p.covered, cmd = false, p.refresh()
	default:
		if found := p.reading.Accept(msg); found != nil {
			p.facts = *found
		}
		// Analyses can come faster than they are read back.
		if p.stale = p.analyst.Accept(msg, p.backlog) || p.stale; p.stale && !p.reading.Running() && !p.covered {
			cmd = p.refresh()
		}
	}
	if route != nil {
		p.covered = true
		p.Close()
	}
	if p.covered {
		return route, nil
	}
	return nil, tea.Batch(cmd, p.analyst.Next(p.backlog))
}

func (p *page) refresh() tea.Cmd {
	env, modes, name := p.env, p.modes, p.name
	p.stale = false
	return p.reading.Start(func(context.Context) (facts, error) { return read(env, modes, name), nil })
}

func (p *page) press(msg tea.KeyMsg) screen.Route {
	switch {
	case key.Matches(msg, playerKey) && p.hasOthers():
		return p.load(p.names[(slices.Index(p.names, p.name)+1)%len(p.names)], nil)
	case key.Matches(msg, screen.DigitKey):
		if i, lessons := int(msg.Runes[0]-'1'), p.standing().lessons; i >= 0 && i < len(lessons) && lessons[i].teacher != nil {
			return lessons[i].teacher.Practise(lessons[i].Idea)
		}
	case key.Matches(msg, recordsKey) && p.top == 0:
		p.top = p.recordsRow
	case key.Matches(msg, recordsKey), msg.Type == tea.KeyHome:
		p.top = 0
	case msg.Type == tea.KeyEnd:
		p.top = math.MaxInt16
	default:
		p.top += screen.ScrollBy(msg)
		p.month = min(max(0, p.month-screen.Step(msg)), monthsSinceFirst(p.calendar, p.env.Now()))
	}
	return nil
}

func (p *page) hasOthers() bool {
	return slices.ContainsFunc(p.names, func(name string) bool { return name != p.name })
}
