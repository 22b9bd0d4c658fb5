package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// Move returns the column that a level plays. The answer depends on the moves so
// far, the level and the seed, and on nothing else.
func (e *Engine) Move(ctx context.Context, b *board.Board, level Level, seed uint64) (col int, err error) {
	if err := level.validate(); err != nil {
		return 0, err
	}
	return e.move(ctx, b, styles[level], seed)
}

func (e *Engine) move(ctx context.Context, b *board.Board, s style, seed uint64) (col int, err error) {
	if err := e.acquire(ctx, b); err != nil {
		return 0, err
	}
	defer e.release()
	t := e.newThinker(b, s, seed)
	t.think(ctx)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return t.best.Col, nil
}

// plainMove returns the most appealing move, of those that do not lose at once if
// there are any.
func plainMove(f *search.Position) int {
	focus := search.Focus(f)
	return focus[max(0, slices.IndexFunc(focus, func(col int) bool { return !f.Blunder(col) }))]
}

// easyMove plays as a beginner does: somewhere that builds or blocks a group, and
// now and then without noticing what the opponent can drop on top.
func easyMove(f *search.Position, luck dice) int {
	const whim, oversightOdds = 4, 3
	careless := luck.roll(oversightOdds) == 0
	choice, best := 0, math.MinInt
	for _, col := range search.Focus(f) {
		appeal, _ := f.Appeal(col)
		rating := (max(appeal, 0) + search.Unit/16) * (100 + luck.roll(100*whim))
		if f.Trap(col) && !careless {
			rating = -1
		}
		if rating > best {
			choice, best = col, rating
		}
	}
	return choice
}

// dice draws straight from PCG, whose output is fixed on every platform and in
// every version of Go.
type dice struct{ source *rand.PCG }

// newDice returns dice that depend on the position as well as the seed.
func newDice(seed uint64, f *search.Position) dice { return dice{rand.NewPCG(seed, f.Key())} }

// roll returns a number from 0 to n-1.
func (d dice) roll(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d dice) bonus(most int) func() search.Score {
	return func() search.Score { return search.Score(d.roll(most + 1)) }
}
