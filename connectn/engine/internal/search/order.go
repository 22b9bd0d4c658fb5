package search

import "math"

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
	f := s.field
	moves := s.moves[ply][:0]
	for slot, col := range s.focus {
		if !f.Open(col) || f.Trap(col) {
			continue
		}
		appeal, threatens := f.Appeal(col)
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
	return &s.history[s.field.Turn()][slot][uint(s.field.Height(s.focus[slot]))%historyRows]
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
