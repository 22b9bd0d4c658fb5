// Package canvas is the grid of cells that every screen is drawn on. Three
// promises are kept here, once: nothing is drawn outside the window, no text
// reaches the terminal as a control sequence, and an ASCII terminal gets ASCII.
package canvas

import (
	"image"
	"strings"

	"dropline/ui/internal/draw/theme"
)

type cell struct {
	glyph string // "" is blank
	style theme.Style
	tail  bool // the right half of a wide glyph
}

type target struct {
	area  image.Rectangle
	value any
}

type window struct {
	terminal theme.Terminal
	width    int
	cells    []cell
	targets  []target
	// borders holds a panel of each size, which would cost as much as the whole
	// screen to render anew.
	borders map[image.Point]string
}

// Canvas is a rectangle of a window, with coordinates of its own. What is drawn
// outside it is dropped.
type Canvas struct {
	window *window
	area   image.Rectangle
	clip   image.Rectangle // the part of area inside every enclosing canvas
}

// New returns a blank window.
func New(width, height int, terminal theme.Terminal) Canvas {
	area := image.Rect(0, 0, width, height)
	return Canvas{&window{terminal: terminal, width: width, cells: make([]cell, width*height), borders: map[image.Point]string{}}, area, area}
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
func (c Canvas) Terminal() theme.Terminal { return c.window.terminal }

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
func (c Canvas) Fill(style theme.Style, glyph string) {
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
	for len(row) > 0 {
		style := row[0].style
		on, off := w.terminal.Codes(style)
		out.WriteString(on)
		for ; len(row) > 0 && row[0].style == style; row = row[1:] {
			if row[0].glyph == "" && !row[0].tail {
				out.WriteByte(' ')
			}
			out.WriteString(row[0].glyph)
		}
		out.WriteString(off)
	}
}
