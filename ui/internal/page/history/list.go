package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// column is a column of the list. Where they do not all fit, those of the lowest
// rank are left out.
type column struct {
	of          func(Line) string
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
		{of: func(l Line) string { return l.When }, cut: canvas.Shorten, least: 8, most: 8, rank: 4},
		{of: func(l Line) string { return l.Game }, cut: firstWords, least: 14, most: 22, rank: 2},
		{of: func(l Line) string { return l.Players }, cut: canvas.Shorten, least: 10, most: 36, rank: 6},
		{of: func(l Line) string { return l.Result }, cut: canvas.Shorten, least: 11, most: 14, rank: 5},
		{of: func(l Line) string { return l.Accuracy }, cut: canvas.Shorten, least: 9, most: 9, rank: 3},
		{of: func(l Line) string { return l.Turned }, cut: canvas.Shorten, least: 7, most: 8, rank: 1},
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
	for canvas.Width(text) > width && strings.Contains(text, " ") {
		text = text[:strings.LastIndex(text, " ")]
	}
	return canvas.Shorten(text, width)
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
func render(columns []column, line Line, styles map[string]theme.Style) string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		text := styles[column.of(Heads)].Render(column.cut(column.of(line), column.width))
		cells[i] = text + strings.Repeat(" ", column.width-lipgloss.Width(text))
	}
	return strings.Join(cells, "  ")
}

func (p *page) drawList(c canvas.Canvas) {
	const margin = 2
	columns := columnsFor(c.Width() - margin)
	c.Write(margin, 0, theme.Faint.Render(render(columns, Heads, nil)))
	c = c.Below(1)
	p.scroll.Follow(len(p.list.Entries), c.Height(), p.selected, 1)
	for i := p.scroll.First; i < p.scroll.End(); i++ {
		entry, place := p.list.Entries[i], c.Row(i-p.scroll.First)
		line := p.briefLine(entry)
		if i == p.selected {
			place.Put(0, 0, theme.Accent, "▸")
			place.Write(margin, 0, theme.Selected.Render(render(columns, line, nil)))
		} else {
			styles := map[string]theme.Style{Heads.When: theme.Faint, Heads.Result: p.resultStyle(entry)}
			place.Write(margin, 0, render(columns, line, styles))
		}
		place.Target(row(i))
	}
}

// resultStyle takes the side of the player whose games are listed.
func (p *page) resultStyle(entry records.Entry) theme.Style {
	seat, seated := entry.Seat(p.filters.Player)
	switch outcome := entry.Outcome(seat); {
	case outcome == records.Unfinished:
		return theme.Accent
	case seated && outcome == records.Won:
		return theme.Strong
	case seated && outcome == records.Lost:
		return theme.Bad
	default:
		return theme.Plain
	}
}
