// Package page has the screens that belong to no game: the menu, the history, the
// player's progress and the replay of a log. The games say what is on them.
package page

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

var (
	chooseKey = screen.Bind("enter", "open", "enter", " ")
	upKey     = key.NewBinding(key.WithKeys("up", "shift+tab", "k"))
	downKey   = key.NewBinding(key.WithKeys("down", "tab", "j"))
)

// menuPage is a styled menu.
type menuPage struct {
	analyser
	title menuTitle

	known    mode.Known
	saved    []records.Game // for the main menu
	entries  []menuEntry
	selected int
	scroll   draw.Scroll
	reading  screen.Job[mode.Known]
}

// menuTitle says which menu a page is.
type menuTitle string

const (
	mainMenu   menuTitle = "Menu"
	lessonMenu menuTitle = "Lessons"
	puzzleMenu menuTitle = "Puzzles"
)

// Menu returns the way to the main menu.
func Menu(env *screen.Env, modes mode.Games) screen.Route {
	if !env.Full() {
		return screen.Open{Screen: &question{env: env, modes: modes}}
	}
	return (&menuPage{analyser: analyser{env: env, modes: modes}, title: mainMenu}).load()
}

// PuzzleMenu returns the way to the menu of puzzles, the dailies first.
func PuzzleMenu(env *screen.Env, modes mode.Games) screen.Route {
	return (&menuPage{analyser: analyser{env: env, modes: modes}, title: puzzleMenu}).load()
}

// IsMainMenu reports whether a screen is the main menu.
func IsMainMenu(s screen.Screen) bool {
	p, ok := s.(*menuPage)
	return ok && p.title == mainMenu
}

// load reads what the entries need, and opens the page. The main menu opens without
// the history, which only its words and previews show. A game that has just been left
// is offered first, as is the first lesson or daily that is still to do.
func (p *menuPage) load() screen.Route {
	var renames records.Renames
	known, saved, name := p.known, p.saved, game.CleanName(p.env.KnownName())
	return screen.Load(func() mode.Known {
		renames = p.env.Keeper.ReadRenames()
		if p.title == mainMenu {
			saved = p.env.Keeper.Saved(p.modes.Check)
		} else {
			known = mode.Read(p.env, renames.Of(name))
			p.env.Keeper.ReadAnalyses(known.Latest())
		}
		return known
	}, func(known mode.Known) screen.Route {
		p.env.Follow(renames)
		chosen := ""
		if len(saved) > len(p.saved) {
			chosen = continueKey
		} else if p.entries != nil {
			chosen = p.entries[p.selected].key
		}
		p.known = known
		p.saved = saved
		p.entries = p.buildEntries()
		p.selected = 0
		if p.title == puzzleMenu {
			p.selected = firstToDo(p.inSections(mode.Daily))
		}
		p.choose(chosen)
		if p.title == lessonMenu {
			p.selected = firstToDo(p.inSections(mode.Lessons))
		}
		return screen.Open{Screen: p}
	})
}

func firstToDo(entries []mode.Entry) int {
	return max(0, slices.IndexFunc(entries, func(e mode.Entry) bool { return !e.Done }))
}

func (p *menuPage) choose(key string) {
	if i := slices.IndexFunc(p.entries, func(e menuEntry) bool { return e.key == key }); i >= 0 {
		p.selected = i
	}
}

func (p *menuPage) Init() tea.Cmd {
	if p.title != mainMenu { // The player's mistakes become puzzles as their games are judged.
		return p.analyse(p.known.Latest())
	}
	name := game.CleanName(p.env.KnownName())
	return p.reading.Start(func(context.Context) (mode.Known, error) { return mode.Read(p.env, name), nil })
}

func (p *menuPage) Close() string {
	p.reading.Drop()
	return p.analyser.Close()
}

func (p *menuPage) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	if read := p.reading.Accept(msg); read != nil {
		p.known = *read
		p.entries = p.buildEntries()
		return nil, nil
	}
	if p.accept(msg) {
		p.entries = p.buildEntries()
		return nil, p.Init()
	}
	route := p.handle(msg)
	if route != nil {
		p.Close()
	}
	return route, nil
}

func (p *menuPage) handle(msg tea.Msg) screen.Route {
	switch msg := msg.(type) {
	case screen.UncoveredMsg:
		return screen.Instead{Route: p.load()}
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		if index, ok := msg.Target.(entryTarget); ok && msg.Scroll() == 0 {
			p.selected = int(index)
			if msg.Action == screen.Click {
				return p.entries[p.selected].Open()
			}
		}
		p.selected = max(0, min(p.selected+msg.Scroll(), len(p.entries)-1))
	}
	return nil
}

func (p *menuPage) press(msg tea.KeyMsg) screen.Route {
	switch count := len(p.entries); {
	case key.Matches(msg, chooseKey):
		return p.entries[p.selected].Open()
	case key.Matches(msg, upKey):
		p.selected = (p.selected + count - 1) % count
	case key.Matches(msg, downKey):
		p.selected = (p.selected + 1) % count
	default:
		p.choose(msg.String())
	}
	return nil
}

// continueKey chooses Continue, which has no number as it comes and goes.
const continueKey = "c"

// menuEntry is a line of a menu, and the key that chooses it.
type menuEntry struct {
	mode.Entry
	key string
}

// inSections returns the games' entries of each section in turn.
func (p *menuPage) inSections(sections ...mode.Section) (entries []mode.Entry) {
	var all []mode.Entry
	for _, m := range p.modes {
		all = append(all, m.Entries(p.known)...)
	}
	for _, section := range sections {
		for _, each := range all {
			if each.Section == section {
				entries = append(entries, each)
			}
		}
	}
	return entries
}

func (p *menuPage) buildEntries() []menuEntry {
	switch p.title {
	case lessonMenu:
		return numbered(p.inSections(mode.Lessons))
	case puzzleMenu:
		return numbered(p.inSections(mode.Daily, mode.Practice, mode.Mistakes))
	default:
		games := p.inSections(mode.Play)
		puzzles := p.submenu(puzzleMenu, "Today's two, and endless more", p.inSections(mode.Practice)[0].Preview)
		history := mode.Entry{
			Title: "History", Blurb: "Every game, to review", Preview: mode.Preview{Caption: []string{"Each game that you play is kept,", "to review or to continue."}},
			Open: func() screen.Route { return History(p.env, p.modes, records.Filter{}) },
		}
		entries := numbered(slices.Concat(games, []mode.Entry{p.lessonsEntry(), puzzles}, p.inSections(mode.Study), []mode.Entry{history, p.progressEntry()}))
		if len(p.saved) > 0 {
			entries = slices.Insert(entries, len(games), menuEntry{p.continueEntry(), continueKey})
		}
		return entries
	}
}

func numbered(plain []mode.Entry) (entries []menuEntry) {
	for i, each := range plain {
		entries = append(entries, menuEntry{Entry: each, key: strconv.Itoa(i + 1)})
	}
	return entries
}

// continueEntry offers the game that was left last. The history has them all.
func (p *menuPage) continueEntry() mode.Entry {
	saved := p.saved[0]
	summary := p.modes.Describe(&records.Entry{Game: saved, InProgress: true})
	return mode.Entry{
		Title: "Continue", Blurb: summary.Title, Preview: summary.Preview,
		Open: func() screen.Route { return mode.Resume(p.env, p.modes.For(saved.Kind()), saved) },
	}
}

func (p *menuPage) submenu(title menuTitle, blurb string, preview mode.Preview) mode.Entry {
	page := &menuPage{analyser: analyser{env: p.env, modes: p.modes}, title: title}
	return mode.Entry{Title: string(title), Blurb: blurb, Preview: preview, Open: page.load}
}

func (p *menuPage) lessonsEntry() mode.Entry {
	lessons := p.inSections(mode.Lessons)
	next, blurb := lessons[firstToDo(lessons)], "New here? Learn it in an evening"
	if done := slices.DeleteFunc(slices.Clone(lessons), func(e mode.Entry) bool { return !e.Done }); len(done) > 0 {
		blurb = fmt.Sprintf("%d of %d done", len(done), len(lessons))
	}
	return p.submenu(lessonMenu, blurb, mode.Preview{Picture: next.Preview.Picture, Caption: []string{next.Title}})
}

func (p *menuPage) progressEntry() mode.Entry {
	caption := []string{"Your rating, your accuracy, your", "records, and what you miss most."}
	if streak := p.known.Player.Daily.Streak; streak > 0 {
		caption = append(caption, "", "Your streak is "+game.Count(streak, "day")+".")
	}
	return mode.Entry{
		Title: "Progress", Blurb: "Charts, records and streaks", Preview: mode.Preview{Caption: caption},
		Open: func() screen.Route { return Progress(p.env, p.modes) },
	}
}

const (
	listWidth    = 37
	previewWidth = 34 // at the least
	logoHeight   = 3
	letterWidth  = 7
)

// entryTarget is the mouse target of an entry.
type entryTarget int

var menuHelp = &screen.Help{
	Rules: []string{
		"ConnectN is Connect Four on any board, with any number in a row to win. Linesweeper is " +
			"Minesweeper on a line, where you bank your points or risk them. Press ? in a game for its rules.",
		"Lessons teach both from the start. A game that you leave is saved. Continue takes up the latest, and History any other.",
	},
	Keys: []screen.Term{
		{Name: "↑↓ 1-9 c", Means: "choose an entry"},
		{Name: "enter, click", Means: "open it"},
	},
}

func (p *menuPage) Describe() screen.Description {
	return screen.Description{
		Title: string(p.title), Help: menuHelp, KeepsEscape: p.title == mainMenu,
		Keys: []key.Binding{screen.Bind("↑↓", "choose"), chooseKey},
	}
}

func (p *menuPage) Draw(c draw.Canvas) {
	const widestPage, tallestPage = listWidth + 56, 28
	c = c.Centre(min(c.Width()-2, widestPage), tallestPage)
	if p.title == mainMenu && c.Height() >= 2*len(p.entries)+logoHeight+3 && c.Width() >= 8*letterWidth {
		drawLogo(c.Sub(0, 1, c.Width(), logoHeight).Centre(8*letterWidth, logoHeight))
		c = c.Below(logoHeight + 2)
	}
	if c.Width() < listWidth+previewWidth {
		p.drawList(c.Centre(listWidth, c.Height()))
		return
	}
	p.drawList(c.Sub(0, 0, listWidth, c.Height()))
	p.entries[p.selected].Preview.Draw(c.Sub(listWidth+1, 0, c.Width()-listWidth-1, c.Height()-1))
}

// drawList gives each entry its blurb, or in a short window only the selected one.
func (p *menuPage) drawList(c draw.Canvas) {
	pitch := max(1, min(3, c.Height()/len(p.entries)))
	if pitch == 1 {
		c.Write(2, c.Height()-1, draw.Faint.Render(p.entries[p.selected].Blurb))
		c = c.Sub(0, 0, c.Width(), c.Height()-1)
	}
	scroll := &p.scroll
	scroll.Follow(len(p.entries), c.Height()/pitch, p.selected, 1)
	c = c.Centre(c.Width(), scroll.Count*pitch)
	for i := scroll.First; i < scroll.End(); i++ {
		item, each := c.Sub(0, (i-scroll.First)*pitch, c.Width(), pitch), p.entries[i]
		shortcut, title := fmt.Sprintf("%2s", each.key), "  "+each.Title+" "
		line := " " + draw.Accent.Render(shortcut) + draw.Strong.Render(title)
		if i == p.selected {
			line = draw.Accent.Render("▸") + draw.Badge.Render(shortcut+title)
		}
		if each.Done {
			line += draw.Accent.Render("✓")
		}
		item.Write(0, 0, line)
		item.Write(5, 1, draw.Faint.Render(each.Blurb))
		item.Target(entryTarget(i))
	}
}

// drawLogo spells "drop" in pieces and "line" in cells.
func drawLogo(c draw.Canvas) {
	for i, letter := range "dropline" {
		tile := c.Sub(i*letterWidth, 0, letterWidth, logoHeight)
		if i < len("drop") && c.Terminal().Solid() {
			draw.Disc(tile, board.X+board.Piece(i%2), string(letter))
			continue
		}
		tile.Sub(1, 0, letterWidth-2, logoHeight).Box(draw.Accent, lipgloss.RoundedBorder()).
			WriteCentred(0, draw.Strong.Render(string(letter)))
	}
}

// Scripts rely on the typed menu, so its words never change.
const (
	typedEntries = "dropline\n1  ConnectN     Connect Four on any board\n2  Linesweeper  Minesweeper on a line\n"
	prompt       = "Which game would you like to play? "
	refusal      = "That is not on the menu: enter 1 or 2, or q to quit.\n"

	// MenuFrame is the classic frame of the menu, and of every screen that is no game.
	MenuFrame = typedEntries + prompt
)

// longestChoice bounds what the menu keeps of an endless line.
const longestChoice = 20

// question is the menu of classic and headless play: a typed question.
type question struct {
	screen.Still
	env     *screen.Env
	modes   mode.Games
	typed   []rune
	refused bool
}

func (m *question) Init() tea.Cmd {
	m.env.Transcribe(MenuFrame)
	return nil
}

func (m *question) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case term.EndOfInputMsg:
		if len(m.typed) > 0 {
			if route := m.choose(); route != nil {
				return route, nil
			}
		}
		m.env.Transcribe("\n")
		return screen.Quit{}, nil
	case tea.KeyMsg:
		switch {
		case msg.Type == tea.KeyRunes && len(m.typed) < longestChoice:
			m.typed = append(m.typed, []rune(draw.Clean(string(msg.Runes)))...)
		case msg.Type == tea.KeyBackspace && len(m.typed) > 0:
			m.typed = m.typed[:len(m.typed)-1]
		case msg.Type == tea.KeyEnter && len(m.typed) > 0:
			return m.choose(), nil
		}
	}
	return nil, nil
}

func (m *question) choose() screen.Route {
	choice := string(m.typed)
	m.env.Transcribe(choice + "\n")
	switch strings.ToLower(choice) {
	case "1":
		return screen.Instead{Route: m.modes[0].Start()}
	case "2":
		return screen.Instead{Route: m.modes[1].Start()}
	case "q":
		return screen.Quit{}
	}
	m.typed = nil
	m.refused = true
	m.env.Transcribe(refusal + prompt)
	return nil
}

func (m *question) Draw(c draw.Canvas) { c.WriteEnd(string(m.AppendFrame(nil))) }

func (m *question) AppendFrame(dst []byte) []byte {
	dst = append(dst, typedEntries...)
	if m.refused {
		dst = append(dst, refusal...)
	}
	return append(append(dst, prompt...), string(m.typed)...)
}
