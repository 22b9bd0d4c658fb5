package coach_test

import (
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

// sketch is a plain position for checking what the coach says. It shares no code with the
// coach, nor with the board's own search for groups.
type sketch struct {
	shape board.Shape
	cells []byte // up each column in turn
}

func sketchOf(b *board.Board, line ...int) sketch {
	s := sketch{b.Shape(), make([]byte, b.Shape().Cells())}
	for i, col := range append(b.Moves(), line...) {
		s.put(s.landing(col), board.X+board.Piece(i%2))
	}
	return s
}

func (s sketch) has(c board.Cell, piece board.Piece) bool {
	return c.Row >= 0 && c.Row < s.shape.Rows && c.Col >= 0 && c.Col < s.shape.Cols && s.cells[c.Col*s.shape.Rows+c.Row] == byte(piece)
}

func (s sketch) put(c board.Cell, piece board.Piece) { s.cells[c.Col*s.shape.Rows+c.Row] = byte(piece) }

func (s sketch) landing(col int) board.Cell {
	c := board.Cell{Col: col}
	for c.Row < s.shape.Rows && !s.has(c, board.Empty) {
		c.Row++
	}
	return c
}

func (s sketch) playable() (cells []board.Cell) {
	for col := range s.shape.Cols {
		if c := s.landing(col); c.Row < s.shape.Rows {
			cells = append(cells, c)
		}
	}
	return cells
}

func above(c board.Cell) board.Cell { return board.Cell{Row: c.Row + 1, Col: c.Col} }

func (s sketch) threat(c board.Cell, side board.Piece) bool {
	for _, step := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		length := 1
		for _, way := range [...]int{-1, 1} {
			for i := way; s.has(board.Cell{Row: c.Row + i*step[0], Col: c.Col + i*step[1]}, side); i += way {
				length++
			}
		}
		if length >= s.shape.N {
			return s.has(c, board.Empty)
		}
	}
	return false
}

// wins returns the cells in which side would win at once.
func (s sketch) wins(side board.Piece) []board.Cell {
	return keep(s.playable(), func(c board.Cell) bool { return s.threat(c, side) })
}

func keep(cells []board.Cell, is func(board.Cell) bool) []board.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c board.Cell) bool { return !is(c) })
}

func inEvenRow(c board.Cell) bool { return (c.Row+1)%2 == 0 }

// waits returns the cells in which a plan's owner may wait.
func (s sketch) waits(owner board.Piece, isOwnThreat func(board.Cell) bool) []board.Cell {
	moves := keep(s.playable(), func(c board.Cell) bool { return !s.threat(above(c), owner.Opponent()) })
	if sparing := keep(moves, func(c board.Cell) bool { return !isOwnThreat(above(c)) }); len(sparing) > 0 {
		moves = sparing
	}
	if even := keep(moves, inEvenRow); len(even) > 0 {
		moves = even
	}
	return moves
}

// referee plays a plan against every defence, and with every choice that it leaves open.
type referee struct {
	sketch
	plan  *coach.Plan
	owner board.Piece
	// rules holds the plan's as they are worded, unless there is only one group that counts.
	rules  []reading
	counts []board.Cell
	held   map[string]bool
}

// planHolds reports whether whoever obeys the words of a plan's rules reaches its goal.
func planHolds(plan *coach.Plan) bool {
	r := referee{sketchOf(plan.Start), plan, plan.Owner(), readRules(plan), nil, map[string]bool{}}
	return r.pairsAreLegal() && r.holds()
}

// winsBy reports whether a plan's pairs would win if no other group counted.
func winsBy(plan *coach.Plan, group []board.Cell) bool {
	return referee{sketchOf(plan.Start), plan, plan.Owner(), nil, group, map[string]bool{}}.holds()
}

func (r referee) pairsAreLegal() bool {
	seen := map[board.Cell]bool{}
	for _, pair := range r.plan.Pairs {
		a, b := pair[0], pair[1]
		if seen[a] || seen[b] || !r.has(a, board.Empty) || !r.has(b, board.Empty) ||
			b != above(a) && (a == b || a != r.landing(a.Col) || b != r.landing(b.Col)) {
			return false
		}
		seen[a], seen[b] = true, true
	}
	return true
}

func (r referee) ownThreat(c board.Cell) bool {
	if r.counts == nil {
		return r.threat(c, r.owner)
	}
	lacks := keep(r.counts, func(g board.Cell) bool { return !r.has(g, r.owner) })
	return r.has(c, board.Empty) && slices.Equal(lacks, []board.Cell{c})
}

// holds has the opponent to move.
func (r referee) holds() bool {
	moves, key := r.playable(), string(r.cells)
	if len(moves) == 0 {
		return r.plan.Goal == judge.Draw
	}
	if r.held[key] {
		return true
	}
	for _, c := range moves {
		if r.threat(c, r.owner.Opponent()) {
			return false
		}
		r.put(c, r.owner.Opponent())
		met := r.answers(c)
		r.put(c, board.Empty)
		if !met {
			return false
		}
	}
	r.held[key] = true
	return true
}

func (r referee) answers(taken board.Cell) bool {
	moves := r.playable()
	if len(moves) == 0 {
		return r.plan.Goal == judge.Draw
	}
	if slices.ContainsFunc(moves, r.ownThreat) {
		return true
	}
	choices := r.choices(taken, moves)
	for _, c := range choices {
		r.put(c, r.owner)
		held := r.holds()
		r.put(c, board.Empty)
		if !held {
			return false
		}
	}
	return len(choices) > 0
}

func (r referee) choices(taken board.Cell, moves []board.Cell) []board.Cell {
	if r.rules != nil {
		cells, _ := obey(r.rules, r.sketch, taken)
		return cells
	}
	if blocks := r.wins(r.owner.Opponent()); len(blocks) > 0 {
		return blocks
	}
	for _, pair := range r.plan.Pairs {
		if i := slices.Index(pair[:], taken); i >= 0 && slices.Contains(moves, pair[1-i]) {
			return []board.Cell{pair[1-i]}
		}
	}
	return r.waits(r.owner, r.ownThreat)
}
