// Package estimate values Linesweeper lines that are too long to search.
//
// It plays a line out many times with a simple policy and a fixed seed, so an
// estimate repeats. No playout hits a mine: each is weighted by its chance of
// getting so far instead, which removes most of the noise.
package estimate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"dropline/linesweeper/odds/internal/chains"
)

// Estimate is the mean final score of some playouts.
type Estimate struct {
	Mean     float64
	Variance float64 // of Mean
}

// StandardError returns the typical distance of Mean from the policy's worth.
func (e Estimate) StandardError() float64 { return math.Sqrt(e.Variance) }

const (
	// Playouts stop early once the standard error is this share of the mean,
	precision = 0.001
	// but not before there are enough of them to tell.
	enoughPlayouts = 500
)

// Value estimates the final score of b within about budget units of work.
// The result is meaningless if ctx is done.
func Value(ctx context.Context, b *chains.Board, budget int) Estimate {
	start, openings := setUp(b)
	g := game{random: new(rand.PCG)}
	var count, mean, squares float64
	var e Estimate
	for seed := uint64(0); seed == 0 || g.work < budget && ctx.Err() == nil; seed++ {
		// Playouts of similar boards start alike, which sharpens comparisons.
		g.random.Seed(seed, seed*0x9e3779b97f4a7c15)
		g.urn, g.points, g.pieces = start.urn, start.points, append(g.pieces[:0], start.pieces...)
		for _, o := range openings {
			g.cascade(o.piece, o.step)
		}
		g.tidy()
		score := g.playOut(ctx, g.work+budget)

		count++
		step := score - mean
		mean += step / count
		squares += float64(step * (score - mean))
		e = Estimate{mean, squares / (count * max(count-1, 1))}
		if count >= enoughPlayouts && e.StandardError() <= precision*mean {
			break
		}
	}
	return e
}

// playOut follows the policy until it banks or the work reaches limit, and
// returns the score times the chance of surviving to it.
func (g *game) playOut(ctx context.Context, limit int) float64 {
	survival := 1.0
	for g.work < limit && ctx.Err() == nil {
		m, ok := g.choose()
		if !ok {
			break
		}
		survival *= m.survival
		g.play(m)
	}
	return survival * float64(g.points)
}

// Reveal estimates the final score after revealing the cell at index i.
func Reveal(ctx context.Context, b *chains.Board, i, budget int) Estimate {
	var sum Estimate
	outcomes := b.Reveal(i)
	total := 0.0
	for _, o := range outcomes {
		total += o.Chance
	}
	for _, o := range outcomes {
		e := Value(ctx, o.Board, int(float64(budget)*o.Chance/total))
		sum.Mean += float64(o.Chance * e.Mean)
		sum.Variance += float64(o.Chance * o.Chance * e.Variance)
	}
	return sum
}

// Candidates returns the indexes of the most promising cells to reveal on b,
// at most limit of them.
func Candidates(b *chains.Board, limit int) []int {
	g, _ := setUp(b)
	var moves []move
	g.moves(func(m move) {
		if m.survival > 0 {
			moves = append(moves, m)
		}
	})
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.worth, a.worth) })
	moves = slices.CompactFunc(moves, func(a, b move) bool { return a.worth == b.worth })
	var cells []int
	for _, m := range moves[:min(limit, len(moves))] {
		p := g.pieces[m.piece]
		if p.kind == chain {
			m.offset *= 2
		}
		cells = append(cells, p.start+m.offset)
	}
	return cells
}
