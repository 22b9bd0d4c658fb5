package draw

import (
	"math"
	"strings"
)

// Meter returns a bar of a width, filled to a share from 0 to 1.
func Meter(share float64, width int) string {
	width = max(0, width)
	filled := int(math.Round(min(max(share, 0), 1) * float64(width)))
	return Accent.Render(strings.Repeat("━", filled)) + Faint.Render(strings.Repeat("·", width-filled))
}

// pen is a way to draw a line in dots that are smaller than a cell.
type pen struct {
	across, down int // dots in a cell
	// glyph shows a cell whose dot x, y is set if bit y*across+x is.
	glyph func(dots uint8) string
}

var (
	braille = pen{2, 4, func(dots uint8) string {
		pattern := '\u2800'
		for dot, bit := range [8]rune{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80} {
			pattern |= bit * rune(dots>>dot&1)
		}
		return string(pattern)
	}}
	ascii = pen{1, 3, func(dots uint8) string { return ` '-'_:.|`[dots : dots+1] }}
)

// Chart draws values from left to right across c, whose bottom stands for low and
// whose top for high. A lone value is a level line.
func Chart(c Canvas, style Style, values []float64, low, high float64) {
	pen := braille
	if c.Terminal().ASCII {
		pen = ascii
	}
	width, height := c.Width()*pen.across, c.Height()*pen.down
	if len(values) == 0 || width == 0 || height == 0 || high <= low {
		return
	}
	rowAt := func(x int) int {
		share := (high - valueAt(values, x, width)) / (high - low)
		return int(math.Round(min(max(share, 0), 1) * float64(height-1)))
	}
	cells := make([]uint8, c.Width()*c.Height())
	for x := range width {
		// Each column of dots reaches halfway to its neighbours, so the line has no gaps.
		here := rowAt(x)
		left, right := here+(rowAt(max(0, x-1))-here)/2, here+(rowAt(min(width-1, x+1))-here)/2
		for y := min(left, here, right); y <= max(left, here, right); y++ {
			cells[y/pen.down*c.Width()+x/pen.across] |= 1 << (y%pen.down*pen.across + x%pen.across)
		}
	}
	for i, dots := range cells {
		if dots != 0 {
			c.Put(i%c.Width(), i/c.Width(), style, pen.glyph(dots))
		}
	}
}

// valueAt returns the series at one of width evenly spaced places, of which the
// first and the last are its ends.
func valueAt(values []float64, x, width int) float64 {
	place := float64(x) * float64(len(values)-1) / float64(max(1, width-1))
	before, part := math.Modf(place)
	i := int(before)
	return values[i]*(1-part) + values[min(i+1, len(values)-1)]*part
}
