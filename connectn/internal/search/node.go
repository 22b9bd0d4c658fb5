package search

import (
	"math"
	"math/bits"
)

// Within futileDepth plies of the horizon, a lead of futility for each of them is
// taken to hold without a search.
const (
	futility    = Unit / 5
	futileDepth = 6
)

// exhaustive reports whether a search of this depth follows every line to its
// end. Such a search takes no short cuts, so its result is exact.
func (s *Searcher) exhaustive(depth int) bool { return depth >= s.position.Empty() && !s.partial }

func (s *Searcher) evaluate() Score {
	return Score(max(-int(maxGuess/2), min(int(maxGuess/2), s.evaluator(s.position))))
}

// search scores a position whose side to move cannot win at once. A result
// outside alpha and beta is only a bound, and one after a stop means nothing.
func (s *Searcher) search(depth, ply int, alpha, beta Score) Score {
	s.nodes++
	s.spend(nodeWork + 2*s.moveWork)
	p := s.position
	me := p.Turn()
	threats := p.Wins(me.Other())
	switch {
	case s.stopped || p.Drawn():
		return 0
	case threats > 1 || p.Cornered():
		return -WinIn(ply + 2)
	case ply >= maxPly:
		return s.evaluate()
	case threats == 1:
		return s.block(depth, ply, alpha, beta)
	case depth <= 0:
		return s.evaluate()
	case alpha >= WinIn(ply+3):
		return WinIn(ply + 3)
	case alpha >= 0 && !p.Alive(me), beta <= 0 && !p.Alive(me.Other()):
		return 0
	}

	if depth <= futileDepth && beta == alpha+1 && !beta.decisive() && !s.exhaustive(depth) {
		if score := s.evaluate(); score-futility*Score(depth) >= beta {
			return score
		}
	}
	first := -1
	if known := s.table.find(p.Key()); known != nil {
		first = int(known.slot)
		if score := known.score.later(ply); int(known.depth) >= depth && known.settles(score, alpha, beta) {
			return score
		}
	}
	return s.branch(depth, ply, first, alpha, beta)
}

// block plays the only move that stops the opponent's win.
func (s *Searcher) block(depth, ply int, alpha, beta Score) Score {
	p := s.position
	col := p.WinningColumn(p.Turn().Other())
	if p.Trap(col) {
		return -WinIn(ply + 2)
	}
	p.Drop(col)
	score := -s.search(depth, ply+1, -beta, -alpha)
	p.Undo()
	return score
}

// branch searches the safe moves in focus, starting with the one in slot first.
func (s *Searcher) branch(depth, ply, first int, alpha, beta Score) Score {
	moves := s.generate(ply, first)
	if len(moves) == 0 {
		return s.evaluate()
	}
	result := entry{key: s.position.Key(), depth: int8(depth), bound: atMost, slot: int8(first)}
	best := -infinity
	selective := !s.exhaustive(depth)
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
			alpha = score
			result.bound = exactly
			result.slot = m.slot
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
	s.position.Drop(s.focus[m.slot])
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
	s.position.Undo()
	return score
}

// lateness returns how many plies less the i-th move in order deserves.
func lateness(depth, i int) int {
	if depth < 3 || i < 2 {
		return 0
	}
	return min(depth-2, 1+depth*i/8)
}

const (
	// historyRows is how many rows the history tells apart before it wraps round.
	historyRows = 16
	maxHistory  = 1 << 12
)

// move is a safe move at a node.
type move struct {
	priority  int32
	slot      int8 // its index into the focus
	threatens bool
}

// generate lists the moves in focus that do not let the opponent win on top.
func (s *Searcher) generate(ply, first int) []move {
	p := s.position
	moves := s.moves[ply][:0]
	for slot, col := range s.focus {
		if !p.Open(col) || p.Trap(col) {
			continue
		}
		appeal, threatens := p.Appeal(col)
		m := move{int32(appeal) + *s.historyOf(slot)/32, int8(slot), threatens}
		if slot == first {
			m.priority = math.MaxInt32
		}
		moves = append(moves, m)
	}
	s.spend(len(moves) * (s.moveWork + nodeWork/8))
	return moves
}

// pick brings the best of the moves from i on to place i. Most nodes need only
// the first, so sorting them all would be wasted.
func pick(moves []move, i int) move {
	best := i
	for j := i + 1; j < len(moves); j++ {
		if moves[j].priority > moves[best].priority {
			best = j
		}
	}
	moves[i], moves[best] = moves[best], moves[i]
	return moves[i]
}

// historyOf returns the record of how often a piece in this cell refuted a move.
func (s *Searcher) historyOf(slot int) *int32 {
	return &s.history[s.position.Turn()][slot][uint(s.position.heights[s.focus[slot]])%historyRows]
}

// reward credits the last of the moves tried, which refuted, at the others' cost.
func (s *Searcher) reward(tried []move, depth int) {
	size := int32(min(16*depth*depth, maxHistory/4))
	for i, m := range tried {
		change := -size
		if i == len(tried)-1 {
			change = size
		}
		record := s.historyOf(int(m.slot))
		*record += change - *record*size/maxHistory
	}
}

const (
	minEntries = 1 << 8
	maxEntries = 1 << 19 // 8 MB
)

// bound says how an entry's score relates to the position's.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

type entry struct {
	key   uint64
	score Score
	depth int8
	bound bound
	slot  int8 // the best move, as an index into the focus
}

// settles reports whether the entry's score, seen from the root, answers a search.
func (e *entry) settles(score, alpha, beta Score) bool {
	return e.bound == exactly || e.bound == atLeast && score >= beta || e.bound == atMost && score <= alpha
}

// table remembers searched positions in pairs of entries: the first keeps the
// deeper search, and the second the latest.
type table []entry

// emptied returns an empty table that suits a search of so many nodes, in t's
// memory if that is enough. Its size depends on nothing else, so searches repeat.
func (t table) emptied(nodes int) table {
	size := 1 << bits.Len(uint(min(max(nodes/4, minEntries), maxEntries)-1))
	if cap(t) < size {
		return make(table, size)
	}
	clear(t[:size])
	return t[:size]
}

func (t table) pair(key uint64) *[2]entry {
	return (*[2]entry)(t[key&uint64(len(t)-2):])
}

func (t table) find(key uint64) *entry {
	pair := t.pair(key)
	for i := range pair {
		if pair[i].key == key && pair[i].bound != 0 {
			return &pair[i]
		}
	}
	return nil
}

func (t table) store(e entry) {
	switch pair := t.pair(e.key); {
	case pair[0].key == e.key:
		pair[0] = e
	case pair[0].depth <= e.depth:
		pair[0], pair[1] = e, pair[0]
	default:
		pair[1] = e
	}
}
