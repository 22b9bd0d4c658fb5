package engine

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// rung is a way of playing and its strength. What makes one weak is what makes a
// person weak: it sees few moves ahead, judges loosely, and misses diagonals.
type rung struct {
	rating Rating
	style  style

	blinkered int // the percentage of moves that it chooses without seeing diagonals
	careless  int // the percentage of those that it does not check for a loss in one
}

// ladder rises from MinRating to MaxRating. BenchmarkRatings measures each rung.
var ladder = [...]rung{
	{MinRating, style{depth: 1, work: millisecond, noise: 3 * search.Unit}, 90, 100},
	{900, style{depth: 1, work: millisecond, noise: 2 * search.Unit}, 45, 40},
	{1100, style{depth: 2, work: millisecond, noise: search.Unit}, 30, 0},
	{1300, style{depth: 4, work: millisecond, noise: search.Unit / 2}, 14, 0},
	{1500, style{depth: 6, work: millisecond, noise: search.Unit / 3}, 7, 0},
	{1800, style{depth: 10, work: 8 * millisecond, noise: search.Unit / 6}, 3, 0},
	{2100, style{work: 30 * millisecond, noise: search.Unit / 12}, 0, 0},
	{MaxRating, styles[Master], 0, 0},
}

// MoveAt is Move for the adaptive level, playing at a rating. One outside
// MinRating and MaxRating counts as the nearer of them.
func (e *Engine) MoveAt(ctx context.Context, b *board.Board, rating Rating, seed uint64) (col int, err error) {
	return e.move(ctx, b, style{rating: rating.clamped()}, seed)
}

// rung picks one of the two rungs around a rating, the nearer more often.
func (d dice) rung(rating Rating) rung {
	above := 1
	for ladder[above].rating < rating {
		above++
	}
	low, high := ladder[above-1], ladder[above]
	if d.roll(int(high.rating-low.rating)) < int(rating-low.rating) {
		return high
	}
	return low
}

// overlook chooses a move without seeing diagonals if the dice say so, and reports
// whether it did. A win in one is never missed.
func (t *thinker) overlook(ctx context.Context, r rung) bool {
	if t.luck.roll(100) >= r.blinkered || t.field.Wins(t.field.Turn()) > 0 || t.blinkers.Sync(ctx, t.board) != nil {
		return false
	}
	col, forced := t.blinkers.Forced()
	if !forced {
		lines, err := t.searcher.Rank(ctx, &t.blinkers, search.Request{Work: r.style.work, Depth: t.depth(), Bonus: t.luck.bonus(r.style.noise)})
		if err != nil {
			return false
		}
		col = lines[0].Col
	}
	if t.field.Blunder(col) && t.luck.roll(100) >= r.careless {
		return false
	}
	t.play(col)
	return true
}
