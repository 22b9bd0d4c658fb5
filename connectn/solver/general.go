package solver

import (
	"cmp"
	"math"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/probe"
)

// cellsPerPoll paces the looks at the meter: a node walks up to about N cells.
const cellsPerPoll = 4096

// generalSearch proves bounds on the score of one position, on a board of any size,
// by alpha-beta with a null window. Every move that it tries counts as a node, so
// that a budget bounds the time whatever the width of the board.
type generalSearch struct {
	*board.Board
	shape board.Shape
	hash  uint64

	moves []ratedMove // a stack: the open moves of each node on the current line

	table *probe.Table
	meter probe.Meter
	err   error // once set, all results are void
}

func (s *generalSearch) SetPosition(b *board.Board) {
	*s = generalSearch{Board: b.Clone(), shape: b.Shape()}
	for col := range s.shape.Cols {
		for row := range b.Height(col) {
			s.hash ^= s.pieceHash(row, col)
		}
	}
}

// Probe recurses once for each choice on the way to a game with the target score, so a
// huge board is for targets near the extremes.
func (s *generalSearch) Probe(m probe.Meter, t *probe.Table, target int) (int, error) {
	s.meter = m
	s.table = t
	s.err = nil
	threat := noThreat
	for col := 0; col < s.shape.Cols && s.spend(); col++ {
		threat = s.withThreat(threat, col)
	}
	played := s.Played()
	bound, _ := s.follow(threat, target, true)
	s.rewind(played)
	s.meter.Report()
	return bound, s.err
}

// spend counts a node, and reports whether the search may go on.
func (s *generalSearch) spend() bool {
	if s.err == nil && s.meter.Due() {
		s.err = s.meter.Poll(int64(1 + cellsPerPoll/s.shape.N))
	}
	if s.err != nil {
		return false
	}
	s.meter.Nodes++
	return true
}

// follow plays the forced moves, given the opponent's threat, and leaves them on
// the board. It returns a bound for the player who was to move, if the position
// at their end is plain or if deep allows a search of it.
func (s *generalSearch) follow(threat, target int, deep bool) (bound int, decided bool) {
	sign := 1
	for threat != noThreat {
		col := threat
		loss := -probe.Win(probe.Left(s.Board) - 1)
		if threat == doubleThreat || !s.spend() {
			return sign * loss, true
		}
		s.play(col)
		if s.WouldWin(col, s.Turn()) {
			return sign * loss, true
		}
		threat = s.threatAfter(col)
		sign = -sign
		target = 1 - target
	}
	left := probe.Left(s.Board)
	if best := probe.Win(left - 2); best < target {
		return sign * best, true
	}
	if worst := -probe.Win(left - 1); worst >= target {
		return sign * worst, true
	}
	if !deep {
		return 0, false
	}
	return sign * s.search(target), true
}

// try returns a bound on the score of playing col, as follow does, and whether
// the move makes a threat.
func (s *generalSearch) try(col, target int, deep bool) (bound int, decided, forcing bool) {
	defer s.rewind(s.Played())
	s.play(col)
	if s.WouldWin(col, s.Turn()) {
		return -probe.Win(probe.Left(s.Board)), true, false
	}
	threat := s.threatAfter(col)
	bound, decided = s.follow(threat, 1-target, deep)
	return -bound, decided, threat != noThreat
}

// search returns a bound for a position where neither player has a threat.
func (s *generalSearch) search(target int) int {
	slot := s.table.Slot(s.hash, target)
	if bound, decided := slot.Recall(); decided {
		return bound
	}

	start := s.meter.Nodes
	height := len(s.moves)
	bound := s.expand(target)
	if bound < target {
		bound = max(bound, s.searchMoves(height, target))
	}
	s.moves = s.moves[:height]
	if s.err == nil {
		slot.Remember(bound, s.meter.Nodes-start)
	}
	return bound
}

// expand returns the best bound of the moves that need no search, and stacks up
// the others.
func (s *generalSearch) expand(target int) int {
	best := math.MinInt32
	for col := 0; col < s.shape.Cols && best < target; col++ {
		if !s.CanDrop(col) {
			continue
		}
		if !s.spend() {
			break
		}
		if bound, decided, forcing := s.try(col, target, false); decided {
			best = max(best, bound)
		} else {
			s.moves = append(s.moves, ratedMove{int32(col), s.rate(col, forcing)})
		}
	}
	return best
}

// searchMoves searches the moves on the stack above height until one reaches
// the target, and returns the best bound.
func (s *generalSearch) searchMoves(height, target int) int {
	best := math.MinInt32
	slices.SortFunc(s.moves[height:], func(a, b ratedMove) int { return int(cmp.Or(b.rating-a.rating, a.col-b.col)) })
	for i := height; i < len(s.moves) && best < target && s.spend(); i++ {
		bound, _, _ := s.try(int(s.moves[i].col), target, true)
		best = max(best, bound)
	}
	return best
}

// Besides a column, a threat is one of these.
const (
	noThreat     = -1
	doubleThreat = -2
)

// slopes holds the rise per column of the groups that are not vertical.
var slopes = [...]int{0, 1, -1}

// play drops a piece in an open column.
func (s *generalSearch) play(col int) {
	_ = s.Drop(col) // The search plays no illegal move.
	s.hash ^= s.pieceHash(s.Height(col)-1, col)
}

// rewind takes back moves until so many are left.
func (s *generalSearch) rewind(played int) {
	for s.Played() > played {
		col := s.Move(s.Played() - 1)
		s.hash ^= s.pieceHash(s.Height(col)-1, col)
		s.Undo()
	}
}

func (s *generalSearch) pieceHash(row, col int) uint64 {
	return probe.Scramble(uint64(row*s.shape.Cols+col)<<2 | uint64(s.At(row, col)))
}

// run counts the pieces in a run next to a cell, going one way.
func (s *generalSearch) run(row, col, rise, side int, piece board.Piece) int {
	for length := 0; ; length++ {
		row, col = row+rise, col+side
		if row < 0 || row >= s.shape.Rows || col < 0 || col >= s.shape.Cols || s.At(row, col) != piece {
			return length
		}
	}
}

// withThreat adds col to a threat, if the player who moved last would win there.
func (s *generalSearch) withThreat(threat, col int) int {
	switch {
	case col == threat || !s.CanDrop(col) || !s.WouldWin(col, s.Turn().Opponent()):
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
func (s *generalSearch) threatAfter(col int) int {
	row := s.Height(col) - 1
	mover := s.Turn().Opponent()
	threat := s.withThreat(noThreat, col)
	for _, slope := range slopes {
		for _, side := range [...]int{-1, 1} {
			distance := side * (1 + s.run(row, col, side*slope, side, mover))
			if end := col + distance; s.CanDrop(end) && s.Height(end) == row+distance*slope {
				threat = s.withThreat(threat, end)
			}
		}
	}
	return threat
}

// ratedMove is a column that needs search, and a guess at how good it is.
type ratedMove struct {
	col, rating int32
}

// rate prefers forcing moves, then those that lengthen or block long runs, and
// then the centre.
func (s *generalSearch) rate(col int, forcing bool) int32 {
	const longestRun, forcingBonus, centreSteps = 100, 16, 16

	row := s.Height(col)
	merit := 0
	for _, piece := range [...]board.Piece{board.X, board.O} {
		weight := 1
		if piece == s.Turn() {
			weight = 2
		}
		merit += min(s.run(row, col, -1, 0, piece), longestRun)
		for _, slope := range slopes {
			run := min(s.run(row, col, slope, 1, piece)+s.run(row, col, -slope, -1, piece), longestRun)
			merit += weight * run * run
		}
	}
	if forcing {
		merit += forcingBonus
	}
	return int32(merit*centreSteps + 2*centreSteps*min(col, s.shape.Cols-1-col)/s.shape.Cols)
}
