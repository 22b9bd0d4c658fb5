package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

var (
	openKey    = screen.Bind("enter", "review", "enter", " ")
	deleteKey  = screen.Bind("x", "delete", "x")
	renameKey  = screen.Bind("r", "rename", "r")
	searchKey  = screen.Bind("/", "search", "/")
	gameKey    = key.NewBinding(key.WithKeys("g"))
	playerKey  = key.NewBinding(key.WithKeys("p"))
	outcomeKey = key.NewBinding(key.WithKeys("o"))
)

var historyHelp = &screen.Help{
	Rules: []string{"Every game that was stored, newest first. The coach goes through those on the screen in the " +
		"background, once, and what it finds counts towards your progress."},
	Keys: []screen.Term{
		{Name: "↑↓ pgup pgdn", Means: "choose a game; home and end jump"},
		{Name: "enter", Means: "review it, or continue it if it is unfinished"},
		{Name: "g, p, o", Means: "show one game, one player or one outcome; esc shows all again"},
		{Name: "/", Means: "search names, levels and dates"},
		{Name: "x x", Means: "delete the game, from the records too; a daily line stays"},
		{Name: "r", Means: "rename one of its players, or merge them into another"},
	},
	Terms: []screen.Term{
		{Name: "Accuracy", Means: "how near the moves came to the best ones, for each side in turn. A round of " +
			"Linesweeper shows its judgement, which has no luck in it. ~ marks an estimate."},
		{Name: "Turned", Means: "the last move that gave away a win or a draw"},
		{Name: "*", Means: "an assisted game"},
	},
}

func (p *historyPage) Describe() screen.Description {
	page := screen.Description{Title: "History", Help: historyHelp, Typing: p.filters.typing, KeepsEscape: p.filters.typing || p.filters.active()}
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
		screen.When(p.canDelete(), deleteKey), screen.When(p.canRename(), renameKey), screen.Bind("↑↓", "choose"),
	}
	page.Confirm = []key.Binding{screen.When(p.canDelete(), screen.Bind("x", "to delete this game for good", "x"))}
	return page
}

// Draw paints the filters, the list and, beside or under it, the selected game.
func (p *historyPage) Draw(c draw.Canvas) {
	const (
		widest, wideEnough, sideWidth = 140, 124, 42
		tallEnough, detailHeight      = 20, 10
	)
	c = c.Centre(min(widest, c.Width()-2), c.Height())
	p.filters.draw(c.Sub(2, 0, c.Width()-2, 1))
	c = c.Below(1)
	switch {
	case p.current() == nil:
		text := draw.Paragraph(draw.Plain, p.whyEmpty(), c.Width())
		c.WriteCentred(c.Height()/3, text)
	case c.Width() >= wideEnough && c.Height() >= tallEnough:
		p.drawList(c.Sub(0, 0, c.Width()-sideWidth-1, c.Height()))
		p.drawDetail(c.Sub(c.Width()-sideWidth, 0, sideWidth, min(c.Height(), 3*detailHeight)))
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
	case p.filters.active():
		return "No game fits these filters."
	default:
		return "No games yet. Each one that you play will be here, to review or to continue."
	}
}

// previewOfLatest shows the newest game, if there is one, for a menu.
func previewOfLatest(modes mode.Table, history records.History) mode.Preview {
	if len(history.Games) == 0 {
		return mode.Preview{Caption: []string{"Each game that you play is kept,", "to review or to continue."}}
	}
	const widest = 34
	summary := modes.Describe(history.Games[0])
	line := HistoryLineOf(history.Games[0], summary)
	return mode.Preview{Picture: summary.Preview.Picture, Caption: []string{draw.Shorten(line.Players, widest), draw.Shorten(line.Result, widest)}}
}

// drawDetail shows the selected game's picture, and beside or under it what the
// coach found.
func (p *historyPage) drawDetail(c draw.Canvas) {
	const wordsWidth, pictureWidth, pictureHeight = 36, 35, 8
	entry := p.current()
	summary := p.modes.Describe(entry)
	c = c.Panel(draw.Shorten(summary.Title, c.Width()-6), "")
	words := c.Sub(1, 0, c.Width()-2, c.Height())
	if c.Width() >= wordsWidth+pictureWidth {
		words = c.Sub(pictureWidth+1, 0, c.Width()-pictureWidth-2, c.Height())
		drawPicture(c.Sub(0, 0, pictureWidth, c.Height()), summary.Preview)
	}
	text := describe(entry, summary, words.Width())
	if room := c.Height() - lipgloss.Height(text) - 1; c.Width() < wordsWidth+pictureWidth && room >= pictureHeight {
		drawPicture(c.Sub(0, 0, c.Width(), room), summary.Preview)
		words = words.Below(room + 1)
	}
	words.Write(0, 0, text)
}

func drawPicture(c draw.Canvas, preview mode.Preview) {
	if preview.Picture != nil {
		height, draw := preview.Picture(c)
		draw(c.Centre(c.Width(), height))
	}
}

func describe(entry *records.Entry, summary mode.Summary, width int) string {
	played := ""
	if !entry.At.IsZero() {
		played = entry.At.Local().Format("Mon 2 Jan 2006, 15:04")
	}
	if entry.Assisted {
		played += " • assisted"
	}
	lines := []string{draw.Strong.Render(draw.Shorten(summary.Result, width)), draw.Faint.Render(played)}
	switch {
	case entry.InProgress:
		lines = append(lines, "", draw.Paragraph(draw.Plain, strings.Join(summary.Preview.Caption, "\n"), width))
	case entry.Analysis == nil:
		lines = append(lines, "", draw.Faint.Render("The coach is going through it…"))
	default:
		lines = append(lines, renderFindings(summary.Findings, entry.Analysis.Estimated, width)...)
	}
	return strings.Join(lines, "\n")
}

func renderFindings(findings mode.Findings, estimated bool, width int) []string {
	const figureWidth, longestBar = 5, 24
	nameWidth := 0
	for _, side := range findings.Grades {
		nameWidth = max(nameWidth, min(draw.Width(side.Name), width/3))
	}
	if estimated {
		findings.Measure += ", estimated"
	}
	lines := []string{draw.Faint.Render(findings.Measure)}
	for _, side := range findings.Grades {
		name := lipgloss.PlaceHorizontal(nameWidth+1, lipgloss.Left, draw.Shorten(side.Name, nameWidth))
		bar := draw.Meter(side.Percent/100, min(longestBar, width-nameWidth-1-figureWidth))
		lines = append(lines, name+bar+draw.Strong.Renderf("%*s", figureWidth, percent(side.Grade, estimated)))
	}
	return append(lines, draw.Paragraph(draw.Plain, strings.Join(findings.Notes, "\n"), width))
}

// HistoryLine is a game as a line of a list.
type HistoryLine struct{ When, Game, Players, Result, Accuracy, Turned string }

// HistoryLineOf describes a game in the columns of the list.
func HistoryLineOf(entry *records.Entry, summary mode.Summary) HistoryLine {
	line := HistoryLine{Game: summary.Title, Players: summary.Players, Result: summary.Result, Turned: summary.Findings.Turn}
	if !entry.At.IsZero() {
		line.When = entry.At.Local().Format("2006-01-02 15:04")
	}
	if entry.Assisted {
		line.Result += "*"
	}
	var grades []string
	for _, side := range summary.Findings.Grades {
		grades = append(grades, fmt.Sprintf("%4s", percent(side.Grade, entry.Analysis.Estimated)))
	}
	line.Accuracy = strings.Join(grades, " ")
	return line
}

var outcomeWords = map[records.Outcome]string{records.Won: "Won", records.Lost: "Lost", records.Tied: "Tied"}

// briefLine is a line for the screen, which says only how its player fared, where it is
// clear who that is.
func (p *historyPage) briefLine(entry *records.Entry) HistoryLine {
	summary := p.modes.Describe(entry)
	if seat, seated := p.sideIn(entry); seated && summary.Versus && !entry.InProgress {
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
	for i, cell := range []string{l.When, l.Game, l.Players, l.Result, l.Accuracy, l.Turned} {
		text.WriteString(cell + strings.Repeat(" ", 2+max(0, widths[i]-draw.Width(cell))))
	}
	return strings.TrimRight(draw.Clean(text.String()), " ")
}

// HistoryHeads is the line above the list.
var HistoryHeads = HistoryLine{"When", "Game", "Players", "Result", "Accuracy", "Turned"}

func percent(grade records.Grade, estimated bool) string {
	switch {
	case grade.Moves == 0:
		return "-"
	case estimated:
		return fmt.Sprintf("~%.0f", grade.Percent)
	default:
		return fmt.Sprintf("%.0f%%", grade.Percent)
	}
}

// when returns a time as shortly as is clear.
func when(at, now time.Time) string {
	at = at.In(now.Location())
	switch sameDay := func(day time.Time) bool { return at.Format(time.DateOnly) == day.Format(time.DateOnly) }; {
	case at.IsZero():
		return ""
	case sameDay(now):
		return at.Format("15:04")
	case at.Year() == now.Year():
		return at.Format("2 Jan")
	default:
		return at.Format("Jan 2006")
	}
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
	p.scroll.Follow(len(p.list), c.Height(), p.selected, 1)
	for i := p.scroll.First; i < p.scroll.End(); i++ {
		entry, place := p.list[i], c.Row(i-p.scroll.First)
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

// sideIn returns the seat of the player whose games are listed, or else of the game's
// only person.
func (p *historyPage) sideIn(entry *records.Entry) (seat int, found bool) {
	seat, found = entry.Seat(p.filters.Player)
	return seat, found && (p.filters.Player != "" || entry.People()[1-seat] == "")
}

func (p *historyPage) resultStyle(entry *records.Entry) draw.Style {
	seat, seated := p.sideIn(entry)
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
