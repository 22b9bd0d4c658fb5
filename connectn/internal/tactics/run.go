package tactics

import "dropline/connectn/board"

// runWork is how many cells a search for a run may look at: some 10 ms.
const runWork = 1 << 21

// AnyColumn leaves the first move of a run free.
const AnyColumn = -1

// Run returns the shortest line in which side, moving first and in column first,
// wins by making a live threat with every move. Side must have none yet.
//
// Without such a line, sure reports whether the search was complete.
func (g *Grid) Run(side board.Piece, first int) (line []int, sure bool) {
	s := runSearch{Grid: g, side: side, limit: g.work + runWork, cutShort: true}
	against := g.Live(side.Opponent())
	for depth := 1; line == nil && s.cutShort && g.work < s.limit; depth++ {
		s.cutShort = false
		line = s.extend(depth, first, against)
	}
	return line, line != nil || !s.cutShort
}

// Attack returns the plan of side's shortest Run, if it has one.
func (g *Grid) Attack(side board.Piece) (Plan, bool) {
	run, _ := g.Run(side, AnyColumn)
	return g.Read(side, run)
}

type runSearch struct {
	*Grid
	side     board.Piece
	limit    int
	cutShort bool // by the depth or the work
}

// extend looks for a run of at most depth threats, while the opponent has the
// live threats against.
func (s *runSearch) extend(depth, only int, against []board.Cell) []int {
	switch {
	case len(against) > 1, len(against) == 1 && only != AnyColumn && only != against[0].Col:
		return nil
	case len(against) == 1:
		return s.threaten(depth, against[0].Col)
	case only != AnyColumn:
		return s.threaten(depth, only)
	}
	for col := range s.shape.Cols {
		if s.work >= s.limit {
			s.cutShort = true
			break
		}
		if line := s.threaten(depth, col); line != nil {
			return line
		}
	}
	return nil
}

// threaten looks for a run that begins in col.
func (s *runSearch) threaten(depth, col int) []int {
	other := s.side.Opponent()
	if !s.open(col) || s.Opens(col, other) {
		return nil
	}
	s.Drop(col, s.side)
	defer s.lift(col)
	threats := s.liveAfter(col, s.side)
	switch {
	case len(threats) == 0:
		return nil
	case len(threats) > 1:
		return []int{col, threats[0].Col, threats[1].Col}
	case s.Threat(Above(threats[0]), s.side):
		return []int{col, threats[0].Col, threats[0].Col}
	case depth == 1:
		s.cutShort = true
		return nil
	}
	block := threats[0].Col
	s.Drop(block, other)
	defer s.lift(block)
	if rest := s.extend(depth-1, AnyColumn, s.liveAfter(block, other)); rest != nil {
		return append([]int{col, block}, rest...)
	}
	return nil
}
