package progress

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

const (
	// The panels stand in a grid of up to three columns.
	panelWidth, mostColumns, widestPage = 26, 3, 150
	panelHeight, tallestPanel           = 11, 16

	wheelStep = 3
)

var (
	playerKey  = screen.Bind("p", "player", "p")
	recordsKey = screen.Bind("r", "records", "r")
)

var help = &screen.Help{
	Rules: []string{"The charts follow your latest 500 games or puzzles. The arrow compares now with 10 of them ago. " +
		"Games with undo, a hint or a chosen start are assisted: they stay out of the charts, and are counted apart."},
	Keys: []screen.Term{
		{Name: "1 to 4", Means: "solve puzzles on an idea that you missed"},
		{Name: "←→", Means: "turn the calendar"},
		{Name: "r, ↑↓ pgup pgdn", Means: "go to the records and back; scroll"},
		{Name: "p", Means: "show another player"},
	},
	Terms: []screen.Term{
		{Name: "Rating", Means: "moves with your results against the computer. The adaptive level plays at it."},
		{Name: "Accuracy", Means: "how near your moves came to the best ones, over your last 10 games"},
		{Name: "Judgement", Means: "how much of the best average score your choices kept, over your last 10 rounds. Luck has no part in it."},
		{Name: "Calendar", Means: "marks the days on which you did either daily, in green or with *"},
	},
}

// Describe tells the chrome about the page.
func (p *page) Describe() screen.Description {
	lessons, jump := len(p.standing().lessons), recordsKey
	if p.top > 0 {
		jump.SetHelp("r", "charts")
	}
	practise := screen.Bind("1", "practise", "1")
	if lessons > 1 {
		practise.SetHelp(fmt.Sprint("1-", lessons), "practise")
	}
	page := screen.Description{Title: "Progress • " + game.CleanName(p.name), Help: help, Keys: []key.Binding{
		jump, screen.When(lessons > 0, practise), screen.When(p.hasOthers(), playerKey),
	}}
	if monthsSinceFirst(p.calendar, p.env.Now()) > 0 {
		page.Keys = append(page.Keys, screen.Bind("←→", "month"))
	}
	waiting := 0
	for _, entry := range p.backlog {
		if mode.Unanalysed(entry) {
			waiting++
		}
	}
	if waiting > 0 {
		page.Aside = []string{theme.Faint.Render(game.Count(waiting, "game") + " to judge…")}
	}
	return page
}

// Draw paints the part of the page that is scrolled to: the panels, and under them
// the records.
func (p *page) Draw(c canvas.Canvas) {
	if p.env.DataDir == "" {
		c.WriteCentred(c.Height()/3, canvas.Paragraph(theme.Plain, "Progress is off with --no-save.", c.Width()))
		return
	}
	const barWidth = 1
	bar := c.Sub(c.Width()-barWidth, 0, barWidth, c.Height())
	c = c.Centre(min(widestPage, c.Width()-2*barWidth), c.Height())
	standing := p.standing()
	panels, sheets := p.panels(standing), renderSheets(standing.sheets, c.Width())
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
	drawScrollBar(bar, p.top, total)
}

// standing is what all the games have to show.
type standing struct {
	charts  []mode.Chart
	lessons []lesson
	sheets  []mode.Sheet
}

func (p *page) standing() (all standing) {
	for i, each := range p.modes {
		its := each.Standing(p.player, p.progress[i])
		all.charts, all.sheets = append(all.charts, its.Charts...), append(all.sheets, its.Sheets...)
		teacher, _ := each.(mode.Teacher)
		for _, missed := range its.Lessons {
			all.lessons = append(all.lessons, lesson{missed, teacher})
		}
	}
	all.lessons = all.lessons[:min(len(all.lessons), mostLessons)]
	all.sheets = slices.DeleteFunc(all.sheets, func(sheet mode.Sheet) bool { return len(sheet.Rows) == 0 })
	return all
}

// panels returns how to draw each panel, in the order of reading.
func (p *page) panels(standing standing) []func(canvas.Canvas) {
	var major, minor []func(canvas.Canvas)
	for _, chart := range standing.charts {
		draw := func(c canvas.Canvas) { drawChart(c, chart, p.env.Now()) }
		if chart.Minor {
			minor = append(minor, draw)
		} else {
			major = append(major, draw)
		}
	}
	lessons := func(c canvas.Canvas) { drawLessons(c, standing.lessons) }
	calendar := func(c canvas.Canvas) { p.drawCalendar(inPanel(c, "Dailies")) }
	return append(append(major, lessons, calendar), minor...)
}

// drawScrollBar shows which of total rows are in view, unless all are.
func drawScrollBar(c canvas.Canvas, top, total int) {
	if shown := c.Height(); total > shown {
		length := max(1, shown*shown/total)
		c.Sub(0, top*(shown-length)/(total-shown), 1, length).Fill(theme.Faint, "┃")
	}
}

// drawEmpty says in the middle of a panel how to fill it.
func drawEmpty(c canvas.Canvas, text string) {
	text = canvas.Paragraph(theme.Faint, text, min(c.Width(), panelWidth))
	c.WriteCentred((c.Height()-lipgloss.Height(text))/2, text)
}

// inPanel draws a panel, and returns what is inside it, clear of its sides.
func inPanel(c canvas.Canvas, title string) canvas.Canvas {
	c = c.Panel(canvas.Shorten(title, c.Width()-5), "")
	return c.Sub(1, 0, c.Width()-2, c.Height())
}
