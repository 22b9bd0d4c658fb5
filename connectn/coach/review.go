package coach

import (
	"cmp"
	"context"
	"slices"

	"dropline/connectn/board"
)

// Review is judged moves of one game, in the order of play. Its methods speak of the moves
// that it has.
type Review []Ply

// Review judges the moves of a game, leaving out the first skip. It goes backwards, and
// gives progress, which may be nil and may keep its argument, the moves judged so far.
func (c *Coach) Review(ctx context.Context, game *board.Board, skip int, progress func(Review)) (Review, error) {
	skip = min(max(skip, 0), game.Played())
	review := make(Review, game.Played()-skip)
	before, p := game.Clone(), newPlanner()
	for judgement, err := range c.judge.Review(ctx, game, skip) {
		if err != nil {
			return nil, err
		}
		before.Undo()
		i := judgement.Index - skip
		review[i] = c.grade(ctx, before, judgement, p, costly)
		if progress != nil && ctx.Err() == nil {
			progress(review[i:])
		}
	}
	review = slices.Clone(review) // What progress kept must not change.
	c.proveLesson(ctx, game, review)
	return review, ctx.Err()
}

// proveLesson looks harder at the few costliest moves of a loser whose lesson has no proof.
func (c *Coach) proveLesson(ctx context.Context, game *board.Board, r Review) {
	const mostTries = 4
	slips := slices.DeleteFunc(slices.Clone(r), func(p Ply) bool { return p.Cost == 0 || !r.isLost(p.Mover()) })
	slices.SortStableFunc(slips, func(a, b Ply) int { return cmp.Compare(b.Cost, a.Cost) })
	for _, slip := range slips[:min(len(slips), mostTries)] {
		if lesson, _ := r.Lesson(slip.Mover()); lesson.HasProof() {
			return
		}
		r[slip.Index-r[0].Index] = c.grade(ctx, game.UpTo(slip.Index), slip.Judgement, newPlanner(), 0)
	}
}

// Accuracy returns the percentage of its chances that a side kept, if it made any move:
// each move takes its Cost, as a percentage, from what is left.
func (r Review) Accuracy(side board.Piece) (percent float64, ok bool) {
	percent = 100
	for _, ply := range r {
		if ply.Mover() == side {
			percent *= (100 - ply.Cost) / 100
			ok = true
		}
	}
	return percent, ok
}

// TurningPoint returns the last move that gave away a win or a draw, and so settled the
// result of perfect play, if there is one.
func (r Review) TurningPoint() (Ply, bool) {
	for _, ply := range slices.Backward(r) {
		if ply.Played.Outcome < ply.Best.Outcome {
			return ply, true
		}
	}
	return Ply{}, false
}

// Count returns how many of a side's moves have a grade.
func (r Review) Count(side board.Piece, grade Grade) int {
	return len(r.movesOf(side, func(p Ply) bool { return p.Grade == grade }))
}

// movesOf returns a side's moves of one kind.
func (r Review) movesOf(side board.Piece, is func(Ply) bool) []Ply {
	return slices.DeleteFunc(slices.Clone(r), func(p Ply) bool { return p.Mover() != side || !is(p) })
}

// Lesson returns the one move that a side has most to learn from. An oversight comes first,
// and then the costliest move that has a proof. Only a side that lost learns from a move that
// is not costly, and last of all from one that cost next to nothing.
func (r Review) Lesson(side board.Piece) (_ Ply, ok bool) {
	least, lost := float64(costly), r.isLost(side)
	if lost {
		least = noticeable
	}
	matters := func(p Ply) bool { return p.Cost >= least || p.Mark == MissedWin }
	kinds := []func(Ply) bool{
		Ply.isOversight,
		func(p Ply) bool { return matters(p) && p.HasProof() },
		matters,
		func(p Ply) bool { return lost && p.Cost > 0 && p.HasProof() },
	}
	for _, is := range kinds {
		if found := r.movesOf(side, is); len(found) > 0 {
			return slices.MaxFunc(found, func(a, b Ply) int { return cmp.Compare(a.Cost, b.Cost) }), true
		}
	}
	return Ply{}, false
}

// stillInTheGame is the least Chances of a side that is not losing.
const stillInTheGame = 35

// isLost reports whether a side is losing after the last move.
func (r Review) isLost(side board.Piece) bool {
	return len(r) > 0 && r[len(r)-1].ChancesOf(side) < stillInTheGame
}
