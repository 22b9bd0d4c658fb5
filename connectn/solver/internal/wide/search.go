// Package wide searches boards of any size, by alpha-beta with a null window.
//
// Every move that it tries counts as a node, so that a budget bounds the time
// whatever the width of the board.
package wide

import (
	"math"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/score"
	"dropline/connectn/solver/internal/table"
)

// cellsPerPoll paces the looks at the meter: a node walks up to about N cells.
const cellsPerPoll = 4096

// Searcher proves bounds on the score of one position.
type Searcher struct {
	position
	moves []move // a stack: the open moves of each node on the current line

	table                     *table.Table
	meter                     meter.Meter
	nodes, reported, nextPoll int64
	err                       error // once set, all results are void
}

// New returns a searcher for b. Its game must not be over, nor its player able
// to win at once.
func New(b *board.Board) *Searcher { return &Searcher{position: newPosition(b)} }

// Probe returns a lower bound on the score that is at least target, or an upper
// bound that is below it. It recurses once for each choice on the way to a game
// with that score, so a huge board is for targets near the extremes.
func (s *Searcher) Probe(m meter.Meter, t *table.Table, target int) (int, error) {
	s.meter, s.table = m, t
	s.nodes, s.reported, s.nextPoll, s.err = 0, 0, 0, nil
	threat := noThreat
	for col := 0; col < s.shape.Cols && s.spend(); col++ {
		threat = s.withThreat(threat, col)
	}
	played := s.Played()
	bound, _ := s.follow(threat, target, true)
	s.rewind(played)
	m.Add(s.nodes - s.reported)
	return bound, s.err
}

// spend counts a node, and reports whether the search may go on.
func (s *Searcher) spend() bool {
	if s.err == nil && s.nodes >= s.nextPoll {
		s.meter.Add(s.nodes - s.reported)
		var allowed int64
		allowed, s.err = s.meter.Allow(int64(1 + cellsPerPoll/s.shape.N))
		s.reported, s.nextPoll = s.nodes, s.nodes+allowed
	}
	if s.err != nil {
		return false
	}
	s.nodes++
	return true
}

// follow plays the forced moves, given the opponent's threat, and leaves them on
// the board. It returns a bound for the player who was to move, if the position
// at their end is plain or if deep allows a search of it.
func (s *Searcher) follow(threat, target int, deep bool) (bound int, decided bool) {
	sign := 1
	for threat != noThreat || s.openCols == 1 {
		col := threat
		if threat == noThreat {
			col = int(s.openSum)
		}
		loss := -score.Win(score.Left(s.Board) - 1)
		if threat == doubleThreat || !s.spend() {
			return sign * loss, true
		}
		s.play(col)
		if s.WouldWin(col, s.Turn()) {
			return sign * loss, true
		}
		threat, sign, target = s.threatAfter(col), -sign, 1-target
	}
	left := score.Left(s.Board)
	if best := score.Win(left - 2); best < target {
		return sign * best, true
	}
	if worst := -score.Win(left - 1); worst >= target {
		return sign * worst, true
	}
	if !deep {
		return 0, false
	}
	return sign * s.search(target), true
}

// try returns a bound on the score of playing col, as follow does, and whether
// the move makes a threat.
func (s *Searcher) try(col, target int, deep bool) (bound int, decided, forcing bool) {
	defer s.rewind(s.Played())
	s.play(col)
	if s.WouldWin(col, s.Turn()) {
		return -score.Win(score.Left(s.Board)), true, false
	}
	threat := s.threatAfter(col)
	bound, decided = s.follow(threat, 1-target, deep)
	return -bound, decided, threat != noThreat
}

// search returns a bound for a position where neither player has a threat.
func (s *Searcher) search(target int) int {
	base := table.Base(target)
	slot := s.table.Slot(s.hash ^ scramble(uint64(base)<<2))
	if lower, upper := slot.Load(); base+lower >= target {
		return base + lower
	} else if base+upper < target {
		return base + upper
	}

	start, height := s.nodes, len(s.moves)
	bound := s.expand(target)
	if bound < target {
		bound = max(bound, s.searchMoves(height, target))
	}
	s.moves = s.moves[:height]

	switch {
	case s.err != nil:
	case bound >= target:
		slot.Store(min(bound-base, table.MaxScore), table.MaxScore, s.nodes-start)
	default:
		slot.Store(-table.MaxScore, max(bound-base, -table.MaxScore), s.nodes-start)
	}
	return bound
}

// expand returns the best bound of the moves that need no search, and stacks up
// the others.
func (s *Searcher) expand(target int) int {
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
			s.moves = append(s.moves, move{int32(col), s.rate(col, forcing)})
		}
	}
	return best
}

// searchMoves searches the moves on the stack above height until one reaches
// the target, and returns the best bound.
func (s *Searcher) searchMoves(height, target int) int {
	best := math.MinInt32
	for i := height; i < len(s.moves) && best < target && s.spend(); i++ {
		if i < height+rankedMoves {
			bringBestToFront(s.moves[i:])
		}
		bound, _, _ := s.try(int(s.moves[i].col), target, true)
		best = max(best, bound)
	}
	return best
}
