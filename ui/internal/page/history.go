package page

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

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
	analyser
	filter records.Filter
	search *screen.Field
	typing bool // into the search

	history  records.History
	list     []*records.Entry // the games that pass the filters
	selected int
	scroll   draw.Scroll
}

// historyRow is the mouse's target for a game: its place in the list.
type historyRow int

// History returns the way to the games that pass a filter.
func History(env *screen.Env, modes mode.Games, filter records.Filter) screen.Route {
	const longestSearch = 100
	search := screen.TextField("", filter.Search, longestSearch)
	return (&historyPage{analyser: analyser{env: env, modes: modes}, filter: filter, search: search}).load()
}

// load reads the history and opens the page. It keeps the same game selected, unless
// that is the first: a new game then takes its place.
func (p *historyPage) load() screen.Route {
	var renames records.Renames
	filter, selected, was := p.filter, p.selected, p.current()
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
		p.filter = filter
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

func (p *historyPage) Init() tea.Cmd {
	return p.analyse(around(p.list, p.selected, max(p.scroll.Count, nearby/4)))
}

func (p *historyPage) Update(msg tea.Msg) (route screen.Route, _ tea.Cmd) {
	before := p.filter
	switch msg := msg.(type) {
	case tea.KeyMsg:
		route = p.press(msg)
	case screen.PointerMsg:
		route = p.point(msg)
	case screen.UncoveredMsg:
		route = screen.Instead{Route: p.load()}
	default:
		if !p.accept(msg) { // The page may be covered.
			return nil, nil
		}
	}
	if route != nil {
		p.Close()
		return route, nil
	}
	if p.filter != before {
		p.list = p.history.Select(p.filter)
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
	p.choose(p.selected + screen.ScrollBy(msg))
	switch {
	case msg.Type == tea.KeyEsc:
		p.search.Offer("")
		p.filter = records.Filter{}
		p.typing = false
	case p.typing && msg.Type == tea.KeyEnter:
		p.typing = false
	case p.typing:
		p.search.Press(msg)
		p.filter.Search = p.search.Value()
	case key.Matches(msg, searchKey):
		p.typing = true
	case p.current() == nil:
	case key.Matches(msg, openKey):
		return p.open()
	case key.Matches(msg, deleteKey):
		return p.delete()
	case key.Matches(msg, renameKey) && len(p.people()) > 0:
		return mode.Load(p.env, "", p.rename) // Another window may have brought a new name.
	}
	return nil
}

// point selects a game at a click, and opens one that is selected.
func (p *historyPage) point(msg screen.PointerMsg) screen.Route {
	p.choose(p.selected + msg.Scroll())
	clicked, onRow := msg.Target.(historyRow)
	isClick := msg.Action == screen.Click || msg.Action == screen.ClickAgain
	if !onRow || !isClick || p.current() == nil {
		return nil
	}
	p.typing = false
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

func (p *historyPage) isFiltered() bool { return p.filter != records.Filter{} }

// drawSearch says which games are listed.
func (p *historyPage) drawSearch(c draw.Canvas) {
	c.Put(0, 0, draw.Accent, "/")
	if p.typing {
		p.search.DrawValue(c, true)
	} else {
		c.Target(term.KeyOf('/'))
	}
	words := strings.Fields(fmt.Sprintln(p.filter.Kind, p.filter.Player, p.filter.Outcome, p.filter.Search))
	switch {
	case !p.isFiltered():
		c.Put(3, 0, draw.Faint, "a name, a level, a game, won, lost, or a date such as 2026-12")
	case !p.typing:
		c.Put(2, 0, draw.Selected, "["+draw.Safe(strings.Join(words, " "))+"]")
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

// rename asks for a new name for one of the selected game's people.
func (p *historyPage) rename(known mode.Known) screen.Route {
	people := p.people()
	who := screen.ChoiceField("Player", people[0], people...)
	name := screen.TextField("New name", people[0], game.LongestName)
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
			if to() != from() && known.History.Knows(to()) {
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

var (
	openKey   = screen.Bind("enter", "review", "enter", " ")
	deleteKey = screen.Bind("x", "delete", "x")
	renameKey = screen.Bind("r", "rename", "r")
	searchKey = screen.Bind("/", "search", "/")
)

var historyHelp = &screen.Help{
	Rules: []string{"Every game that was stored, newest first. The coach goes through those on the screen in the " +
		"background, once, and what it finds counts towards your progress."},
	Keys: []screen.Term{
		{Name: "↑↓ pgup pgdn", Means: "choose a game; home and end jump"},
		{Name: "enter", Means: "review it, or continue it if it is unfinished"},
		{Name: "/", Means: "search by names, levels, dates, connectn, linesweeper, won, lost, tied or unfinished"},
		{Name: "x x", Means: "delete the game, from the records too; a daily line stays"},
		{Name: "r", Means: "rename one of its players, or merge them into another"},
	},
	Terms: []screen.Term{
		{Name: "Accuracy", Means: "how much of its chances each side kept, in turn. A round of " +
			"Linesweeper shows its judgement, which has no luck in it. ~ marks an estimate."},
		{Name: "Key move", Means: "where the review opens: your lesson, or else your reply to the other side's slip"},
		{Name: "*", Means: "an assisted game"},
	},
}

func (p *historyPage) Describe() screen.Description {
	page := screen.Description{Title: "History", Help: historyHelp, Typing: p.typing, KeepsEscape: p.typing || p.isFiltered()}
	entry := p.current()
	if entry != nil {
		page.Aside = []string{draw.Faint.Renderf("%d of %d", p.selected+1, len(p.list))}
	}
	if page.Typing {
		page.Keys = []key.Binding{screen.Bind("enter", "done", "enter"), screen.Bind("esc", "clear", "esc")}
		return page
	}
	open := openKey
	if entry != nil && entry.InProgress && entry.Resumable() {
		open.SetHelp("enter", "continue")
	}
	page.Keys = []key.Binding{
		screen.When(entry != nil, open), screen.When(page.KeepsEscape, screen.Bind("esc", "show all", "esc")),
		screen.When(p.canDelete(), deleteKey), screen.When(len(p.people()) > 0, renameKey), screen.Bind("↑↓", "choose"),
	}
	page.Confirm = []key.Binding{screen.When(p.canDelete(), screen.Bind("x", "to delete this game for good", "x"))}
	return page
}

func (p *historyPage) Draw(c draw.Canvas) {
	const widest, tallEnough, detailHeight = 110, 20, 10
	c = c.Centre(min(widest, c.Width()-1), c.Height())
	p.drawSearch(c.Sub(2, 0, c.Width()-2, 1))
	c = c.Below(1)
	switch {
	case p.current() == nil:
		c.WriteCentred(c.Height()/3, draw.Paragraph(draw.Plain, p.whyEmpty(), c.Width()))
	case c.Height() >= tallEnough:
		p.drawList(c.Sub(0, 0, c.Width(), c.Height()-detailHeight))
		p.drawDetail(c.Below(c.Height() - detailHeight))
	default:
		p.drawList(c)
	}
}

func (p *historyPage) whyEmpty() string {
	switch {
	case p.env.DataDir == "":
		return "The history is off with --no-save."
	case p.isFiltered():
		return "No game fits this search."
	default:
		return "No games yet. Each one that you play will be here, to review or to continue."
	}
}

// drawDetail shows what the coach found in the selected game, beside its picture.
func (p *historyPage) drawDetail(c draw.Canvas) {
	const wordsWidth, pictureWidth = 36, 35
	entry := p.current()
	summary := p.modes.Describe(entry)
	c = c.Panel(summary.Title, "")
	left := 1
	if c.Width() >= wordsWidth+pictureWidth {
		mode.Preview{Picture: summary.Preview.Picture}.Draw(c.Sub(0, 0, pictureWidth, c.Height()))
		left += pictureWidth
	}
	var played []string
	if !entry.At.IsZero() {
		played = append(played, entry.At.Local().Format("Mon 2 Jan 2006, 15:04"))
	}
	if entry.Assisted {
		played = append(played, "assisted")
	}
	var found []string
	switch {
	case entry.InProgress:
		found = summary.Preview.Caption
	case entry.Analysis == nil:
		found = []string{"The coach is going through it…"}
	default:
		found = append([]string{summary.Findings.Measure + " " + strings.Join(grades(entry, summary), " v ")}, summary.Findings.Notes...)
	}
	width := c.Width() - left - 1
	c.Write(left, 0, draw.Strong.Render(draw.Shorten(summary.Result, width)))
	c.Write(left, 1, draw.Faint.Render(strings.Join(played, " • ")))
	c.Write(left, 3, draw.Paragraph(draw.Plain, strings.Join(found, "\n"), width))
}

// HistoryLine is a game as a line of a list.
type HistoryLine struct{ When, Game, Players, Result, Accuracy, KeyMove string }

// HistoryLineOf describes a game in the columns of the list.
func HistoryLineOf(entry *records.Entry, summary mode.Summary) HistoryLine {
	line := HistoryLine{Game: summary.Title, Players: summary.Players, Result: summary.Result, KeyMove: summary.Findings.Turn}
	if !entry.At.IsZero() {
		line.When = entry.At.Local().Format("2006-01-02 15:04")
	}
	if entry.Assisted {
		line.Result += "*"
	}
	for _, grade := range grades(entry, summary) {
		line.Accuracy += fmt.Sprintf(" %4s", grade)
	}
	line.Accuracy = strings.TrimPrefix(line.Accuracy, " ")
	return line
}

var outcomeWords = map[records.Outcome]string{records.Won: "Won", records.Lost: "Lost", records.Tied: "Tied"}

// briefLine is a line for the screen, which says only how its player fared, where it is
// clear who that is.
func (p *historyPage) briefLine(entry *records.Entry) HistoryLine {
	summary := p.modes.Describe(entry)
	seat, seated := entry.Seat(p.filter.Player)
	isClear := seated && (p.filter.Player != "" || entry.People()[1-seat] == "")
	if isClear && summary.Versus && !entry.InProgress {
		summary.Result = outcomeWords[entry.Outcome(seat)]
	}
	line := HistoryLineOf(entry, summary)
	line.When = when(entry.At, p.env.Now())
	if !entry.InProgress && entry.Analysis == nil {
		line.Accuracy = " ···"
	}
	return line
}

// String returns the line as it is printed. Long names push on the rest of it, and
// are never cut.
func (l HistoryLine) String() string {
	var text strings.Builder
	widths := []int{16, 21, 22, 14, 9, 0}
	for i, cell := range []string{l.When, l.Game, l.Players, l.Result, l.Accuracy, l.KeyMove} {
		text.WriteString(cell + strings.Repeat(" ", 2+max(0, widths[i]-draw.Width(cell))))
	}
	return strings.TrimRight(draw.Clean(text.String()), " ")
}

// HistoryHeads is the line above the list.
var HistoryHeads = HistoryLine{"When", "Game", "Players", "Result", "Accuracy", "Key move"}

// grades returns each side's accuracy or judgement.
func grades(entry *records.Entry, summary mode.Summary) (texts []string) {
	for _, grade := range summary.Findings.Grades {
		switch {
		case grade.Moves == 0:
			texts = append(texts, "-")
		case entry.Analysis.Estimated:
			texts = append(texts, fmt.Sprintf("~%.0f", grade.Percent))
		default:
			texts = append(texts, fmt.Sprintf("%.0f%%", grade.Percent))
		}
	}
	return texts
}

// when returns a time as shortly as is clear.
func when(at, now time.Time) string {
	at = at.In(now.Location())
	switch {
	case at.IsZero():
		return ""
	case at.Format(time.DateOnly) == now.Format(time.DateOnly):
		return at.Format("15:04")
	case at.Year() == now.Year():
		return at.Format("2 Jan")
	default:
		return at.Format("2006-01")
	}
}

// render lays a line out in a width, less the columns for which that is too narrow. It
// does not look at the other games, so that scrolling moves no column.
func (l HistoryLine) render(width int) string {
	const gap = 2
	cell := func(text string, size, leastWidth int) string {
		if width < leastWidth {
			return ""
		}
		return draw.Spread(draw.Shorten(text, size), "", size+gap)
	}
	gameWidth := min(max(14, width-63), 22)
	before := cell(l.When, 7, 33) + cell(firstWords(l.Game, gameWidth), gameWidth, 60)
	after := cell(strings.TrimSuffix(l.Result, "!"), min(max(12, width-74), 14), 0) + cell(l.Accuracy, 9, 44) + cell(l.KeyMove, 8, 76)
	after = strings.TrimSuffix(after, strings.Repeat(" ", gap))
	return before + cell(l.Players, max(1, width-lipgloss.Width(before+after)-gap), 0) + after
}

// firstWords returns the whole words that fit.
func firstWords(text string, width int) string {
	for draw.Width(text) > width && strings.Contains(text, " ") {
		text = text[:strings.LastIndex(text, " ")]
	}
	return text
}

func (p *historyPage) drawList(c draw.Canvas) {
	const margin = 2
	width := c.Width() - margin
	c.Write(margin, 0, draw.Faint.Render(HistoryHeads.render(width)))
	c = c.Below(1)
	p.scroll.Follow(len(p.list), c.Height(), p.selected, 1)
	for i := p.scroll.First; i < p.scroll.End(); i++ {
		place, style := c.Row(i-p.scroll.First), draw.Plain
		if i == p.selected {
			place.Put(0, 0, draw.Accent, "▸")
			style = draw.Selected
		}
		place.Write(margin, 0, style.Render(p.briefLine(p.list[i]).render(width)))
		place.Target(historyRow(i))
	}
}
