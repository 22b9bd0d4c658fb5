package canvas

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/theme"
)

// Put draws plain text from column x of row y, and returns the column after it.
func (c Canvas) Put(x, y int, style theme.Style, text string) int {
	end, _ := c.put(x, y, style, text)
	return end
}

func (c Canvas) put(x, y int, style theme.Style, text string) (end int, whole bool) {
	terminal := c.Terminal()
	for glyph, width := range glyphs(text) {
		if x+width > c.Width() {
			return x, false
		}
		shown := cell{glyph: terminal.Glyph(glyph), style: style}
		if terminal.ASCII && width == 2 { // Keep the columns that were measured.
			c.set(x+1, y, shown, 1)
			c.set(x, y, shown, 1)
		} else {
			c.set(x, y, shown, width)
		}
		x += width
	}
	return x, true
}

// Box draws a border on the canvas's edge and returns what is inside it.
func (c Canvas) Box(style theme.Style, border lipgloss.Border) Canvas {
	width, bottom := max(0, c.Width()-2), c.Height()-1
	c.Sub(0, 0, 1, bottom).Fill(style, border.Left)
	c.Sub(width+1, 0, 1, bottom).Fill(style, border.Right)
	c.Put(0, 0, style, border.TopLeft+strings.Repeat(border.Top, width)+border.TopRight)
	c.Put(0, bottom, style, border.BottomLeft+strings.Repeat(border.Bottom, width)+border.BottomRight)
	return c.Sub(1, 1, width, bottom-1)
}
