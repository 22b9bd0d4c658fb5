package tactics

import "dropline/connectn/board"

// Effort searches for a win for side, who is to move, much as a person would:
// along forcing moves alone, then with one quiet move among them, then two. It
// returns how many positions it looked at, which is limit if it gave up.
//
// It tries every first move, so that it matters little where the right one is.
func (g *Grid) Effort(side board.Piece, limit int) int {
	s := effortSearch{Grid: g, side: side, limit: limit}
	for quiet := 0; s.positions < limit; quiet++ {
		if s.attack(quiet, true) {
			break
		}
	}
	return min(s.positions, limit)
}

type effortSearch struct {
	*Grid
	side             board.Piece
	positions, limit int
}

// attack reports whether side, to move, wins with at most so many quiet moves. A
// block is not quiet, as it takes no finding.
func (s *effortSearch) attack(quiet int, everyMove bool) (wins bool) {
	s.positions++
	if len(s.Live(s.side)) > 0 {
		return true
	}
	against := s.Live(s.side.Opponent())
	if len(against) > 1 || s.positions >= s.limit {
		return false
	}
	for col := 0; col < s.shape.Cols && (everyMove || !wins); col++ {
		if !s.open(col) || len(against) == 1 && col != against[0].Col || s.Opens(col, s.side.Opponent()) {
			continue
		}
		s.Drop(col, s.side)
		threats, left := s.liveAfter(col, s.side), quiet
		if len(threats) == 0 && len(against) == 0 {
			left--
		}
		wins = left >= 0 && s.overcomes(threats, left) || wins
		s.lift(col)
	}
	return wins
}

// overcomes reports whether side, with these live threats, wins after every reply.
func (s *effortSearch) overcomes(threats []board.Cell, quiet int) (wins bool) {
	s.positions++
	if len(threats) > 1 {
		return true
	}
	for col := range s.shape.Cols {
		if !s.open(col) || len(threats) == 1 && col != threats[0].Col {
			continue
		}
		s.Drop(col, s.side.Opponent())
		wins = s.attack(quiet, false)
		s.lift(col)
		if !wins {
			break
		}
	}
	return wins
}
