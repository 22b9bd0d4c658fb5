package canvas

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/theme"
)

// Put draws text from column x of row y, and returns the column after it.
func (c Canvas) Put(x, y int, style theme.Style, text string) int {
	terminal := c.Terminal()
	for glyph, width := range glyphs(text) {
		if x >= c.Width() {
			break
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
	return x
}

// Write draws a line from column x of row y, and returns the column after it. A
// line that does not fit ends in an ellipsis.
func (c Canvas) Write(x, y int, line Text) int {
	cut := x+line.Width() > c.Width()
	for _, span := range line {
		x = c.Put(x, y, span.Style, span.Text)
	}
	if cut {
		c.Put(c.Width()-1, y, theme.Faint, "…")
	}
	return x
}

// WriteCentred draws a line in the middle of row y.
func (c Canvas) WriteCentred(y int, line Text) { c.Write(max(0, c.Width()-line.Width())/2, y, line) }

// WriteRight draws a line at the end of row y.
func (c Canvas) WriteRight(y int, line Text) { c.Write(max(0, c.Width()-line.Width()), y, line) }

// Box draws a border on the canvas's edge and returns what is inside it.
func (c Canvas) Box(style theme.Style, border lipgloss.Border) Canvas {
	width, bottom := max(0, c.Width()-2), c.Height()-1
	c.Sub(0, 0, 1, bottom).Fill(style, border.Left)
	c.Sub(width+1, 0, 1, bottom).Fill(style, border.Right)
	c.Put(0, 0, style, border.TopLeft+strings.Repeat(border.Top, width)+border.TopRight)
	c.Put(0, bottom, style, border.BottomLeft+strings.Repeat(border.Bottom, width)+border.BottomRight)
	return c.Sub(1, 1, width, bottom-1)
}
