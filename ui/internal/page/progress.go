package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/lipgloss/table"
	"github.com/charmbracelet/x/ansi"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// progressPage is one player's progress.
type progressPage struct {
	analyser

	known    mode.Known
	latest   []*records.Entry // some of which may await analysis
	standing mode.Standing

	// top is the first row that is shown, and recordsRow where the records begin.
	top, recordsRow int
}

// Progress returns the way to the progress of the player last seen.
func Progress(env *screen.Env, modes mode.Games) screen.Route {
	return (&progressPage{analyser: analyser{env: env, modes: modes}}).load(env.KnownName())
}

// load opens the page on a player or, for an empty name, on whoever played last.
func (p *progressPage) load(name string) screen.Route {
	return screen.Load(func() mode.Known {
		known := mode.Read(p.env, cmp.Or(name, game.Unnamed))
		if games := known.History.Games; name == "" && len(games) > 0 {
			people := games[0].People()
			known.Player = known.Totals.Player(cmp.Or(people[0], people[1], game.Unnamed))
		}
		p.env.Keeper.ReadAnalyses(known.Latest())
		return known
	}, func(known mode.Known) screen.Route {
		p.known = known
		p.latest = known.Latest()
		return screen.Open{Screen: p}
	})
}

// Init sums up what is analysed, and starts on the rest.
func (p *progressPage) Init() tea.Cmd {
	p.standing = p.modes.Standing(p.known)
	p.standing.Missed = p.standing.Missed[:min(len(p.standing.Missed), mostMissed)]
	return p.analyse(p.latest)
}

func (p *progressPage) Update(msg tea.Msg) (route screen.Route, _ tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		route = p.press(msg)
	case screen.PointerMsg:
		p.top += wheelStep * msg.Scroll()
	case screen.UncoveredMsg:
		route = screen.Instead{Route: p.load(p.known.Player.Name)}
	default:
		if p.accept(msg) {
			return nil, p.Init()
		}
	}
	if route != nil {
		p.Close()
	}
	return route, nil
}

func (p *progressPage) press(msg tea.KeyMsg) screen.Route {
	switch {
	case key.Matches(msg, nextPlayerKey) && p.hasOthers():
		names := p.known.Totals.Names()
		return screen.Instead{Route: p.load(names[(slices.Index(names, p.known.Player.Name)+1)%len(names)])}
	case key.Matches(msg, screen.DigitKey):
		if i := int(msg.Runes[0] - '1'); i >= 0 && i < len(p.standing.Missed) {
			return p.standing.Missed[i].Open()
		}
	case key.Matches(msg, recordsKey) && p.top == 0:
		p.top = p.recordsRow
	case key.Matches(msg, recordsKey):
		p.top = 0
	default:
		p.top += screen.ScrollBy(msg)
	}
	return nil
}

func (p *progressPage) hasOthers() bool {
	return slices.ContainsFunc(p.known.Totals.Names(), func(name string) bool { return name != p.known.Player.Name })
}

const (
	// The panels stand in a grid of up to three columns.
	panelWidth, mostColumns, widestPage = 26, 3, 150
	panelHeight, tallestPanel           = 11, 16

	wheelStep = 3
)

var (
	nextPlayerKey = screen.Bind("p", "player", "p")
	recordsKey    = screen.Bind("r", "records", "r")
)

var progressHelp = &screen.Help{
	Rules: []string{"The charts follow your latest 500 games or puzzles. The arrow compares now with 10 of them ago. " +
		"Games with undo, a hint or a chosen start are assisted: they stay out of the charts, and are counted apart."},
	Keys: []screen.Term{
		{Name: "1 to 4", Means: "take the lesson on an idea that you missed"},
		{Name: "r, ↑↓ pgup pgdn", Means: "go to the records and back; scroll"},
		{Name: "p", Means: "show another player"},
	},
	Terms: []screen.Term{
		{Name: "Rating", Means: "moves with your results against the computer. The adaptive level plays at it."},
		{Name: "Accuracy", Means: "how much of your chances you kept, over your last 10 games"},
		{Name: "Judgement", Means: "how much of the best average score your choices kept, over your last 10 rounds. Luck has no part in it."},
		{Name: "Calendar", Means: "marks the days on which you did either daily, in green or with *"},
	},
}

func (p *progressPage) Describe() screen.Description {
	missed, jump := len(p.standing.Missed), recordsKey
	if p.top > 0 {
		jump.SetHelp("r", "charts")
	}
	practise := screen.Bind(strings.TrimSuffix(fmt.Sprint("1-", missed), "-1"), "lesson", "1")
	page := screen.Description{Title: "Progress • " + game.CleanName(p.known.Player.Name), Help: progressHelp, Keys: []key.Binding{
		jump, screen.When(missed > 0, practise), screen.When(p.hasOthers(), nextPlayerKey), screen.Bind("↑↓", "scroll"),
	}}
	if waiting := len(unanalysed(p.latest)); waiting > 0 {
		page.Aside = []string{draw.Faint.Render(game.Count(waiting, "game") + " to judge…")}
	}
	return page
}

func (p *progressPage) Draw(c draw.Canvas) {
	if p.env.DataDir == "" {
		c.WriteCentred(c.Height()/3, draw.Paragraph(draw.Plain, "Progress is off with --no-save.", c.Width()))
		return
	}
	c = c.Centre(min(widestPage, c.Width()-2), c.Height())
	panels := p.panels()
	sheets := renderSheets(p.standing.Sheets)
	columns := min(max(1, c.Width()/panelWidth), mostColumns)
	height := min(max(panelHeight, c.Height()/3), tallestPanel)

	p.recordsRow = (len(panels) + columns - 1) / columns * height
	total := p.recordsRow + lipgloss.Height(sheets)
	if total > c.Height() { // The records can then be brought to the top.
		total = max(total, p.recordsRow+c.Height())
	}
	p.top = max(0, min(p.top, total-c.Height()))
	whole := c.Sub(0, -p.top, c.Width(), total)
	for i, draw := range panels {
		left, right := i%columns*c.Width()/columns, (i%columns+1)*c.Width()/columns
		draw(whole.Sub(left, i/columns*height, right-left, height))
	}
	whole.Write(0, p.recordsRow, sheets)
}

// panels returns how to draw each panel, in the order of reading.
func (p *progressPage) panels() []func(draw.Canvas) {
	var panels []func(draw.Canvas)
	for _, chart := range p.standing.Charts {
		panels = append(panels, func(c draw.Canvas) { drawChart(c, chart, p.env.Now()) })
	}
	missed := func(c draw.Canvas) { drawMissed(c, p.standing.Missed) }
	calendar := func(c draw.Canvas) { drawCalendar(inPanel(c, "Dailies"), p.known.Player.Calendar, p.env.Now()) }
	return slices.Insert(panels, mostColumns, missed, calendar) // They are in view without scrolling.
}

// inPanel draws a panel, and returns what is inside it, clear of its sides.
func inPanel(c draw.Canvas, title string) draw.Canvas {
	c = c.Panel(title, "")
	return c.Sub(1, 0, c.Width()-2, c.Height())
}

// drawEmpty says in the middle of a panel how to fill it.
func drawEmpty(c draw.Canvas, text string) {
	text = draw.Paragraph(draw.Faint, text, min(c.Width(), panelWidth))
	c.WriteCentred((c.Height()-lipgloss.Height(text))/2, text)
}

// lately is how many points a running mean takes in, and a trend looks back.
const lately = 10

// drawChart shows a figure as it is now, its trend, and its line since the start.
func drawChart(c draw.Canvas, series mode.Chart, now time.Time) {
	c = inPanel(c, series.Title)
	if len(series.Points) == 0 {
		drawEmpty(c, series.Empty)
		return
	}
	values, unit, step := make([]float64, len(series.Points)), "", 50.0
	for i, point := range series.Points {
		values[i] = point.Value
	}
	if series.Percent {
		values, unit = runningMean(values), "%"
	}
	if slices.Max(values) <= 100 {
		step = 10
	}
	latest := values[len(values)-1]
	c.WriteRight(0, draw.Faint.Render(game.Count(len(values), series.Each)))
	before := cmp.Or(series.Start, values[0])
	if len(values) > lately {
		before = values[len(values)-1-lately]
	}
	c.Write(0, 0, draw.Strong.Renderf("%.0f%s ", latest, unit)+trend(latest, before))

	high := max(step, step*math.Ceil(slices.Max(values)/step))
	low := min(high-step, step*math.Floor(slices.Min(values)/step))
	axis := len(fmt.Sprintf("%.0f", high))
	plot := c.Sub(axis+1, 1, c.Width()-axis-1, c.Height()-2)
	c.Sub(axis, 1, 1, plot.Height()).Fill(draw.Faint, "│")
	c.Write(0, 1, draw.Faint.Renderf("%*.0f┤", axis, high))
	c.Write(0, plot.Height(), draw.Faint.Renderf("%*.0f┤", axis, low))
	draw.Chart(plot, draw.Accent, values, low, high)
	c.WriteRight(c.Height()-1, draw.Faint.Render("since "+when(series.Points[0].At, now)))
}

func runningMean(values []float64) []float64 {
	means, sum := make([]float64, len(values)), 0.0
	for i, value := range values {
		sum += value
		if i >= lately {
			sum -= values[i-lately]
		}
		means[i] = min(max(sum/float64(min(i+1, lately)), 0), 100) // Rounding must not pass the ends.
	}
	return means
}

func trend(now, before float64) string {
	switch change := math.Round(now) - math.Round(before); {
	case change > 0:
		return draw.Accent.Renderf("▴%.0f", change)
	case change < 0:
		return draw.Bad.Renderf("▾%.0f", -change)
	default:
		return ""
	}
}

// mostMissed is how many missed ideas fit a panel, with a bar under each.
const mostMissed = 4

// drawMissed lists what was missed most. Its number, or a click, opens each.
func drawMissed(c draw.Canvas, missed []mode.Missed) {
	c = inPanel(c, "Most often missed")
	if len(missed) == 0 {
		drawEmpty(c, "The ideas that you miss in your games will be here, to practise.")
		return
	}
	for i, idea := range missed {
		place, times := c.Sub(0, 2*i, c.Width(), 2), strconv.Itoa(idea.Times)
		title := draw.Accent.Renderf("%d ", i+1) + draw.Shorten(idea.Title, c.Width()-len(times)-3)
		place.Write(0, 0, draw.Spread(title, draw.Strong.Render(times), c.Width()))
		place.Sub(2, 1, (c.Width()-2)*idea.Times/missed[0].Times, 1).Fill(draw.Accent, "━")
		place.Target(term.KeyOf(rune('1' + i)))
	}
	c.WriteCentred(c.Height()-1, draw.Faint.Render("Pick one to learn it"))
}

// drawCalendar shows six weeks, which end with this one, and the streak.
func drawCalendar(c draw.Canvas, calendar records.Calendar, now time.Time) {
	const week, weeks, dayWidth, otherRows = 7, 6, 3, 3
	c = c.Centre(week*dayWidth, weeks+otherRows)
	sinceMonday := (int(now.Weekday()) + week - 1) % week
	first := time.Date(now.Year(), now.Month(), now.Day()-sinceMonday-week*(weeks-1), 0, 0, 0, 0, time.UTC)
	c.WriteCentred(0, draw.Strong.Render(first.Format("From 2 Jan 2006")))
	c.Put(0, 1, draw.Faint, "Mo Tu We Th Fr Sa Su")

	today := now.Format(time.DateOnly)
	inStreak := false
	for place := range week * weeks {
		date, x, y := first.AddDate(0, 0, place), place%week*dayWidth, 2+place/week
		style, mark := styleOfDay(calendar.On(date.Format(time.DateOnly)), today, c.Terminal())
		if inStreak && style == draw.Good { // Days in a row make one bar.
			c.Put(x-1, y, style, " ")
		}
		c.Write(x, y, style.Renderf("%2d%s", date.Day(), mark))
		inStreak = style == draw.Good
	}
	streak := draw.Faint.Render("Streak ") + draw.Strong.Renderf("%d", calendar.StreakOn(today))
	c.Write(0, c.Height()-1, draw.Spread(streak, draw.Faint.Renderf("best %d", calendar.LongestStreak()), c.Width()))
}

func styleOfDay(day records.Day, today string, terminal draw.Terminal) (style draw.Style, mark string) {
	switch done := day.Line != nil || day.Puzzle != nil; {
	case done && terminal.Colour:
		return draw.Good, ""
	case done:
		return draw.Strong, "*"
	case day.Date == today:
		return draw.Accent, "◂"
	case day.Date > today:
		return draw.Faint, ""
	default:
		return draw.Plain, ""
	}
}

// Report returns the records of a player as plain text.
func Report(modes mode.Games, player records.Player) string {
	var text strings.Builder
	fmt.Fprintln(&text, game.CleanName(player.Name))
	for _, sheet := range modes.Standing(mode.Known{Player: player}).Sheets {
		grid := tableOf(sheet).Border(lipgloss.HiddenBorder()).BorderTop(false).BorderBottom(false).BorderHeader(false)
		fmt.Fprintln(&text, " "+sheet.Title)
		for line := range strings.Lines(ansi.Strip(grid.Render())) {
			fmt.Fprintln(&text, strings.TrimRight(line, " \n"))
		}
	}
	return text.String()
}

func tableOf(sheet mode.Sheet) *table.Table {
	return table.New().Headers(sheet.Heads...).Rows(sheet.Rows...).BorderColumn(false).
		StyleFunc(func(row, col int) lipgloss.Style {
			style := draw.Plain.Gloss()
			if row == table.HeaderRow {
				style = draw.Faint.Gloss()
			}
			if col > 0 {
				style = style.Align(lipgloss.Right)
			}
			return style.Padding(0, 1)
		})
}

func renderSheets(sheets []mode.Sheet) string {
	var blocks []string
	for _, sheet := range sheets {
		grid := tableOf(sheet).Border(lipgloss.RoundedBorder()).BorderStyle(draw.Blue.Gloss())
		blocks = append(blocks, "\n "+draw.Strong.Render(sheet.Title), grid.Render())
	}
	return cmp.Or(strings.Join(blocks, "\n"), "\n "+draw.Faint.Render("No records yet."))
}
