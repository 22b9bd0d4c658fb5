package coach

import (
	"slices"

	"dropline/connectn/board"
)

// anyColumn leaves a first move free.
const anyColumn = -1

// findRun returns the shortest run of the side to move, which has no win in one, or nil. A run
// is both sides' moves up to a win, of which each of the winner's makes a threat that must be
// blocked. It begins in column first, or in anyColumn.
func findRun(b *board.Board, first int) (run []int) {
	const work = 1 << 18 // columns looked at, which is some 10 ms
	s := runSearch{b: b.Clone(), side: b.Turn(), work: work, cutShort: true}
	against := b.Wins(b.Turn().Opponent())
	for depth := 1; run == nil && s.cutShort && s.work > 0; depth++ {
		s.cutShort = false
		run = s.extend(depth, first, against)
	}
	return run
}

type runSearch struct {
	b        *board.Board
	side     board.Piece
	work     int
	cutShort bool // by the depth
}

// extend looks for a run of at most depth threats, while the opponent could win in the
// columns against.
func (s *runSearch) extend(depth, first int, against []int) []int {
	switch {
	case len(against) > 0:
		if !canBlock(against, first) {
			return nil
		}
		return s.threaten(depth, against[0])
	case first != anyColumn:
		return s.threaten(depth, first)
	}
	for col := 0; col < s.b.Shape().Cols && s.work > 0; col++ {
		if line := s.threaten(depth, col); line != nil {
			return line
		}
	}
	return nil
}

// canBlock reports whether a move in col, or in anyColumn, takes the only one of some wins.
func canBlock(wins []int, col int) bool {
	return len(wins) == 1 && (col == anyColumn || col == wins[0])
}

// threaten looks for a run that begins in col.
func (s *runSearch) threaten(depth, col int) []int {
	if s.b.Threat(s.b.Landing(col).Above(), s.side.Opponent()) || s.b.Drop(col) != nil {
		return nil
	}
	defer s.b.Undo()
	wins := s.winsNear(col, s.side)
	switch {
	case len(wins) == 0:
		return nil
	case len(wins) > 1:
		return []int{col, wins[0], wins[1]}
	case s.b.Threat(s.b.Landing(wins[0]).Above(), s.side):
		return []int{col, wins[0], wins[0]}
	case depth == 1:
		s.cutShort = true
		return nil
	}
	block := wins[0]
	_ = s.b.Drop(block) // A column with a win in it is open.
	defer s.b.Undo()
	if rest := s.extend(depth-1, anyColumn, s.winsNear(block, s.side.Opponent())); rest != nil {
		return append([]int{col, block}, rest...)
	}
	return nil
}

// winsNear returns the wins in one that a piece in col can have given to side.
func (s *runSearch) winsNear(col int, side board.Piece) (wins []int) {
	shape := s.b.Shape()
	for near := max(0, col-shape.N+1); near < min(shape.Cols, col+shape.N); near++ {
		s.work--
		if s.b.WouldWin(near, side) {
			wins = append(wins, near)
		}
	}
	return wins
}

// liveThreats returns the columns in which a side could win at once. Two are all that matter.
func liveThreats(b *board.Board, side board.Piece) []int {
	wins := b.Wins(side)
	return wins[:min(len(wins), 2)]
}

// punishment returns the cell in which the opponent wins at once after a move, if any. A
// threat that the move left open comes before one that it opened.
func punishment(b *board.Board, col int) (_ board.Cell, ok bool) {
	next := b.After(col)
	wins := next.Wins(next.Turn())
	if len(wins) == 0 || next.Over() {
		return board.Cell{}, false
	}
	leftOpen := slices.IndexFunc(wins, func(win int) bool { return win != col })
	return next.Landing(wins[max(leftOpen, 0)]), true
}

// hasSafeMove reports whether some move leaves the opponent no win in one.
func hasSafeMove(b *board.Board) bool {
	other := b.Turn().Opponent()
	against := b.Wins(other)
	return slices.ContainsFunc(b.Legal(), func(col int) bool {
		blocksAll := len(against) == 0 || canBlock(against, col)
		return blocksAll && !b.Threat(b.Landing(col).Above(), other)
	})
}

// threatCells returns a side's live threats, any that lie on top of them, and their pieces.
func threatCells(b *board.Board, side board.Piece) (cells []board.Cell) {
	for _, col := range liveThreats(b, side) {
		for c := b.Landing(col); b.Threat(c, side); c = c.Above() {
			cells = append(cells, b.Connected(c, side)...)
		}
	}
	return cells
}

// finalGroup returns a group that the last move of a line from b completes.
func finalGroup(b *board.Board, line []int) []board.Cell {
	last := len(line) - 1
	end := b.After(line[:last]...)
	return end.GroupAt(end.Landing(line[last]), end.Turn())
}
