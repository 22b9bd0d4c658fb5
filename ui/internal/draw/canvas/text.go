package canvas

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/theme"
)

// Write draws styled text, as theme and Lip Gloss make it, from column x of row y
// down. It returns the column after the last line. A line that does not fit ends
// in an ellipsis.
func (c Canvas) Write(x, y int, text string) (end int) {
	for line := range strings.SplitSeq(text, "\n") {
		end = c.writeLine(x, y, line)
		y++
	}
	return end
}

func (c Canvas) writeLine(x, y int, line string) int {
	for style := theme.Plain; line != ""; {
		text, sequence, _ := strings.Cut(line, "\x1b[")
		end, whole := c.put(x, y, style, text)
		if x = end; !whole {
			c.Put(c.Width()-1, y, theme.Faint, "…")
			break
		}
		var parameters string
		parameters, line, _ = strings.Cut(sequence, "m")
		style = style.After(parameters)
	}
	return x
}

// WriteCentred draws each line of styled text in the middle of a row, from y down,
// and returns the row after them.
func (c Canvas) WriteCentred(y int, text string) int {
	for line := range strings.SplitSeq(text, "\n") {
		c.writeLine(max(0, c.Width()-lipgloss.Width(line))/2, y, line)
		y++
	}
	return y
}

// WriteRight draws styled text at the end of row y.
func (c Canvas) WriteRight(y int, text string) {
	c.Write(max(0, c.Width()-lipgloss.Width(text)), y, text)
}

// WriteEnd draws plain text wrapped, and only its end if it is too long.
func (c Canvas) WriteEnd(text string) {
	lines := Wrap(text, c.Width())
	for y, line := range lines[max(0, len(lines)-c.Height()):] {
		c.Put(0, y, theme.Plain, line)
	}
}

// Panel covers the canvas with a titled border around styled text, and returns what
// is inside the border.
func (c Canvas) Panel(title, text string) Canvas {
	inside := c.Sub(1, 1, c.Width()-2, c.Height()-2)
	size := inside.area.Size()
	if c.window.borders[size] == "" {
		c.window.borders[size] = theme.Panel.Width(size.X).Height(size.Y).Render()
	}
	c.Write(0, 0, c.window.borders[size])
	c.Put(2, 0, theme.Faint, " "+title+" ")
	inside.Write(0, 0, text)
	return inside
}

// Spread returns two styled texts at the ends of width columns.
func Spread(left, right string, width int) string {
	return left + lipgloss.PlaceHorizontal(width-lipgloss.Width(left), lipgloss.Right, right)
}

// Paragraph returns plain text in a style, wrapped to width columns.
func Paragraph(style theme.Style, text string, width int) string {
	return style.Render(strings.Join(Wrap(text, width), "\n"))
}
