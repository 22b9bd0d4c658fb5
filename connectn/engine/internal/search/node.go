package search

import "dropline/connectn/engine/internal/field"

// Within futileDepth plies of the horizon, a lead of futility for each of them is
// taken to hold without a search.
const (
	futility    = field.Unit / 5
	futileDepth = 6
)

// exhaustive reports whether a search of this depth follows every line to its
// end. Such a search takes no short cuts, so its result is exact.
func (s *Searcher) exhaustive(depth int) bool { return depth >= s.field.Empty() && !s.partial }

func (s *Searcher) evaluate() Score {
	return Score(max(-int(maxGuess/2), min(int(maxGuess/2), s.judge(s.field))))
}

// search scores a position whose side to move cannot win at once. A result
// outside alpha and beta is only a bound, and one after a stop means nothing.
func (s *Searcher) search(depth, ply int, alpha, beta Score) Score {
	s.nodes++
	s.spend(nodeWork + 2*s.moveWork)
	f := s.field
	me := f.Turn()
	threats := f.Wins(me.Other())
	switch {
	case s.stopped || f.Drawn():
		return 0
	case threats > 1 || f.Cornered():
		return -WinIn(ply + 2)
	case ply >= maxPly:
		return s.evaluate()
	case threats == 1:
		return s.block(depth, ply, alpha, beta)
	case depth <= 0:
		return s.evaluate()
	case alpha >= WinIn(ply+3):
		return WinIn(ply + 3)
	case alpha >= 0 && !f.Alive(me), beta <= 0 && !f.Alive(me.Other()):
		return 0
	}

	if depth <= futileDepth && beta == alpha+1 && !beta.decisive() && !s.exhaustive(depth) {
		if score := s.evaluate(); score-futility*Score(depth) >= beta {
			return score
		}
	}
	first := -1
	if known := s.table.find(f.Key()); known != nil {
		first = int(known.slot)
		if score := known.score.later(ply); int(known.depth) >= depth && known.settles(score, alpha, beta) {
			return score
		}
	}
	return s.branch(depth, ply, first, alpha, beta)
}

// block plays the only move that stops the opponent's win.
func (s *Searcher) block(depth, ply int, alpha, beta Score) Score {
	f := s.field
	col := f.WinningColumn(f.Turn().Other())
	if f.Trap(col) {
		return -WinIn(ply + 2)
	}
	f.Drop(col)
	score := -s.search(depth, ply+1, -beta, -alpha)
	f.Undo()
	return score
}

// branch searches the safe moves in focus, starting with the one in slot first.
func (s *Searcher) branch(depth, ply, first int, alpha, beta Score) Score {
	moves := s.generate(ply, first)
	if len(moves) == 0 {
		return s.evaluate()
	}
	result := entry{key: s.field.Key(), depth: int8(depth), bound: atMost, slot: int8(first)}
	best, selective := -infinity, !s.exhaustive(depth)
	if s.partial {
		// A move out of focus might save the game, so no loss here is proven.
		best = -likelyWon.later(ply)
		if best >= beta {
			return best
		}
	}
	for i := range moves {
		m := pick(moves, i)
		reduction := 0
		if selective && !m.threatens && best >= -maxGuess {
			if i > 1+depth {
				continue
			}
			reduction = lateness(depth, i)
		}
		score := s.child(m, i == 0, depth-1, reduction, ply+1, alpha, beta)
		if s.stopped {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, result.bound, result.slot = score, exactly, m.slot
		}
		if score >= beta {
			result.bound = atLeast
			s.reward(moves[:i+1], depth)
			break
		}
	}
	result.score = best.later(-ply)
	s.table.store(result)
	return best
}

// child scores a move. All but the first are expected to fail, which a narrow and
// shallow search shows cheaply.
func (s *Searcher) child(m move, first bool, depth, reduction, ply int, alpha, beta Score) Score {
	s.field.Drop(s.focus[m.slot])
	score := alpha + 1
	if reduction > 0 {
		score = -s.search(depth-reduction, ply, -alpha-1, -alpha)
	}
	if score > alpha && !first {
		score = -s.search(depth, ply, -alpha-1, -alpha)
	}
	if first || alpha < score && score < beta {
		score = -s.search(depth, ply, -beta, -alpha)
	}
	s.field.Undo()
	return score
}

// lateness returns how many plies less the i-th move in order deserves.
func lateness(depth, i int) int {
	if depth < 3 || i < 2 {
		return 0
	}
	return min(depth-2, 1+depth*i/8)
}
