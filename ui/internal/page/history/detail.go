package history

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/chart"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/mode"
)

// Preview shows the newest game, if there is one, for a menu.
func Preview(modes mode.Table, newest []records.Entry) mode.Preview {
	if len(newest) == 0 {
		return mode.Preview{Caption: []string{"Each game that you play is kept,", "to review or to continue."}}
	}
	const widest = 34
	line := LineOf(modes, newest[0])
	picture := modes.For(newest[0].Game).Describe(newest[0].Game).Preview.Picture
	return mode.Preview{Picture: picture, Caption: []string{canvas.Shorten(line.Players, widest), canvas.Shorten(line.Result, widest)}}
}

// drawDetail shows the selected game's picture, and beside or under it what the
// coach found.
func (p *page) drawDetail(c canvas.Canvas) {
	const wordsWidth, pictureWidth, pictureHeight = 36, 35, 8
	entry := *p.current()
	owner := p.modes.For(entry.Game)
	summary := owner.Describe(entry.Game)
	c = c.Panel(canvas.Shorten(summary.Title, c.Width()-6), "")
	words := c.Sub(1, 0, c.Width()-2, c.Height())
	if c.Width() >= wordsWidth+pictureWidth {
		words = c.Sub(pictureWidth+1, 0, c.Width()-pictureWidth-2, c.Height())
		drawPicture(c.Sub(0, 0, pictureWidth, c.Height()), summary.Preview)
	}
	text := describe(owner, entry, summary, words.Width())
	if room := c.Height() - lipgloss.Height(text) - 1; c.Width() < wordsWidth+pictureWidth && room >= pictureHeight {
		drawPicture(c.Sub(0, 0, c.Width(), room), summary.Preview)
		words = words.Below(room + 1)
	}
	words.Write(0, 0, text)
}

func drawPicture(c canvas.Canvas, preview mode.Preview) {
	if preview.Picture != nil {
		height, draw := preview.Picture(c)
		draw(c.Centre(c.Width(), height))
	}
}

func describe(owner mode.Mode, entry records.Entry, summary mode.Summary, width int) string {
	headline, played := summary.Result, ""
	if entry.InProgress {
		headline = "Unfinished"
	}
	if !entry.At.IsZero() {
		played = entry.At.Local().Format("Mon 2 Jan 2006, 15:04")
	}
	if entry.Assisted {
		played += " • assisted"
	}
	lines := []string{theme.Strong.Render(canvas.Shorten(headline, width)), theme.Faint.Render(played)}
	switch {
	case entry.InProgress:
		lines = append(lines, "", canvas.Paragraph(theme.Plain, strings.Join(summary.Preview.Caption, "\n"), width))
	case entry.Analysis == nil:
		lines = append(lines, "", theme.Faint.Render("The coach is going through it…"))
	default:
		lines = append(lines, renderFindings(owner.Findings(entry.Game, *entry.Analysis), entry.Analysis.Estimated, width)...)
	}
	return strings.Join(lines, "\n")
}

func renderFindings(findings mode.Findings, estimated bool, width int) []string {
	const figureWidth, longestBar = 5, 24
	nameWidth := 0
	for _, side := range findings.Grades {
		nameWidth = max(nameWidth, min(canvas.Width(side.Name), width/3))
	}
	if estimated {
		findings.Measure += ", estimated"
	}
	lines := []string{theme.Faint.Render(findings.Measure)}
	for _, side := range findings.Grades {
		name := lipgloss.PlaceHorizontal(nameWidth+1, lipgloss.Left, canvas.Shorten(side.Name, nameWidth))
		bar := chart.Meter(side.Percent/100, min(longestBar, width-nameWidth-1-figureWidth))
		lines = append(lines, name+bar+theme.Strong.Renderf("%*s", figureWidth, percent(side.Grade, estimated)))
	}
	return append(lines, canvas.Paragraph(theme.Plain, strings.Join(findings.Notes, "\n"), width))
}
