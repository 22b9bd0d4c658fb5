package field

import (
	"math/bits"

	"dropline/connectn/board"
)

// direction is a way that a window can run from its first cell.
type direction int32

const (
	up direction = iota
	across
	rising
	falling
	directions
)

var strides = [directions]board.Cell{up: {Row: 1}, across: {Col: 1}, rising: {Row: 1, Col: 1}, falling: {Row: -1, Col: 1}}

// window names N cells in a line: directions times the first cell, plus the
// direction. Names whose cells would leave the board are never used.
type window int32

// The lists of windows through recently used cells are kept, within these limits.
const (
	maxListings = 1 << 12
	maxListed   = 1 << 18

	// listingStride sets the columns apart in the cache, so that nearby cells do not collide.
	listingStride = 33
)

// listing is the windows through one cell.
type listing struct {
	cell    int
	windows []window
}

// grid is the geometry of a board. Cells are numbered up each column in turn.
type grid struct {
	rows, cols, n int
	mostWindows   int       // through any one cell
	listings      []listing // a cache, of a power of two entries
}

func newGrid(shape board.Shape) grid {
	// All lengths that do not fit are alike, and the least of them cannot overflow.
	g := grid{rows: shape.Rows, cols: shape.Cols, n: min(shape.N, max(shape.Rows, shape.Cols)+1)}
	tall, wide := max(0, min(g.n, g.rows-g.n+1)), max(0, min(g.n, g.cols-g.n+1))
	g.mostWindows = tall + wide
	if tall > 0 && wide > 0 {
		g.mostWindows += 2 * min(tall, wide)
	}
	count := min(maxListings, listingStride*g.cols, 1+maxListed/(g.mostWindows+1))
	g.listings = make([]listing, 1<<bits.Len(uint(count-1)))
	memory := make([]window, len(g.listings)*g.mostWindows)
	for i := range g.listings {
		g.listings[i] = listing{cell: -1, windows: memory[i*g.mostWindows:][:0]}
	}
	return g
}

func (g *grid) cell(row, col int) int { return col*g.rows + row }

// parity is 1 for a row with an odd number of rows above it, and otherwise 0. If
// all other columns fill up first, the even cells fall to the closer.
func (g *grid) parity(row int) int { return (g.rows - 1 - row) & 1 }

func (g *grid) window(row, col int, dir direction) window {
	return window(g.cell(row, col))*window(directions) + window(dir)
}

// fits reports whether a window that starts at a cell lies wholly on the board.
func (g *grid) fits(row, col int, dir direction) bool {
	lastRow, lastCol := row+(g.n-1)*strides[dir].Row, col+(g.n-1)*strides[dir].Col
	return min(row, lastRow, col) >= 0 && max(row, lastRow) < g.rows && lastCol < g.cols
}

// through returns the windows that hold a cell, valid until the next call.
func (g *grid) through(row, col int) []window {
	l := &g.listings[(col*listingStride+row)&(len(g.listings)-1)]
	if cell := g.cell(row, col); l.cell != cell {
		l.cell, l.windows = cell, g.appendWindows(l.windows[:0], row, col)
	}
	return l.windows
}

func (g *grid) appendWindows(windows []window, row, col int) []window {
	below, above, left, right := row, g.rows-1-row, col, g.cols-1-col
	room := [directions]struct{ behind, ahead int }{
		up:      {below, above},
		across:  {left, right},
		rising:  {min(left, below), min(right, above)},
		falling: {min(left, above), min(right, below)},
	}
	for dir := range directions {
		stride := strides[dir]
		for back := max(0, g.n-1-room[dir].ahead); back <= min(g.n-1, room[dir].behind); back++ {
			windows = append(windows, g.window(row-back*stride.Row, col-back*stride.Col, dir))
		}
	}
	return windows
}
