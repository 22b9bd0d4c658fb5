package coach

import (
	"context"
	"iter"
	"slices"

	"dropline/connectn/board"
)

// Plies judges the moves of a game, leaving out the first skip, and yields each
// as it is ready. It goes backwards: late moves are quick, and what they prove
// speeds up the earlier ones. An error is the last thing yielded.
func (c *Coach) Plies(ctx context.Context, game *board.Board, skip int) iter.Seq2[Ply, error] {
	game = game.Clone()
	return func(yield func(Ply, error) bool) {
		before := game.Clone()
		// Where the solver gave up on one position, it would on those before.
		for solve := true; before.Played() > max(skip, 0); {
			col, _ := before.Undo()
			ply, err := c.judge(ctx, before, col, solve)
			if !yield(ply, err) || err != nil {
				return
			}
			solve = ply.Exact
		}
	}
}

// Review returns all that Plies yields. With an error, it holds the moves that
// were judged by then.
func (c *Coach) Review(ctx context.Context, game *board.Board, skip int) (Review, error) {
	var review Review
	var err error
	for ply, failed := range c.Plies(ctx, game, skip) {
		err = failed
		if err == nil {
			review = append(review, ply)
		}
	}
	slices.Reverse(review)
	return review, err
}

// Review is judged moves of one game, in the order of play. It may have gaps, and
// its methods speak of the moves that it has.
type Review []Ply

// Accuracy returns the mean worth of side's moves, from 0 to 100, if it made any.
//
// A best move is worth 100 and a marked one 0. One that wins later than it could,
// or loses sooner, is worth the ratio of the two lengths: a win in 5 for a win in
// 4 is worth 80. Without exact scores, every unmarked move is worth 100.
func (r Review) Accuracy(side board.Piece) (percent float64, ok bool) {
	var sum, moves float64
	for _, ply := range r {
		if ply.Side() == side {
			sum, moves = sum+ply.credit(), moves+1
		}
	}
	if moves == 0 {
		return 0, false
	}
	return 100 * sum / moves, true
}

// TurningPoint returns the last move that gave away a win or a draw, and so
// settled the result, if there is one.
func (r Review) TurningPoint() (Ply, bool) {
	for _, ply := range slices.Backward(r) {
		if ply.Played.Outcome < ply.Best.Outcome {
			return ply, true
		}
	}
	return Ply{}, false
}

// Mistakes returns side's marked moves.
func (r Review) Mistakes(side board.Piece) Review {
	return slices.DeleteFunc(slices.Clone(r), func(p Ply) bool { return p.Side() != side || p.Mark == NoMark })
}
