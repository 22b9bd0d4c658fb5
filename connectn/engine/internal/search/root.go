package search

import (
	"slices"

	"dropline/connectn/engine/internal/field"
)

// settled reports whether a deeper search could not change the answer.
func settled(lines []Line, depth int, every bool) bool {
	if !every {
		lines = lines[:1]
	}
	return !slices.ContainsFunc(lines, func(l Line) bool { return !l.final(depth) })
}

// final reports whether the line is proven, and a quicker end unlikely to turn up.
func (l Line) final(depth int) bool { return l.Proven && l.Score.Plies() <= depth+1 }

func (s *Searcher) scoreEvery(lines []Line, depth int) {
	for i := range lines {
		line := &lines[i]
		if line.final(depth - 1) {
			continue
		}
		score := s.aspire(line, depth)
		if s.stopped {
			return
		}
		s.record(line, score, depth)
	}
}

// findBest brings the best move to the front, even if the work runs out midway.
func (s *Searcher) findBest(lines []Line, depth int) {
	score := s.aspire(&lines[0], depth)
	if s.stopped {
		return
	}
	s.record(&lines[0], score, depth)
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		alpha := lines[0].rank().plus(-line.bonus)
		if line.Proven && line.Score <= alpha || s.try(line.Col, depth, alpha, alpha+1) <= alpha {
			continue
		}
		score := s.try(line.Col, depth, alpha, infinity)
		if s.stopped {
			return
		}
		if score > alpha {
			s.record(&line, score, depth)
			copy(lines[1:], lines[:i])
			lines[0] = line
		}
	}
}

// record notes a line's true score, but never trades a proof for a guess.
func (s *Searcher) record(line *Line, score Score, depth int) {
	proven := score.Plies() > 0 || s.exhaustive(depth) || s.field.Drawn()
	if proven || !line.Proven {
		line.Score, line.Proven = score, proven
	}
}

// aspire returns a line's true score, looking first near its last one.
func (s *Searcher) aspire(line *Line, depth int) Score {
	const margin = field.Unit / 4
	if depth > 4 && !line.Score.decisive() {
		alpha, beta := line.Score-margin, line.Score+margin
		if score := s.try(line.Col, depth, alpha, beta); alpha < score && score < beta {
			return score
		}
	}
	return s.try(line.Col, depth, -infinity, infinity)
}

// try scores a move at the root, which unlike those below may win or blunder.
func (s *Searcher) try(col, depth int, alpha, beta Score) Score {
	f := s.field
	switch {
	case f.WinsAt(f.Turn(), col):
		return WinIn(1)
	case f.Blunder(col):
		return -WinIn(2)
	}
	f.Drop(col)
	defer f.Undo()
	return -s.search(depth-1, 1, -beta, -alpha)
}

// Variation returns the line that the latest search expects, starting with col.
// It stops where the table no longer remembers.
func (s *Searcher) Variation(col int) []int {
	f := s.field
	line := []int{col}
	for !f.WinsAt(f.Turn(), col) {
		f.Drop(col)
		defer f.Undo()
		var known bool
		col, known = s.expected()
		if !known {
			break
		}
		line = append(line, col)
	}
	return line
}

// expected returns the forced move, or else the best one in the table.
func (s *Searcher) expected() (col int, ok bool) {
	if col, ok := s.field.Forced(); ok {
		return col, true
	}
	known := s.table.find(s.field.Key())
	if known == nil || known.slot < 0 || !s.field.Open(s.focus[known.slot]) {
		return 0, false
	}
	return s.focus[known.slot], true
}
