package board

import (
	"errors"
	"fmt"
	"math/rand/v2"
)

// The bounds of the search for a game. The standard board has 7^7 sets of heights in
// all, so there it never gives up.
const (
	mostLooks    = 1 << 28
	mostDeadEnds = 1 << 20
)

var (
	// ErrFloats ends the error of FromGrid for a piece that stands on nothing.
	ErrFloats  = errors.New("floats over an empty cell")
	errNoOrder = errors.New("no order of moves stacks the pieces so, with the players taking turns")
	errGaveUp  = errors.New("there are too many pieces to find an order of moves for: give the moves instead")
)

// FromGrid returns a game that ends with the pieces that at gives for each cell, or the
// reason why no game does. The order of its moves is invented. The search for one is
// bounded, to about a second; on boards much larger than the standard one it can give
// up, and then says so.
func FromGrid(shape Shape, at func(row, col int) Piece) (*Board, error) {
	goal, err := New(shape)
	if err != nil {
		return nil, err
	}
	var count [O + 1]int
	for i := range goal.cells {
		row, col := i/shape.Cols, i%shape.Cols
		piece := at(row, col)
		if piece == Empty {
			continue
		}
		if goal.heights[col] < row {
			return nil, fmt.Errorf("the piece in column %d, row %d from the bottom %w", col+1, row+1, ErrFloats)
		}
		goal.cells[i] = piece
		goal.heights[col]++
		count[piece]++
	}
	lead := count[X] - count[O]
	if lead != 0 && lead != 1 {
		return nil, fmt.Errorf("there are %d of X and %d of O, but X starts, and so has as many pieces or one more", count[X], count[O])
	}
	last := O - Piece(lead)
	search := gameSearch{goal: goal}
	if search.group(last.Opponent()) != nil {
		return nil, fmt.Errorf("%v has %d in a row, but %v has moved since", last.Opponent(), shape.N, last)
	}
	return search.endingWith(last)
}

// gameSearch looks for the moves that lead to a goal, which has only cells and heights.
type gameSearch struct {
	goal            *Board
	looks, deadEnds int // spent so far
}

func (s *gameSearch) spent() bool { return s.looks > mostLooks || s.deadEnds > mostDeadEnds }

// group returns some cells of the goal in which a player has N or more in a row, or nil.
func (s *gameSearch) group(player Piece) []Cell {
	goal := s.goal
	s.looks += 4 * len(directions) * len(goal.cells)
	for i, piece := range goal.cells {
		first := Cell{i / goal.shape.Cols, i % goal.shape.Cols}
		for _, step := range directions {
			before := first.along(step, -1)
			startsRun := piece == player && (!goal.shape.Contains(before) || goal.At(before.Row, before.Col) != player)
			if startsRun && 1+goal.run(first, step, player) >= goal.shape.N {
				return goal.Connected(first, player)
			}
		}
	}
	return nil
}

// endingWith returns a game that is won no sooner than by the last player's last move.
// That piece tops its column, and no group is left without it.
func (s *gameSearch) endingWith(last Piece) (*Board, error) {
	goal := s.goal
	group := s.group(last)
	if group == nil {
		return s.order()
	}
	for _, cell := range group {
		if cell.Above() != goal.Landing(cell.Col) || s.spent() {
			continue
		}
		piece := &goal.cells[cell.Row*goal.shape.Cols+cell.Col]
		*piece = Empty
		goal.heights[cell.Col]--
		if s.group(last) == nil {
			if b, err := s.order(); err == nil {
				return b, b.Drop(cell.Col)
			}
		}
		*piece = last
		goal.heights[cell.Col]++
	}
	if s.spent() {
		return nil, errGaveUp
	}
	return nil, fmt.Errorf("%v had %d in a row before the last move, whichever that was", last, goal.shape.N)
}

// order plays a goal that has no group. It goes depth first, and remembers the heights
// that led nowhere. It tries first the column with most pieces to come, since one that is
// left to the end has no other to take turns with.
func (s *gameSearch) order() (*Board, error) {
	b, _ := New(s.goal.shape) // The goal has that shape.
	var used []int
	keys := make([]uint64, len(b.heights)) // Summed over the moves, they stand for the heights.
	random := rand.NewPCG(0, 0)
	total := 0
	for col, height := range s.goal.heights {
		if height > 0 {
			used = append(used, col)
			keys[col] = random.Uint64()
			total += height
		}
	}
	dead := map[uint64]bool{}
	for heights := uint64(0); b.Played() < total; s.looks += len(used) {
		if s.spent() {
			return nil, errGaveUp
		}
		best, most := -1, 0
		for _, col := range used {
			toCome := s.goal.heights[col] - b.heights[col]
			if toCome > most && s.goal.At(b.heights[col], col) == b.Turn() && !dead[heights+keys[col]] {
				best, most = col, toCome
			}
		}
		if b.CanDrop(best) {
			_ = b.Drop(best)
			heights += keys[best]
			continue
		}
		dead[heights] = true
		s.deadEnds++
		col, ok := b.Undo()
		if !ok {
			return nil, errNoOrder
		}
		heights -= keys[col]
	}
	return b, nil
}
