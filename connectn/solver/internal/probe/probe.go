// Package probe is what the solver's searches share. A probe asks whether a position
// reaches a target score. It counts its nodes on a Meter, remembers in a Table, and
// its answer narrows a Range.
package probe

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"dropline/connectn/board"
)

// columnsPerPoll is how many columns of a huge board are looked at between two
// looks at the context.
const columnsPerPoll = 1024

// Left returns the number of empty cells on b.
func Left(b *board.Board) int { return b.Shape().Cells() - b.Played() }

// Win returns the score of a win whose last piece is dropped with left cells
// empty. It is 0 if there is no cell left to drop it in.
func Win(left int) int { return max(left+1, 0) >> 1 }

// Plies returns the length of the rest of a game with this score and left cells
// empty.
func Plies(left, score int) int {
	switch {
	case score > 0:
		return 2*(Win(left)-score) + 1
	case score < 0:
		return 2*(Win(left-1)+score) + 2
	default:
		return left
	}
}

// Range is the scores that a position may still have, both ends included.
type Range struct {
	Lower, Upper int
}

// Possible returns the range of an unfinished game, as far as it is plain
// without search. It is exact if the player to move can win at once.
func Possible(ctx context.Context, b *board.Board) (Range, error) {
	shape := b.Shape()
	left := Left(b)
	if shape.N > max(shape.Rows, shape.Cols) {
		return Range{}, ctx.Err()
	}
	for col := range shape.Cols {
		if col%columnsPerPoll == 0 && ctx.Err() != nil {
			return Range{}, ctx.Err()
		}
		if b.WouldWin(col, b.Turn()) {
			return Range{Win(left), Win(left)}, nil
		}
	}
	return Range{-Win(left - 1), Win(left - 2)}, nil
}

// Exact reports whether only one score is left.
func (r Range) Exact() bool { return r.Lower == r.Upper }

// Decides reports whether the range tells if the score reaches target.
func (r Range) Decides(target int) bool { return r.Lower >= target || r.Upper < target }

// Narrow takes in the answer to a probe: a lower bound if it reaches the target,
// or else an upper bound.
func (r *Range) Narrow(target, bound int) {
	if bound >= target {
		r.Lower = bound
	} else {
		r.Upper = bound
	}
}

// Nearest returns the undecided target that is nearest to guess.
func (r Range) Nearest(guess int) int { return min(max(guess, r.Lower+1), r.Upper) }

// Shallowest returns the undecided target that takes the fewest moves of
// lookahead, with left cells empty: the fastest win or the fastest loss.
func (r Range) Shallowest(left int) int {
	if r.Lower >= 0 || r.Upper > 0 && Plies(left, r.Upper) < Plies(left, r.Lower) {
		return r.Upper
	}
	return r.Lower + 1
}

// ErrBudget reports that a search has used all its nodes.
var ErrBudget = errors.New("the search ran out of nodes")

// Meter watches over one search. Its threads may share it.
type Meter struct {
	ctx    context.Context
	total  *atomic.Int64
	start  int64
	budget int64
}

// NewMeter returns a meter that adds to total, and allows budget more nodes, or any
// number if budget is not positive.
func NewMeter(ctx context.Context, total *atomic.Int64, budget int64) Meter {
	if budget <= 0 {
		budget = math.MaxInt64
	}
	return Meter{ctx: ctx, total: total, start: total.Load(), budget: budget}
}

// Within returns a meter like m that allows at most so many more nodes.
func (m Meter) Within(nodes int64) Meter {
	m.budget = min(m.budget, m.Spent()+nodes)
	return m
}

// Spent returns the number of nodes counted since New.
func (m Meter) Spent() int64 { return m.total.Load() - m.start }

// Add counts nodes.
func (m Meter) Add(nodes int64) { m.total.Add(nodes) }

// Allow returns how many of the wanted nodes may be searched before the next
// call, or else the reason to stop.
func (m Meter) Allow(wanted int64) (int64, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	if left := m.budget - m.Spent(); left > 0 {
		return min(wanted, left), nil
	}
	return 0, ErrBudget
}
