package wide

import "dropline/connectn/board"

// Besides a column, a threat is one of these.
const (
	noThreat     = -1
	doubleThreat = -2
)

// slopes holds the rise per column of the groups that are not vertical.
var slopes = [...]int{0, 1, -1}

// position is a board with what the search keeps up to date about it.
type position struct {
	*board.Board
	shape board.Shape
	hash  uint64
	// The sum of the open columns is the last one, when only one is left.
	openCols, openSum int64
}

func newPosition(b *board.Board) position {
	p := position{Board: b.Clone(), shape: b.Shape()}
	for col := range p.shape.Cols {
		for row := range b.Height(col) {
			p.hash ^= p.pieceHash(row, col)
		}
		p.countIfOpen(col, 1)
	}
	return p
}

// play drops a piece in an open column.
func (p *position) play(col int) {
	p.countIfOpen(col, -1)
	_ = p.Drop(col) // The search plays no illegal move.
	p.hash ^= p.pieceHash(p.Height(col)-1, col)
	p.countIfOpen(col, 1)
}

// rewind takes back moves until so many are left.
func (p *position) rewind(played int) {
	for p.Played() > played {
		col := p.Move(p.Played() - 1)
		p.countIfOpen(col, -1)
		p.hash ^= p.pieceHash(p.Height(col)-1, col)
		p.Undo()
		p.countIfOpen(col, 1)
	}
}

func (p *position) countIfOpen(col int, times int64) {
	if p.Height(col) < p.shape.Rows {
		p.openCols += times
		p.openSum += times * int64(col)
	}
}

func (p *position) pieceHash(row, col int) uint64 {
	return scramble(uint64(row*p.shape.Cols+col)<<2 | uint64(p.At(row, col)))
}

// scramble is the output function of the SplitMix64 generator.
func scramble(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// run counts the pieces in a run next to a cell, going one way.
func (p *position) run(row, col, rise, side int, piece board.Piece) int {
	for length := 0; ; length++ {
		row, col = row+rise, col+side
		if row < 0 || row >= p.shape.Rows || col < 0 || col >= p.shape.Cols || p.At(row, col) != piece {
			return length
		}
	}
}

// withThreat adds col to a threat, if the player who moved last would win there.
func (p *position) withThreat(threat, col int) int {
	switch {
	case col == threat || !p.CanDrop(col) || !p.WouldWin(col, p.Turn().Opponent()):
		return threat
	case threat == noThreat:
		return col
	default:
		return doubleThreat
	}
}

// threatAfter returns where the move just played in col threatens to win, given
// that its player had no such threat before. A new one can only be above the
// piece or at the end of a run through it, so the width of the board is no matter.
func (p *position) threatAfter(col int) int {
	row, mover := p.Height(col)-1, p.Turn().Opponent()
	threat := p.withThreat(noThreat, col)
	for _, slope := range slopes {
		for _, side := range [...]int{-1, 1} {
			distance := side * (1 + p.run(row, col, side*slope, side, mover))
			if end := col + distance; p.CanDrop(end) && p.Height(end) == row+distance*slope {
				threat = p.withThreat(threat, end)
			}
		}
	}
	return threat
}
