package board

import (
	"iter"
	"slices"
)

// Cell is a place on the board.
type Cell struct {
	Row, Col int
}

// Above returns the cell on top of c, which may be off the board.
func (c Cell) Above() Cell { return Cell{c.Row + 1, c.Col} }

// along returns the cell that lies so many steps from c.
func (c Cell) along(step Cell, steps int) Cell {
	return Cell{c.Row + steps*step.Row, c.Col + steps*step.Col}
}

// directions holds one step along each way that a group can run.
var directions = [...]Cell{{0, 1}, {1, 0}, {1, 1}, {-1, 1}}

// Contains reports whether a cell is on a board of this shape.
func (s Shape) Contains(c Cell) bool {
	return c.Row >= 0 && c.Row < s.Rows && c.Col >= 0 && c.Col < s.Cols
}

// Groups yields every N cells that can win, each from left to right or else upwards.
func (s Shape) Groups() iter.Seq[[]Cell] {
	return func(yield func([]Cell) bool) {
		for i := range s.Cells() {
			first := Cell{i / s.Cols, i % s.Cols}
			for _, step := range directions {
				if !s.Contains(first.along(step, s.N-1)) {
					continue
				}
				if !yield(s.groupFrom(first, step)) {
					return
				}
			}
		}
	}
}

func (s Shape) groupFrom(first, step Cell) []Cell {
	group := make([]Cell, s.N)
	for i := range group {
		group[i] = first.along(step, i)
	}
	return group
}

// GroupsThrough returns the groups in which a cell lies.
func (s Shape) GroupsThrough(c Cell) [][]Cell {
	return slices.DeleteFunc(slices.Collect(s.Groups()), func(group []Cell) bool { return !slices.Contains(group, c) })
}

// Landing returns where a piece dropped in col lands: off the board if it is full.
func (b *Board) Landing(col int) Cell { return Cell{b.heights[col], col} }

// Threat reports whether c is an empty cell in which piece would make N in a row.
// The cell need not be playable yet, nor on the board.
func (b *Board) Threat(c Cell, piece Piece) bool {
	if !b.shape.Contains(c) || c.Row < b.heights[c.Col] {
		return false
	}
	for _, step := range directions {
		if behind, ahead := b.reach(c, step, piece); behind+1+ahead >= b.shape.N {
			return true
		}
	}
	return false
}

// Threats returns all of a piece's threats, the lowest first.
func (b *Board) Threats(piece Piece) (threats []Cell) {
	// Each touches a piece, so none is higher than a pile of all of them.
	for i := range min(b.shape.Rows, b.Played()+1) * b.shape.Cols {
		if c := (Cell{i / b.shape.Cols, i % b.shape.Cols}); b.Threat(c, piece) {
			threats = append(threats, c)
		}
	}
	return threats
}

// GroupAt returns one group that piece would complete in c, or nil.
func (b *Board) GroupAt(c Cell, piece Piece) []Cell {
	for _, step := range directions {
		if behind, ahead := b.reach(c, step, piece); behind+1+ahead >= b.shape.N {
			return b.shape.groupFrom(c.along(step, -behind), step)
		}
	}
	return nil
}

// WouldWin reports whether piece, dropped in col, would make N in a row. It
// does not matter whose turn it is. A full column wins nothing.
func (b *Board) WouldWin(col int, piece Piece) bool { return b.Threat(b.Landing(col), piece) }

// Wins returns the columns in which piece would win at once, from left to right.
func (b *Board) Wins(piece Piece) []int {
	return b.ColumnsWhere(func(col int) bool { return b.WouldWin(col, piece) })
}

// ColumnsWhere returns the columns that have room and pass a test, from left to right.
func (b *Board) ColumnsWhere(pass func(col int) bool) (cols []int) {
	for col, height := range b.heights {
		if height < b.shape.Rows && pass(col) {
			cols = append(cols, col)
		}
	}
	return cols
}

// Legal returns the legal moves, from left to right.
func (b *Board) Legal() []int { return b.ColumnsWhere(b.CanDrop) }

// Connected returns c, and then the pieces with which a piece in c makes N in a row.
func (b *Board) Connected(c Cell, piece Piece) []Cell {
	cells := []Cell{c}
	for _, step := range directions {
		behind, ahead := b.reach(c, step, piece)
		if behind+1+ahead < b.shape.N {
			continue
		}
		for i := -behind; i <= ahead; i++ {
			if i != 0 {
				cells = append(cells, c.along(step, i))
			}
		}
	}
	return cells
}

// WinningCells returns the cells of every winning group that the last move made,
// each once, or nil if nobody has won.
func (b *Board) WinningCells() []Cell {
	if b.winner == Empty {
		return nil
	}
	col := b.moves[len(b.moves)-1]
	return b.Connected(Cell{b.heights[col] - 1, col}, b.winner)
}

// reach counts the unbroken run of piece on each side of from. Play stops at
// the first run of N, so neither side is longer than N-1.
func (b *Board) reach(from, step Cell, piece Piece) (behind, ahead int) {
	return b.run(from, Cell{-step.Row, -step.Col}, piece), b.run(from, step, piece)
}

func (b *Board) run(from, step Cell, piece Piece) int {
	length := 0
	for c := from.along(step, 1); b.shape.Contains(c) && b.At(c.Row, c.Col) == piece; c = c.along(step, 1) {
		length++
	}
	return length
}
