package connectn

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// roomForBorders is the narrowest side that is drawn as panels.
const roomForBorders = 20

// note is what a page says beside its board.
type note struct {
	title   string
	heading string // styled, and may be empty
	text    string
	style   draw.Style // of the text
}

func (n note) render(width int) string {
	return strings.TrimPrefix(n.heading+"\n"+draw.Paragraph(n.style, n.text, width), "\n")
}

// fitsPanel reports whether c has room for the whole note and a border.
func (n note) fitsPanel(c draw.Canvas) bool {
	return c.Width() >= roomForBorders && lipgloss.Height(n.render(c.Width()-4))+2 <= c.Height()
}

// drawNote puts a note in the side's first rows, and returns the rest. It takes at
// least so many rows, or else what is under it would jump about.
func (p places) drawNote(n note, leastRows int) (rest draw.Canvas) {
	c := p.side
	if p.beside && n.fitsPanel(c) {
		text := n.render(c.Width() - 4)
		rows := min(c.Height(), max(leastRows, lipgloss.Height(text)+2))
		c.Sub(0, 0, c.Width(), rows).Panel(n.title, "").Write(1, 0, text)
		return c.Below(rows)
	}
	text := n.render(c.Width() - 1)
	c.Write(1, 0, text)
	if lipgloss.Height(text) > c.Height() {
		p.table.cutShort = n.text
		last := c.Row(c.Height() - 1)
		last.Fill(draw.Plain, " ")
		last.Write(1, 0, draw.Accent.Render("?")+draw.Faint.Render(" reads on"))
	}
	return c.Below(max(leastRows, lipgloss.Height(text)+1))
}

// help returns a page's help, led by the whole of a note that was cut short.
func (t *table) help(page screen.Help) *screen.Help {
	if t.cutShort != "" {
		page.Rules = slices.Concat([]string{t.cutShort}, page.Rules)
	}
	return &page
}
