// Package score is the arithmetic of scores, and of closing in on one by asking
// whether it reaches a target.
package score

import (
	"context"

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
	shape, left := b.Shape(), Left(b)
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

// Close narrows the range to one score, with left cells empty. It probes for a
// game that ends within so many plies, and then outwards from a guess.
func (r Range) Close(left, guess, plies int, probe func(target int) (bound int, err error)) (int, error) {
	for !r.Exact() {
		target := r.Nearest(guess)
		if r.Upper > 0 && Plies(left, r.Upper) <= plies || r.Lower < 0 && Plies(left, r.Lower) <= plies {
			target = r.Shallowest(left)
		}
		bound, err := probe(target)
		if err != nil {
			return 0, err
		}
		r.Narrow(target, bound)
	}
	return r.Lower, nil
}
