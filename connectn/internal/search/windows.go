package search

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
	mostWindows   int       // through any one cell; Drop, Undo and Appeal take time in proportion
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

// state is all that matters about a window's contents, as an index into the
// tables of transitions.
type state int32

// dead is the state of a window that holds pieces of both sides.
const dead state = 0

// maxDetailed is the largest N whose states tell apart where a window lies and
// on which rows its gaps are. Such states grow in number as N squared.
const maxDetailed = 10

// pattern is a state spelt out. An empty window counts as side 0's.
type pattern struct {
	lie     lie
	owner   Side
	gaps    int
	oddGaps int
}

// step is what one more piece does to a window.
type step struct {
	next   state
	gain   int16 // the change in its worth to the closer
	appeal int16
	blocks uint8 // 1 if the opponent could have completed it until now
	threat uint8 // 1 if it now lacks a single piece
}

// transitions tabulates the steps, so that a move needs no branch per window.
type transitions struct {
	length   int
	detailed bool
	worth    []int16      // to the closer, by state
	steps    [2][2][]step // by the piece's side and parity, then state
}

func newTransitions(length int, closer Side) transitions {
	m := transitions{length: length, detailed: length <= maxDetailed}
	count := m.state(pattern{lies - 1, 1, length, length}) + 1
	m.worth = make([]int16, count)
	for p := range m.patterns {
		m.worth[m.state(p)] = p.worth(length, closer, m.detailed)
	}
	for side := range Side(2) {
		for parity := range 2 {
			m.steps[side][parity] = make([]step, count)
			for p := range m.patterns {
				m.steps[side][parity][m.state(p)] = m.step(p, side, parity, closer)
			}
		}
	}
	return m
}

func (m *transitions) state(p pattern) state {
	if p.gaps == 0 {
		return dead
	}
	index := 2*p.gaps + int(p.owner)
	if m.detailed {
		index = (index*(m.length+1)+p.oddGaps)*int(lies) + int(p.lie)
	}
	return state(index)
}

func (m *transitions) patterns(yield func(pattern) bool) {
	for gaps := 1; gaps <= m.length; gaps++ {
		variants := 2
		if m.detailed {
			variants *= int(lies) * (gaps + 1)
		}
		for i := range variants {
			if !yield(pattern{lie(i/2) % lies, Side(i % 2), gaps, i / 2 / int(lies)}) {
				return
			}
		}
	}
}

func (m *transitions) step(p pattern, side Side, parity int, closer Side) step {
	var s step
	empty := p.gaps == m.length
	if empty || p.owner != side {
		s.blocks = 1
	}
	if empty || p.owner == side {
		s.next = m.state(pattern{p.lie, side, p.gaps - 1, max(0, p.oddGaps-parity)})
		if p.gaps == 2 {
			s.threat = 1
		}
	}
	s.gain = m.worth[s.next] - m.worth[m.state(p)]
	s.appeal = s.gain
	if side != closer {
		s.appeal = -s.gain
	}
	if s.threat != 0 {
		s.appeal += weights.threat[roleOf(side, closer)][max(0, min(1, p.oddGaps-parity))][uncovered]
	}
	return s
}
