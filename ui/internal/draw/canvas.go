// Package draw is the grid of cells that every screen is drawn on, the theme, and the
// widgets: boards, lines and charts, whose cost depends on the window alone.
//
// The canvas keeps three promises, once: nothing is drawn outside the window, no text
// reaches the terminal as a control sequence, and an ASCII terminal gets ASCII. The
// theme uses only the terminal's own colours and default foreground, which suit dark
// and light backgrounds alike, and no meaning rests on colour alone.
package draw

import (
	"image"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
)

type cell struct {
	glyph string // "" is blank
	style Style
	tail  bool // the right half of a wide glyph
}

type target struct {
	area  image.Rectangle
	value any
}

type window struct {
	terminal Terminal
	width    int
	cells    []cell
	targets  []target
}

// Canvas is a rectangle of a window, with coordinates of its own. What is drawn
// outside it is dropped.
type Canvas struct {
	window *window
	area   image.Rectangle
	clip   image.Rectangle // the part of area inside every enclosing canvas
}

// NewCanvas returns a blank window.
func NewCanvas(width, height int, terminal Terminal) Canvas {
	area := image.Rect(0, 0, width, height)
	return Canvas{&window{terminal: terminal, width: width, cells: make([]cell, width*height)}, area, area}
}

// Clear blanks the whole window, and forgets its targets.
func (c Canvas) Clear() {
	clear(c.window.cells)
	c.window.targets = c.window.targets[:0]
}

// Width returns the number of columns.
func (c Canvas) Width() int { return c.area.Dx() }

// Height returns the number of rows.
func (c Canvas) Height() int { return c.area.Dy() }

// Terminal returns what the terminal can show.
func (c Canvas) Terminal() Terminal { return c.window.terminal }

// Sub returns a part of the canvas.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	area := image.Rect(x, y, x+max(0, width), y+max(0, height)).Add(c.area.Min)
	return Canvas{c.window, area, area.Intersect(c.clip)}
}

// Row returns one row of the canvas.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.Width(), 1) }

// Below returns the canvas from row y down.
func (c Canvas) Below(y int) Canvas { return c.Sub(0, y, c.Width(), c.Height()-y) }

// Centre returns the middle of the canvas, at most width by height.
func (c Canvas) Centre(width, height int) Canvas {
	width, height = min(width, c.Width()), min(height, c.Height())
	return c.Sub((c.Width()-width)/2, (c.Height()-height)/2, width, height)
}

// Fill covers the canvas with a glyph one column wide.
func (c Canvas) Fill(style Style, glyph string) {
	glyph = c.Terminal().Glyph(glyph)
	for y := range c.Height() {
		for x := range c.Width() {
			c.set(x, y, cell{glyph: glyph, style: style}, 1)
		}
	}
}

func (c Canvas) set(x, y int, value cell, width int) {
	at := image.Pt(x, y).Add(c.area.Min)
	if !at.In(c.clip) || at.X+width > c.clip.Max.X {
		return
	}
	row := c.window.cells[at.Y*c.window.width:][:c.window.width]
	if row[at.X].tail { // Half of a wide glyph cannot stay.
		row[at.X-1] = cell{}
	}
	if after := at.X + width; after < len(row) && row[after].tail {
		row[after] = cell{}
	}
	row[at.X] = value
	if width == 2 {
		row[at.X+1] = cell{style: value.style, tail: true}
	}
}

// Target makes the canvas a place for the mouse to point at.
func (c Canvas) Target(value any) {
	c.window.targets = append(c.window.targets, target{c.clip, value})
}

// TargetAt returns the value of the last target drawn over a place in the
// window, or nil.
func (c Canvas) TargetAt(x, y int) (value any) {
	for _, target := range c.window.targets {
		if image.Pt(x, y).In(target.area) {
			value = target.value
		}
	}
	return value
}

// String returns the whole window for the terminal, without the blanks at the
// end of a row or the blank rows at the end.
func (c Canvas) String() string {
	var out strings.Builder
	out.Grow(4 * len(c.window.cells))
	for start := 0; start < len(c.window.cells); start += c.window.width {
		c.window.render(&out, c.window.cells[start:][:c.window.width])
		out.WriteByte('\n')
	}
	return strings.TrimRight(out.String(), "\n")
}

func (w *window) render(out *strings.Builder, row []cell) {
	for len(row) > 0 && row[len(row)-1] == (cell{}) {
		row = row[:len(row)-1]
	}
	shown := ^Plain
	if !w.terminal.Colour {
		shown = bold | faint | reverse
	}
	for x := 0; x < len(row); {
		style := row[x].style
		on, off := (style & shown).codes()
		out.WriteString(on)
		for x < len(row) && row[x].style == style {
			switch {
			case row[x].glyph == padding:
				x = renderPadded(out, row, x)
				continue
			case row[x].glyph == "" && !row[x].tail:
				out.WriteByte(' ')
			}
			out.WriteString(row[x].glyph)
			x++
		}
		out.WriteString(off)
	}
}

// renderPadded writes the padding at start and the word after it, and returns the
// column after both. It blanks their room, writes the word from its left edge, and moves
// to its right edge, so that what follows stays put however wide the word comes out.
func renderPadded(out *strings.Builder, row []cell, start int) (end int) {
	var word strings.Builder
	for end = start; end < len(row) && row[end].style == row[start].style; end++ {
		glyph := row[end].glyph
		if glyph == " " || glyph == "" && !row[end].tail {
			break
		}
		word.WriteString(glyph)
	}
	text := strings.TrimLeft(word.String(), padding)
	blanks := strings.Repeat(" ", (word.Len()-len(text))/len(padding))
	out.WriteString(ansi.EraseCharacter(end-start) + blanks + ansi.CursorHorizontalAbsolute(start+1))
	out.WriteString(text + ansi.CursorHorizontalAbsolute(end+1))
	return end
}

// Put draws plain text from column x of row y, and returns the column after it.
func (c Canvas) Put(x, y int, style Style, text string) int {
	end, _ := c.put(x, y, style, text)
	return end
}

func (c Canvas) put(x, y int, style Style, text string) (end int, whole bool) {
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
func (c Canvas) Box(style Style, border lipgloss.Border) Canvas {
	width, bottom := max(0, c.Width()-2), c.Height()-1
	c.Sub(0, 0, 1, bottom).Fill(style, border.Left)
	c.Sub(width+1, 0, 1, bottom).Fill(style, border.Right)
	c.Put(0, 0, style, border.TopLeft+strings.Repeat(border.Top, width)+border.TopRight)
	c.Put(0, bottom, style, border.BottomLeft+strings.Repeat(border.Bottom, width)+border.BottomRight)
	return c.Sub(1, 1, width, bottom-1)
}
