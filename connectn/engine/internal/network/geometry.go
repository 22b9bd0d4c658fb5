package network

import (
	"math/bits"
	"sync"

	"dropline/connectn/board"
)

// The boards that the network knows. The largest just fits in a word.
const (
	minRows, maxRows = 6, 7
	minCols, maxCols = 7, 9
	groupLength      = 4
)

// Knows reports whether the network can evaluate boards of a shape.
func Knows(s board.Shape) bool {
	return s.N == groupLength && minRows <= s.Rows && s.Rows <= maxRows && minCols <= s.Cols && s.Cols <= maxCols
}

// shapeNumber numbers the shapes that the network knows, from 0.
func shapeNumber(s board.Shape) int {
	return int(index(s.Rows-minRows).by(s.Cols-minCols, maxCols-minCols+1))
}

// geometry is what a shape fixes. A set of cells has a bit for each, counting up
// each column in turn.
//
// Rows count from the top, which is what decides whom a threat favours. Left and
// right are seen only as outwards and inwards, so a mirror image looks the same.
type geometry struct {
	board.Shape
	slopes [3]slope // across, rising and falling; the run on a column stands for its own windows
}

// slope holds the windows that run one way, each known by its leftmost cell.
type slope struct {
	stride  uint   // from the bit of one cell of a window to that of the next
	starts  uint64 // the cells that have a window
	windows [64]window
}

// window is the cells of a possible group.
type window struct {
	col uint16

	// gaps has what each cell, if it is empty, shows its column. It is indexed by the
	// cells that hold pieces, and is for the closer's; the other player's are fillings on.
	gaps [1 << groupLength][groupLength]feature
}

var geometries = func() (all [shapes]func() *geometry) {
	for rows := minRows; rows <= maxRows; rows++ {
		for cols := minCols; cols <= maxCols; cols++ {
			shape := board.Shape{Rows: rows, Cols: cols, N: groupLength}
			all[shapeNumber(shape)] = sync.OnceValue(func() *geometry { return newGeometry(shape) })
		}
	}
	return all
}()

func newGeometry(shape board.Shape) *geometry {
	g := &geometry{Shape: shape}
	for i, rise := range [...]int{0, 1, -1} {
		s := &g.slopes[i]
		s.stride = uint(g.Rows + rise)
		for cell := range (g.Cols - groupLength + 1) * g.Rows {
			row, col := cell%g.Rows, cell/g.Rows
			if last := row + (groupLength-1)*rise; 0 <= last && last < g.Rows {
				s.starts |= 1 << cell
				s.windows[cell] = g.window(g.Rows-1-max(row, last), col, rise)
			}
		}
	}
	return g
}

// window describes the one whose highest cell has so many rows above it.
func (g *geometry) window(above, col, rise int) window {
	w := window{col: uint16(col)}
	for filled := range uint8(len(w.gaps)) {
		for gap := range groupLength {
			if filled == 0 || filled>>gap&1 != 0 {
				continue
			}
			left, right, margin := col+gap, g.Cols-1-col-gap, g.margin(col+gap)
			plain := gapFeature(above, rise, margin, gap, filled)
			mirrored := gapFeature(above, -rise, margin, groupLength-1-gap, bits.Reverse8(filled)>>(8-groupLength))
			w.gaps[filled][gap] = plain
			if right < left || right == left && mirrored < plain {
				w.gaps[filled][gap] = mirrored
			}
		}
	}
	return w
}

// gapFeature is for a window whose cells are counted inwards.
func gapFeature(above, rise, margin, gap int, filled uint8) feature {
	track := above
	if rise != 0 {
		track += maxRows + diagonals*max(rise, 0)
	}
	stand := [margins]int{0, 1, 3, 6, 10}[margin] + gap
	others := filled&(1<<gap-1) | filled>>(gap+1)<<gap
	return index(track).by(stand, stands).by(0, roles).by(int(others)-1, fillings).in(windowGap)
}

func (g *geometry) margin(col int) int { return min(col, g.Cols-1-col) }
