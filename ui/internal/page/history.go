package page

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// batch is how many games are read at a time: more than any usual window shows.
const batch = 100

// historyPage is the list of games.
type historyPage struct {
	env     *screen.Env
	modes   mode.Table
	filters filters

	list     records.Page // as far as it has been read
	selected int
	scroll   draw.Scroll

	reading screen.Job[listing]
	analyst *mode.Analyst
	covered bool
}

// listing is games that were read: more of the list, or all of it afresh.
type listing struct {
	records.Page
	afresh bool
}

// historyRow is the mouse's target for a game: its place in the list.
type historyRow int

// History returns the way to the games that pass a filter.
func History(env *screen.Env, modes mode.Table, filter records.Filter) screen.Route {
	p := &historyPage{env: env, modes: modes, filters: newFilters(modes, filter), analyst: mode.NewAnalyst(env, modes)}
	return screen.Load(func() records.Page { return mode.ReadHistory(env.Keeper, filter, records.Cursor{}, batch) }, func(first records.Page) screen.Route {
		p.list = first
		return screen.Open{Screen: p}
	})
}

// Init starts the work that the first screen need not wait for.
func (p *historyPage) Init() tea.Cmd { return tea.Batch(p.filters.readNames(p.env), p.work()) }

// Close stops all work.
func (p *historyPage) Close() string {
	p.reading.Drop()
	p.analyst.Stop()
	p.filters.names.Drop()
	return ""
}

// reread reads the list afresh, at least as far as limit.
func (p *historyPage) reread(limit int) tea.Cmd {
	env, filter := p.env, p.filters.Filter
	return p.reading.Start(func(context.Context) (listing, error) {
		return listing{Page: mode.ReadHistory(env.Keeper, filter, records.Cursor{}, limit), afresh: true}, nil
	})
}

// work reads on when the end of the list is near, and analyses the selected game
// and then the others around it.
func (p *historyPage) work() tea.Cmd {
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
func (p *historyPage) Update(msg tea.Msg) (route screen.Route, cmd tea.Cmd) {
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
func (p *historyPage) show(found listing) {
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

func (p *historyPage) choose(i int) { p.selected = max(0, min(i, len(p.list.Entries)-1)) }

// current returns the selected game, or nil if the list is empty.
func (p *historyPage) current() *records.Entry {
	if len(p.list.Entries) == 0 {
		return nil
	}
	return &p.list.Entries[p.selected]
}

func (p *historyPage) press(msg tea.KeyMsg) screen.Route {
	if p.filters.press(msg) {
		return nil
	}
	place, _ := screen.Jump(msg, p.selected, len(p.list.Entries))
	if msg.Type == tea.KeyUp || msg.Type == tea.KeyDown {
		place += screen.ScrollBy(msg)
	}
	p.choose(place)
	switch {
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
	owner := p.modes.For(entry.Game)
	if entry.InProgress {
		return mode.Resume(p.env, owner, entry.Game)
	}
	return owner.Review(entry.Game)
}

// column is a column of the list. Where they do not all fit, those of the lowest
// rank are left out.
type column struct {
	of          func(HistoryLine) string
	cut         func(text string, width int) string
	least, most int
	rank        int
	width       int
}

// columnsFor shares out a width. It does not look at the games, so that scrolling
// moves no column.
func columnsFor(width int) []column {
	const gap = 2
	columns := []column{
		{of: func(l HistoryLine) string { return l.When }, cut: draw.Shorten, least: 8, most: 8, rank: 4},
		{of: func(l HistoryLine) string { return l.Game }, cut: firstWords, least: 14, most: 22, rank: 2},
		{of: func(l HistoryLine) string { return l.Players }, cut: draw.Shorten, least: 10, most: 36, rank: 6},
		{of: func(l HistoryLine) string { return l.Result }, cut: draw.Shorten, least: 11, most: 14, rank: 5},
		{of: func(l HistoryLine) string { return l.Accuracy }, cut: draw.Shorten, least: 9, most: 9, rank: 3},
		{of: func(l HistoryLine) string { return l.Turned }, cut: draw.Shorten, least: 7, most: 8, rank: 1},
	}
	for {
		spare := width + gap
		for i := range columns {
			columns[i].width = columns[i].least
			spare -= columns[i].least + gap
		}
		if spare >= 0 || len(columns) == 1 {
			widen(columns, spare)
			return columns
		}
		last := slices.MinFunc(columns, func(a, b column) int { return cmp.Compare(a.rank, b.rank) })
		columns = slices.DeleteFunc(columns, func(c column) bool { return c.rank == last.rank })
	}
}

// firstWords returns the whole words that fit.
func firstWords(text string, width int) string {
	for draw.Width(text) > width && strings.Contains(text, " ") {
		text = text[:strings.LastIndex(text, " ")]
	}
	return draw.Shorten(text, width)
}

// widen gives each spare cell to the column that is furthest from its most.
func widen(columns []column, spare int) {
	for range spare {
		neediest := &columns[0]
		for i := range columns {
			if c := &columns[i]; c.most*neediest.width > neediest.most*c.width {
				neediest = c
			}
		}
		neediest.width++
	}
}

// render lays a line out in the columns. Styles go by the head of a column.
func render(columns []column, line HistoryLine, styles map[string]draw.Style) string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		text := styles[column.of(HistoryHeads)].Render(column.cut(column.of(line), column.width))
		cells[i] = text + strings.Repeat(" ", column.width-lipgloss.Width(text))
	}
	return strings.Join(cells, "  ")
}

func (p *historyPage) drawList(c draw.Canvas) {
	const margin = 2
	columns := columnsFor(c.Width() - margin)
	c.Write(margin, 0, draw.Faint.Render(render(columns, HistoryHeads, nil)))
	c = c.Below(1)
	p.scroll.Follow(len(p.list.Entries), c.Height(), p.selected, 1)
	for i := p.scroll.First; i < p.scroll.End(); i++ {
		entry, place := p.list.Entries[i], c.Row(i-p.scroll.First)
		line := p.briefLine(entry)
		if i == p.selected {
			place.Put(0, 0, draw.Accent, "▸")
			place.Write(margin, 0, draw.Selected.Render(render(columns, line, nil)))
		} else {
			styles := map[string]draw.Style{HistoryHeads.When: draw.Faint, HistoryHeads.Result: p.resultStyle(entry)}
			place.Write(margin, 0, render(columns, line, styles))
		}
		place.Target(historyRow(i))
	}
}

// resultStyle takes the side of the player whose games are listed.
func (p *historyPage) resultStyle(entry records.Entry) draw.Style {
	seat, seated := entry.Seat(p.filters.Player)
	switch outcome := entry.Outcome(seat); {
	case outcome == records.Unfinished:
		return draw.Accent
	case seated && outcome == records.Won:
		return draw.Strong
	case seated && outcome == records.Lost:
		return draw.Bad
	default:
		return draw.Plain
	}
}

// Outcomes is every outcome that a filter can ask for.
var Outcomes = []records.Outcome{records.Won, records.Lost, records.Tied, records.Unfinished}

// filters is the row above the list, which says what it holds.
type filters struct {
	records.Filter
	modes  mode.Table
	names  screen.Job[[]string]
	search textinput.Model
	typing bool
}

func newFilters(modes mode.Table, filter records.Filter) filters {
	const longestSearch = 100
	return filters{Filter: filter, modes: modes, search: screen.NewInput(filter.Search, longestSearch)}
}

// readNames is apart from reading the list, as a history that was never summed up
// must be read whole for it.
func (f *filters) readNames(env *screen.Env) tea.Cmd {
	return f.names.Start(func(context.Context) (names []string, _ error) {
		for _, player := range game.Read(env.Keeper, (*records.Store).Totals).Players {
			names = append(names, player.Name)
		}
		return names, nil
	})
}

func (f *filters) knownNames() []string {
	if names := f.names.Result(); names != nil {
		return *names
	}
	return nil
}

func (f *filters) active() bool { return f.Filter != records.Filter{} }

// press reports whether a key was for the filters.
func (f *filters) press(msg tea.KeyMsg) bool {
	switch {
	case msg.Type == tea.KeyEsc:
		f.search.Reset()
		if !f.typing {
			f.Filter = records.Filter{}
		}
		f.typing, f.Search = false, ""
	case f.typing && (msg.Type == tea.KeyEnter || screen.ScrollBy(msg) != 0):
		f.typing = false
		return msg.Type == tea.KeyEnter
	case f.typing:
		msg.Runes = []rune(draw.Safe(string(msg.Runes)))
		f.search, _ = f.search.Update(msg)
		f.Search = f.search.Value()
	case key.Matches(msg, searchKey):
		f.typing = true
	case key.Matches(msg, gameKey):
		f.Kind = next(f.modes.Kinds(), f.Kind)
	case key.Matches(msg, playerKey):
		f.Player = next(f.knownNames(), f.Player)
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
	for _, each := range f.modes {
		if each.Kind() == f.Kind {
			return each.Name()
		}
	}
	return ""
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
		x := c.Put(0, 0, draw.Accent, "/ ")
		caret := lipgloss.Width(string([]rune(f.search.Value())[:f.search.Position()]))
		c.Sub(x, 0, c.Width()-x, 1).Write(min(0, c.Width()-x-2-caret), 0, f.search.View()+draw.Faint.Render(f.searchHint()))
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

func (f *filters) searchHint() string {
	if f.Search != "" {
		return ""
	}
	return "a name, a level, or a date such as 2026-12"
}

// change returns the route that changes the store and comes back to the list. Its
// failure is told each time, and does not mean that games are not being saved.
func (p *historyPage) change(what string, do func(*records.Store) error, done func()) screen.Route {
	return screen.Load(func() error {
		return game.Read(p.env.Keeper, func(store *records.Store) (failure, _ error) { return do(store), nil })
	}, func(err error) screen.Route {
		if err != nil {
			p.env.Keeper.Notices.Add(what + ": " + err.Error())
		} else {
			done()
		}
		return nil
	})
}

func (p *historyPage) canDelete() bool {
	entry := p.current()
	return entry != nil && (!entry.InProgress || !p.modes.For(entry.Game).Describe(entry.Game).Binding)
}

func (p *historyPage) delete() screen.Route {
	id := p.current().ID
	return p.change("The game was not deleted", func(store *records.Store) error { return store.Delete(id) }, func() {
		p.list.Entries = slices.DeleteFunc(p.list.Entries, func(entry records.Entry) bool { return entry.ID == id })
		p.choose(p.selected)
	})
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
	people, known := p.people(), p.filters.knownNames()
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
		Title: "History • rename a player", Verb: "Rename", Fields: []*screen.Field{who, name},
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
		Start: func() screen.Route { return p.renameTo(from(), to()) },
	}}
}

func (p *historyPage) renameTo(from, to string) screen.Route {
	follow := func(name *string) {
		if *name == from {
			*name = to
		}
	}
	return p.change("The player was not renamed", func(store *records.Store) error { return store.Rename(from, to) }, func() {
		follow(&p.env.Name)
		follow(&p.filters.Player)
		p.env.Keeper.Remember(func(settings *records.Settings) {
			follow(&settings.Name)
			follow(&settings.Guest)
		})
	})
}
