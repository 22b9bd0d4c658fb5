package page

import (
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// nearby is how many games on either side of the selected one have their analyses
// read before the page opens: more than any usual window shows.
const nearby = 100

// historyPage is the list of games.
type historyPage struct {
	env     *screen.Env
	modes   mode.Games
	filters filters

	history  records.History
	list     []*records.Entry // the games that pass the filters
	selected int
	scroll   draw.Scroll
	analyser mode.Analyser
}

// historyRow is the mouse's target for a game: its place in the list.
type historyRow int

// History returns the way to the games that pass a filter.
func History(env *screen.Env, modes mode.Games, filter records.Filter) screen.Route {
	return (&historyPage{env: env, modes: modes, filters: newFilters(modes, filter)}).load()
}

// load reads the history and opens the page. It keeps the same game selected, unless
// that is the first: a new game then takes its place.
func (p *historyPage) load() screen.Route {
	var renames records.Renames
	filter, selected, was := p.filters.Filter, p.selected, p.current()
	return screen.Load(func() mode.Known {
		renames = p.env.Keeper.ReadRenames()
		filter.Player = renames.Of(filter.Player)
		known := mode.Read(p.env, "")
		if p.env.DataDir == "" { // What waits in memory can be neither deleted nor renamed.
			known.History.Games = nil
		}
		p.env.Keeper.ReadAnalyses(around(known.History.Select(filter), selected, nearby))
		return known
	}, func(known mode.Known) screen.Route {
		p.env.Follow(renames)
		p.history = known.History
		p.filters.Filter = filter
		p.filters.names = known.Totals.Names()
		p.list = p.history.Select(filter)
		if i := slices.IndexFunc(p.list, func(e *records.Entry) bool { return selected > 0 && e.ID == was.ID }); i >= 0 {
			selected = i
		}
		p.choose(selected)
		return screen.Open{Screen: p}
	})
}

// around returns the games within reach of a place in a list, those from there on first.
func around(games []*records.Entry, at, reach int) []*records.Entry {
	at = min(at, len(games))
	return slices.Concat(games[at:min(len(games), at+reach)], games[max(0, at-reach):at])
}

// Init analyses the selected game, and then the others around it.
func (p *historyPage) Init() tea.Cmd {
	return p.analyser.Next(p.env.Keeper, p.modes, around(p.list, p.selected, max(p.scroll.Count, nearby/4)))
}

func (p *historyPage) Close() string {
	p.analyser.Stop()
	return ""
}

func (p *historyPage) Update(msg tea.Msg) (route screen.Route, _ tea.Cmd) {
	before := p.filters.Filter
	switch msg := msg.(type) {
	case tea.KeyMsg:
		route = p.press(msg)
	case screen.PointerMsg:
		route = p.point(msg)
	case screen.UncoveredMsg:
		route = screen.Instead{Route: p.load()}
	default:
		if !p.analyser.Accept(msg) { // The page may be covered.
			return nil, nil
		}
	}
	if route != nil {
		p.analyser.Stop()
		return route, nil
	}
	if p.filters.Filter != before {
		p.list = p.history.Select(p.filters.Filter)
		p.selected = 0
	}
	return nil, p.Init()
}

func (p *historyPage) choose(i int) { p.selected = max(0, min(i, len(p.list)-1)) }

// current returns the selected game, or nil if the list is empty.
func (p *historyPage) current() *records.Entry {
	if len(p.list) == 0 {
		return nil
	}
	return p.list[p.selected]
}

func (p *historyPage) press(msg tea.KeyMsg) screen.Route {
	if p.filters.press(msg) {
		return nil
	}
	p.choose(p.selected + screen.ScrollBy(msg))
	switch {
	case p.current() == nil:
	case key.Matches(msg, openKey):
		return p.open()
	case key.Matches(msg, deleteKey):
		return p.delete()
	case key.Matches(msg, renameKey) && p.canRename():
		return p.rename()
	}
	return nil
}

// point selects a game at a click, and opens one that is selected.
func (p *historyPage) point(msg screen.PointerMsg) screen.Route {
	p.choose(p.selected + msg.Scroll())
	clicked, onRow := msg.Target.(historyRow)
	if !onRow || msg.Action != screen.Click && msg.Action != screen.ClickAgain || p.current() == nil {
		return nil
	}
	p.filters.typing = false
	if int(clicked) == p.selected {
		return p.open()
	}
	p.choose(int(clicked))
	return nil
}

func (p *historyPage) open() screen.Route {
	entry := p.current()
	owner := p.modes.For(entry.Kind())
	if entry.InProgress && entry.Resumable() {
		return mode.Resume(p.env, owner, entry.Game)
	}
	return owner.Review(entry.Game)
}

// Outcomes is every outcome that a filter can ask for.
var Outcomes = []records.Outcome{records.Won, records.Lost, records.Tied, records.Unfinished}

// filters is the row above the list, which says what it holds.
type filters struct {
	records.Filter
	modes  mode.Games
	names  []string // of every player
	search *screen.Field
	typing bool
}

func newFilters(modes mode.Games, filter records.Filter) filters {
	const longestSearch = 100
	return filters{Filter: filter, modes: modes, search: screen.TextField("", "", filter.Search, longestSearch)}
}

func (f *filters) active() bool { return f.Filter != records.Filter{} }

// press reports whether a key was for the filters.
func (f *filters) press(msg tea.KeyMsg) bool {
	switch {
	case msg.Type == tea.KeyEsc:
		f.search.Offer("")
		if !f.typing {
			f.Filter = records.Filter{}
		}
		f.typing = false
		f.Search = ""
	case f.typing && (msg.Type == tea.KeyEnter || screen.ScrollBy(msg) != 0 && msg.Type != tea.KeyHome && msg.Type != tea.KeyEnd):
		f.typing = false
		return msg.Type == tea.KeyEnter
	case f.typing:
		f.search.Press(msg)
		f.Search = f.search.Value()
	case key.Matches(msg, searchKey):
		f.typing = true
	case key.Matches(msg, gameKey):
		f.Kind = next(records.Kinds(), f.Kind)
	case key.Matches(msg, playerKey):
		f.Player = next(f.names, f.Player)
	case key.Matches(msg, outcomeKey):
		f.Outcome = next(Outcomes, f.Outcome)
	default:
		return false
	}
	return true
}

// next returns the option after the current one. Before the first and after the
// last comes "", which lets every game pass.
func next[T ~string](options []T, current T) T {
	if i := slices.Index(options, current) + 1; i < len(options) {
		return options[i]
	}
	return ""
}

func (f *filters) gameName() string {
	if f.Kind == "" {
		return ""
	}
	return f.modes.For(f.Kind).Name()
}

// draw gives each filter its key and its value. A narrow row keeps the room for
// those that are set.
func (f *filters) draw(c draw.Canvas) {
	const roomForAll, longestValue = 64, 16
	chips := []struct {
		key                 rune
		value, unset, short string
	}{
		{'g', f.gameName(), "all games", "game"},
		{'p', draw.Safe(f.Player), "all players", "who"},
		{'o', string(f.Outcome), "any outcome", "outcome"},
		{'/', f.Search, "search", "find"},
	}
	if f.typing {
		c.Put(0, 0, draw.Accent, "/")
		f.search.DrawValue(c, true)
		if f.Search == "" {
			c.Put(3, 0, draw.Faint, "a name, a level, or a date such as 2026-12")
		}
		return
	}
	x := 0
	for _, chip := range chips {
		label := draw.Accent.Render(string(chip.key))
		switch {
		case chip.value != "":
			label += " " + draw.Selected.Render("["+draw.Shorten(chip.value, longestValue)+"]")
		case c.Width() >= roomForAll:
			label += draw.Faint.Render(" " + chip.unset)
		case !f.active():
			label += draw.Faint.Render(" " + chip.short)
		}
		c.Sub(x, 0, lipgloss.Width(label), 1).Target(term.KeyOf(chip.key))
		x = c.Write(x, 0, label) + 2
	}
}

// change returns the route that changes the store and comes back to the list. Its
// failure is told each time, and does not mean that games are not being saved.
func (p *historyPage) change(what string, do func(*records.Store) error) screen.Route {
	return screen.Load(func() error {
		return game.Read(p.env.Keeper, func(store *records.Store) (failure, _ error) { return do(store), nil })
	}, func(err error) screen.Route {
		if err != nil {
			p.env.Keeper.Notices.Add(what + ": " + err.Error())
		}
		return nil
	})
}

func (p *historyPage) canDelete() bool {
	return p.current() != nil && !p.modes.Describe(p.current()).Binding
}

func (p *historyPage) delete() screen.Route {
	entry := *p.current()
	if !p.canDelete() {
		p.env.Keeper.Notices.Add("A daily is never deleted, as a second try would count in its place.")
		return nil
	}
	return p.change("The game was not deleted", func(store *records.Store) error { return store.Delete(entry) })
}

// people returns the names to which the selected game's result goes.
func (p *historyPage) people() []string {
	if p.current() == nil {
		return nil
	}
	people := p.current().People()
	return slices.DeleteFunc(people[:], func(name string) bool { return name == "" })
}

func (p *historyPage) canRename() bool { return len(p.people()) > 0 }

// rename asks for a new name for one of the selected game's people.
func (p *historyPage) rename() screen.Route {
	people, known := p.people(), p.filters.names
	who := screen.ChoiceField("Whose games", "Whose", people[0], people...)
	name := screen.TextField("New name", "Name", people[0], game.LongestName)
	who.Hidden = len(people) == 1
	// A field cleans its text, and the name to look for is the one that is stored.
	from := func() string {
		return people[max(0, slices.IndexFunc(people, func(person string) bool { return game.CleanName(person) == game.CleanName(who.Value()) }))]
	}
	to := func() string { return game.CleanName(name.Value()) }
	name.Check = func() error {
		if to() == game.Unnamed && strings.TrimSpace(name.Value()) != game.Unnamed {
			return errors.New("Type the new name")
		}
		return nil
	}
	return screen.Open{Screen: &screen.Form{
		Title: "History • rename a player", Verb: "Rename", Fields: []*screen.Field{who, name}, First: name,
		Changed: func(changed *screen.Field) {
			if changed == who && !name.Edited() {
				name.Offer(who.Value())
			}
		},
		Remark: func() string {
			if to() != from() && slices.Contains(known, to()) {
				return "Merges with " + to() + ", for good."
			}
			return "For all their games and puzzles."
		},
		Start: func() screen.Route {
			from, to := from(), to()
			return p.change("The player was not renamed", func(store *records.Store) error { return store.Rename(from, to) })
		},
	}}
}
