package board

// Cell is a place on the board.
type Cell struct {
	Row, Col int
}

// directions holds one step along each way that a group can run.
var directions = [...]Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// WouldWin reports whether piece, dropped in col, would make N in a row. It
// does not matter whose turn it is. A full column wins nothing.
func (b *Board) WouldWin(col int, piece Piece) bool {
	landing := Cell{b.heights[col], col}
	if landing.Row == b.shape.Rows {
		return false
	}
	for _, step := range directions {
		if behind, ahead := b.reach(landing, step, piece); behind+1+ahead >= b.shape.N {
			return true
		}
	}
	return false
}

// WinningCells returns the cells of every winning group that the last move made,
// each once, or nil if nobody has won.
func (b *Board) WinningCells() []Cell {
	if b.winner == Empty {
		return nil
	}
	col := b.moves[len(b.moves)-1]
	last := Cell{b.heights[col] - 1, col}
	cells := []Cell{last}
	for _, step := range directions {
		behind, ahead := b.reach(last, step, b.winner)
		if behind+1+ahead < b.shape.N {
			continue
		}
		for i := -behind; i <= ahead; i++ {
			if i != 0 {
				cells = append(cells, Cell{last.Row + i*step.Row, last.Col + i*step.Col})
			}
		}
	}
	return cells
}

// reach counts the unbroken run of piece on each side of from. Play stops at
// the first run of N, so neither side is longer than N-1.
func (b *Board) reach(from, step Cell, piece Piece) (behind, ahead int) {
	return b.run(from, Cell{-step.Row, -step.Col}, piece), b.run(from, step, piece)
}

func (b *Board) run(from, step Cell, piece Piece) int {
	length := 0
	row, col := from.Row+step.Row, from.Col+step.Col
	for row >= 0 && row < b.shape.Rows && col >= 0 && col < b.shape.Cols && b.At(row, col) == piece {
		length++
		row, col = row+step.Row, col+step.Col
	}
	return length
}
