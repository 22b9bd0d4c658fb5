// Package history lists every stored game, to be reviewed, continued or deleted.
package history

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// batch is how many games are read at a time: more than any usual window shows.
const batch = 100

// page is the list of games.
type page struct {
	env     *screen.Env
	modes   mode.Table
	filters filters

	list     records.Page // as far as it has been read
	selected int
	scroll   canvas.Scroll

	reading screen.Job[listing]
	analyst *mode.Analyst
	covered bool
}

// listing is games that were read: more of the list, or all of it afresh.
type listing struct {
	records.Page
	afresh bool
}

// row is the mouse's target for a game: its place in the list.
type row int

// Open returns the way to the games that pass a filter.
func Open(env *screen.Env, modes mode.Table, filter records.Filter) screen.Route {
	p := &page{env: env, modes: modes, filters: newFilters(modes, filter), analyst: mode.NewAnalyst(env, modes)}
	return screen.Load(func() records.Page { return mode.ReadHistory(env.Keeper, filter, records.Cursor{}, batch) }, func(first records.Page) screen.Route {
		p.list = first
		return screen.Open{Screen: p}
	})
}

// Init starts the work that the first screen need not wait for.
func (p *page) Init() tea.Cmd { return tea.Batch(p.filters.readNames(p.env), p.work()) }

// Close stops all work.
func (p *page) Close() string {
	p.reading.Drop()
	p.analyst.Stop()
	p.filters.names.Drop()
	return ""
}

// reread reads the list afresh, at least as far as limit.
func (p *page) reread(limit int) tea.Cmd {
	env, filter := p.env, p.filters.Filter
	return p.reading.Start(func(context.Context) (listing, error) {
		return listing{Page: mode.ReadHistory(env.Keeper, filter, records.Cursor{}, limit), afresh: true}, nil
	})
}

// work reads on when the end of the list is near, and analyses the selected game
// and then the others around it.
func (p *page) work() tea.Cmd {
	if p.covered {
		return nil
	}
	entries, around := p.list.Entries, max(p.scroll.Count, batch/4)
	analyse := p.analyst.Next(slices.Concat(
		entries[p.selected:min(len(entries), p.selected+around)], entries[max(0, p.selected-around):p.selected]))
	if !p.list.More || p.reading.Running() || len(entries)-p.selected > p.scroll.Count+batch/2 {
		return analyse
	}
	env, filter, from := p.env, p.filters.Filter, p.list.Next
	return tea.Batch(analyse, p.reading.Start(func(context.Context) (listing, error) {
		return listing{Page: mode.ReadHistory(env.Keeper, filter, from, batch)}, nil
	}))
}

// Update handles a key, the mouse or the end of some work.
func (p *page) Update(msg tea.Msg) (route screen.Route, cmd tea.Cmd) {
	before := p.filters.Filter
	switch msg := msg.(type) {
	case tea.KeyMsg:
		route = p.press(msg)
	case screen.PointerMsg:
		route = p.point(msg)
	case screen.UncoveredMsg:
		p.covered = false
		cmd = tea.Batch(p.reread(max(batch, len(p.list.Entries))), p.filters.readNames(p.env))
	default:
		p.filters.names.Accept(msg)
		p.analyst.Accept(msg, p.list.Entries)
		if found := p.reading.Accept(msg); found != nil {
			p.show(*found)
		}
	}
	if p.filters.Filter != before {
		p.selected, cmd = 0, p.reread(batch)
	}
	if route != nil {
		p.covered = true
		p.analyst.Stop()
	}
	return route, tea.Batch(cmd, p.work())
}

// show keeps the same game selected, unless that is the first: a new game then
// takes its place.
func (p *page) show(found listing) {
	if !found.afresh {
		found.Entries = append(p.list.Entries, found.Entries...)
	} else if was := p.current(); was != nil && p.selected > 0 {
		if i := slices.IndexFunc(found.Entries, func(e records.Entry) bool { return e.ID == was.ID }); i >= 0 {
			p.selected = i
		}
	}
	p.list = found.Page
	p.choose(p.selected)
}

func (p *page) choose(i int) { p.selected = max(0, min(i, len(p.list.Entries)-1)) }

// current returns the selected game, or nil if the list is empty.
func (p *page) current() *records.Entry {
	if len(p.list.Entries) == 0 {
		return nil
	}
	return &p.list.Entries[p.selected]
}

func (p *page) press(msg tea.KeyMsg) screen.Route {
	if p.filters.press(msg) {
		return nil
	}
	place, _ := screen.Jump(msg, p.selected, len(p.list.Entries))
	if msg.Type == tea.KeyUp || msg.Type == tea.KeyDown {
		place += screen.ScrollBy(msg)
	}
	switch p.choose(place); {
	case p.current() == nil:
	case key.Matches(msg, openKey):
		return p.open()
	case key.Matches(msg, deleteKey) && p.canDelete():
		return p.delete()
	case key.Matches(msg, renameKey) && p.canRename():
		return p.rename()
	}
	return nil
}

// point selects a game at a click, and opens one that is selected.
func (p *page) point(msg screen.PointerMsg) screen.Route {
	p.choose(p.selected + msg.Scroll())
	clicked, onRow := msg.Target.(row)
	if !onRow || msg.Action != screen.Click && msg.Action != screen.ClickAgain || p.current() == nil {
		return nil
	}
	if p.filters.typing = false; int(clicked) == p.selected {
		return p.open()
	}
	p.choose(int(clicked))
	return nil
}

func (p *page) open() screen.Route {
	entry := p.current()
	owner := p.modes.For(entry.Game)
	if entry.InProgress {
		return mode.Resume(p.env, owner, entry.Game)
	}
	return owner.Review(entry.Game)
}
