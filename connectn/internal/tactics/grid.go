// Package tactics finds threats on a ConnectN board, and the ways in which they
// win. It states only what it has checked on the board.
//
// A threat is an empty cell that would complete a group. It is live if a piece
// dropped now would land on it.
package tactics

import (
	"cmp"
	"slices"

	"dropline/connectn/board"
)

// steps holds both ways along each direction that a group can run.
var steps = [...][2]board.Cell{
	{{Col: -1}, {Col: 1}},
	{{Row: -1}, {Row: 1}},
	{{Row: -1, Col: -1}, {Row: 1, Col: 1}},
	{{Row: 1, Col: -1}, {Row: -1, Col: 1}},
}

// Grid is a position in which either side may move, so that it can answer "what
// if the other side were to play?". Every method but Drop leaves it as it was.
type Grid struct {
	shape   board.Shape
	cells   []board.Piece
	heights []int
	work    int // cells looked at
}

// NewGrid returns a copy of the pieces of b.
func NewGrid(b *board.Board) *Grid {
	shape := b.Shape()
	g := &Grid{shape: shape, cells: make([]board.Piece, shape.Cells()), heights: make([]int, shape.Cols)}
	for i := range b.Played() {
		col := b.Move(i)
		g.Drop(col, b.At(g.heights[col], col))
	}
	return g
}

// Above returns the cell on top of c, which may be off the board.
func Above(c board.Cell) board.Cell { return board.Cell{Row: c.Row + 1, Col: c.Col} }

// Next returns a copy of b after a legal move.
func Next(b *board.Board, col int) *board.Board {
	next := b.Clone()
	_ = next.Drop(col)
	return next
}

// Landing returns where a piece dropped in col lands: off the board if it is full.
func (g *Grid) Landing(col int) board.Cell { return board.Cell{Row: g.heights[col], Col: col} }

// Drop puts a piece in col, which must be open.
func (g *Grid) Drop(col int, side board.Piece) {
	g.cells[g.heights[col]*g.shape.Cols+col] = side
	g.heights[col]++
}

// After returns a copy of g with one more piece.
func (g *Grid) After(col int, side board.Piece) *Grid {
	after := &Grid{shape: g.shape, cells: slices.Clone(g.cells), heights: slices.Clone(g.heights)}
	after.Drop(col, side)
	return after
}

func (g *Grid) lift(col int) {
	g.heights[col]--
	g.cells[g.heights[col]*g.shape.Cols+col] = board.Empty
}

func (g *Grid) open(col int) bool {
	return col >= 0 && col < g.shape.Cols && g.heights[col] < g.shape.Rows
}

// holds reports whether c is on the board and has piece in it.
func (g *Grid) holds(c board.Cell, piece board.Piece) bool {
	g.work++
	return c.Row >= 0 && c.Row < g.shape.Rows && c.Col >= 0 && c.Col < g.shape.Cols &&
		g.cells[c.Row*g.shape.Cols+c.Col] == piece
}

// beyond walks from c over side's pieces, and returns their number and the cell
// that stopped it.
func (g *Grid) beyond(c, step board.Cell, side board.Piece) (pieces int, stop board.Cell) {
	for ; ; pieces++ {
		c = (board.Cell{Row: c.Row + step.Row, Col: c.Col + step.Col})
		if !g.holds(c, side) {
			return pieces, c
		}
	}
}

func (g *Grid) completes(c board.Cell, ways [2]board.Cell, side board.Piece) bool {
	behind, _ := g.beyond(c, ways[0], side)
	ahead, _ := g.beyond(c, ways[1], side)
	return behind+1+ahead >= g.shape.N
}

// Threat reports whether c is a threat of side's.
func (g *Grid) Threat(c board.Cell, side board.Piece) bool {
	if !g.holds(c, board.Empty) {
		return false
	}
	for _, ways := range steps {
		if g.completes(c, ways, side) {
			return true
		}
	}
	return false
}

// Opens reports whether a piece in col would land just below a threat of side's.
func (g *Grid) Opens(col int, side board.Piece) bool { return g.Threat(Above(g.Landing(col)), side) }

// Pieces returns the pieces that make the cells threats of side's, each once.
func (g *Grid) Pieces(side board.Piece, threats ...board.Cell) (pieces []board.Cell) {
	for _, threat := range threats {
		for _, ways := range steps {
			if !g.completes(threat, ways, side) {
				continue
			}
			for _, step := range ways {
				length, _ := g.beyond(threat, step, side)
				for i := 1; i <= length; i++ {
					pieces = append(pieces, board.Cell{Row: threat.Row + i*step.Row, Col: threat.Col + i*step.Col})
				}
			}
		}
	}
	return ordered(pieces)
}

// Live returns side's live threats, from left to right.
func (g *Grid) Live(side board.Piece) (threats []board.Cell) {
	for col := range g.shape.Cols {
		if c := g.Landing(col); g.Threat(c, side) {
			threats = append(threats, c)
		}
	}
	return threats
}

// Threats returns the number of side's threats, live or not.
func (g *Grid) Threats(side board.Piece) (count int) {
	for col, height := range g.heights {
		for row := height; row < g.shape.Rows; row++ {
			if g.Threat(board.Cell{Row: row, Col: col}, side) {
				count++
			}
		}
	}
	return count
}

// liveAfter returns what Live would for a side that had no live threat before it
// dropped in col. It looks only next to the pieces that this one touches.
func (g *Grid) liveAfter(col int, side board.Piece) (threats []board.Cell) {
	dropped := board.Cell{Row: g.heights[col] - 1, Col: col}
	for _, ways := range steps {
		for _, step := range ways {
			if _, c := g.beyond(dropped, step, side); g.open(c.Col) && c == g.Landing(c.Col) && g.Threat(c, side) {
				threats = append(threats, c)
			}
		}
	}
	return ordered(threats)
}

// Safe returns a column after which side's opponent has no win in one, if there
// is any. A column that wins for side is safe.
func (g *Grid) Safe(side board.Piece) (col int, ok bool) {
	if wins := g.Live(side); len(wins) > 0 {
		return wins[0].Col, true
	}
	switch threats := g.Live(side.Opponent()); {
	case len(threats) > 1:
		return 0, false
	case len(threats) == 1:
		return threats[0].Col, !g.Opens(threats[0].Col, side.Opponent())
	}
	for col := range g.shape.Cols {
		if g.open(col) && !g.Opens(col, side.Opponent()) {
			return col, true
		}
	}
	return 0, false
}

// ordered sorts cells from left to right and then upwards, without repeats.
func ordered(cells []board.Cell) []board.Cell {
	slices.SortFunc(cells, func(a, b board.Cell) int { return cmp.Or(a.Col-b.Col, a.Row-b.Row) })
	return slices.Compact(cells)
}
