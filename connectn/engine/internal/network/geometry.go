package network

import (
	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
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

// Closer returns the side that would fill the last cell. That, and not who began,
// decides whom the threats on each row favour.
func Closer(s board.Shape) field.Side { return field.Side((s.Cells() - 1) & 1) }

// site is where a cell is, or the lowest and outermost cells of a window.
type site struct {
	place  int // the row, told apart by the height of the board
	margin int
}

// window is the cells of a possible group.
type window struct {
	cells uint64
	slope int
	site
}

// geometry is what a shape fixes. A set of cells has a bit for each, counting up
// each column in turn.
type geometry struct {
	shape   board.Shape
	windows []window
	sites   [64]site
	odd     uint64 // the cells with an odd number of rows above them
}

func newGeometry(s board.Shape) geometry {
	g := geometry{shape: s}
	for col := range s.Cols {
		for row := range s.Rows {
			cell := col*s.Rows + row
			g.sites[cell] = site{(s.Rows-minRows)*maxRows + row, min(col, s.Cols-1-col)}
			g.odd |= uint64((s.Rows-1-row)&1) << cell
		}
	}
	for direction, step := range [...]board.Cell{{Row: 1}, {Col: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
		for first := range s.Cells() {
			lastRow, lastCol := first%s.Rows+(s.N-1)*step.Row, first/s.Rows+(s.N-1)*step.Col
			if lastRow >= s.Rows || lastCol < 0 || lastCol >= s.Cols {
				continue
			}
			w := window{slope: min(direction, slopes-1), site: g.sites[first]}
			w.margin = min(w.margin, lastCol, s.Cols-1-lastCol)
			for i := range s.N {
				w.cells |= 1 << (first + i*(step.Col*s.Rows+step.Row))
			}
			g.windows = append(g.windows, w)
		}
	}
	return g
}
