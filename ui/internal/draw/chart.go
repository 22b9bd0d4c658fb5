package draw

import (
	"math"
)

// brailleDots holds the bit of each dot of a braille cell, by row and column.
var brailleDots = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// Chart draws values from left to right across c, whose bottom stands for low and
// whose top for high. A lone value is a level line.
func Chart(c Canvas, style Style, values []float64, low, high float64) {
	const down, across = len(brailleDots), len(brailleDots[0])
	width, height := c.Width()*across, c.Height()*down
	if len(values) == 0 || width == 0 || height == 0 || high <= low {
		return
	}
	rowAt := func(x int) int {
		share := (high - valueAt(values, x, width)) / (high - low)
		return int(math.Round(min(max(share, 0), 1) * float64(height-1)))
	}
	cells := make([]rune, c.Width()*c.Height())
	for x := range width {
		// Each column of dots reaches halfway to its neighbours, so the line has no gaps.
		here := rowAt(x)
		left, right := here+(rowAt(max(0, x-1))-here)/2, here+(rowAt(min(width-1, x+1))-here)/2
		for y := min(left, here, right); y <= max(left, here, right); y++ {
			i, glyph := y/down*c.Width()+x/across, "*"
			cells[i] |= brailleDots[y%down][x%across]
			if !c.Terminal().ASCII {
				glyph = string('\u2800' + cells[i])
			}
			c.Put(x/across, y/down, style, glyph)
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
