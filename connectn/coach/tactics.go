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

// unstoppable returns the threats that the side to move cannot block: two or more that can be
// played, or one and the one on top of it.
func unstoppable(b *board.Board) []board.Cell {
	threats := landings(b, b.Wins(b.Turn().Opponent()))
	if len(threats) == 1 {
		return append(threats, threats[0].Above())
	}
	return threats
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
	for col := range b.Shape().Cols {
		blocksAll := len(against) == 0 || canBlock(against, col)
		if b.CanDrop(col) && blocksAll && !b.Threat(b.Landing(col).Above(), other) {
			return true
		}
	}
	return false
}

// groupsThrough returns the first few threats of side's, and the pieces that make them, each once.
func groupsThrough(b *board.Board, side board.Piece, threats ...board.Cell) (cells []board.Cell) {
	for _, threat := range threats[:min(len(threats), longestList)] {
		fresh := slices.DeleteFunc(b.Connected(threat, side), func(c board.Cell) bool { return slices.Contains(cells, c) })
		cells = append(cells, fresh...)
	}
	return cells
}

// groupAt returns one group that side would complete with a piece in a cell, which is a
// threat of theirs.
func groupAt(b *board.Board, threat board.Cell, side board.Piece) []board.Cell {
	// Connected gives the pieces of one direction after another.
	pieces := b.Connected(threat, side)[1:]
	line := []board.Cell{threat}
	for _, c := range pieces {
		if inLine := (c.Row-threat.Row)*(pieces[0].Col-threat.Col) == (c.Col-threat.Col)*(pieces[0].Row-threat.Row); inLine {
			line = append(line, c)
		}
	}
	slices.SortFunc(line, leftToRight)
	// Fewer than N pieces lie on either side of the threat, so any N in a row include it.
	return line[:b.Shape().N]
}
