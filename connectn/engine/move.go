package engine

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/search"
)

// Move returns the column that a level plays. The answer depends on the moves so
// far, the level and the seed, and on nothing else.
func (e *Engine) Move(ctx context.Context, b *board.Board, level Level, seed uint64) (col int, err error) {
	if !level.valid() {
		return 0, fmt.Errorf("there is no level %d, only %d to %d", level, Easy, Master)
	}
	if err := e.acquire(ctx, b); err != nil {
		return 0, err
	}
	defer e.release()

	f := &e.field
	if col, ok := forcedMove(f); ok {
		return col, nil
	}
	luck := dice{rand.NewPCG(seed, f.Key())}
	switch {
	case level == Easy || f.Drawn():
		return easyMove(f, luck), nil
	case level == Master && solvable(b.Shape()):
		return e.perfectMove(ctx, b, luck)
	}
	style := styles[level]
	lines, err := e.searcher.Rank(ctx, f, search.Request{Work: style.work, Depth: style.depth, Bonus: luck.bonus(style.noise)})
	if err != nil {
		return 0, err
	}
	return lines[0].Col, nil
}

// forcedMove returns a win in one, or else a block of one.
func forcedMove(f *field.Field) (col int, ok bool) {
	for _, side := range [...]field.Side{f.Turn(), f.Turn().Other()} {
		if f.Wins(side) > 0 {
			return f.WinningColumn(side), true
		}
	}
	return 0, false
}

// easyMove plays as a beginner does: somewhere that builds or blocks a row, and
// now and then without noticing what the opponent can drop on top.
func easyMove(f *field.Field, luck dice) int {
	const whim, oversightOdds = 4, 3
	careless := luck.roll(oversightOdds) == 0
	choice, best := 0, math.MinInt
	for _, col := range search.Focus(f) {
		appeal, _ := f.Appeal(col)
		rating := (max(appeal, 0) + field.Unit/16) * (100 + luck.roll(100*whim))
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

// roll returns a number from 0 to n-1.
func (d dice) roll(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d dice) bonus(most int) func() search.Score {
	return func() search.Score { return search.Score(d.roll(most + 1)) }
}
