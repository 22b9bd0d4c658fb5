// Package estimate values Linesweeper lines that are too long to search.
//
// It plays a line out many times with a simple policy and a fixed seed, so an
// estimate repeats. No playout hits a mine: each is weighted by its chance of
// getting so far instead, which removes most of the noise.
package estimate

import (
	"context"
	"math"
	"math/rand/v2"

	"dropline/linesweeper/internal/chains"
)

// Estimate is the mean final score of some playouts.
type Estimate struct {
	Mean     float64
	Variance float64 // of Mean
}

// Exceeds reports whether e is above other by more than a number of standard
// errors of their difference.
func (e Estimate) Exceeds(other Estimate, errors float64) bool {
	return e.Mean-other.Mean > errors*math.Sqrt(e.Variance+other.Variance)
}

const (
	// precision is the standard error, as a share of the mean, that is enough.
	precision = 0.001
	// minPlayouts are needed to trust a standard error that small.
	minPlayouts = 500
	// playoutLimit is the work after which one playout banks, whatever is left.
	playoutLimit = 3_000_000
)

// Value estimates the final score of b within about budget units of work.
// The result is meaningless if ctx is done.
func Value(ctx context.Context, b *chains.Board, budget int) Estimate {
	start, openings := setUp(b)
	g := game{random: new(rand.PCG)}
	var scores sample
	for seed := uint64(0); seed == 0 || g.work < budget && !scores.isPrecise() && ctx.Err() == nil; seed++ {
		// Playouts of similar boards start alike, which sharpens comparisons.
		g.random.Seed(seed, seed*0x9e3779b97f4a7c15)
		g.urn, g.points, g.pieces = start.urn, start.points, append(g.pieces[:0], start.pieces...)
		for _, o := range openings {
			g.cascade(o.piece, o.step)
		}
		g.tidy()
		scores.add(g.playOut(ctx, g.work+playoutLimit))
	}
	return scores.estimate()
}

// sample keeps a running mean and sum of squared deviations.
type sample struct{ count, mean, squares float64 }

func (s *sample) add(x float64) {
	s.count++
	step := x - s.mean
	s.mean += step / s.count
	s.squares += float64(step * (x - s.mean))
}

// estimate counts one deviation of an eighth of the mean beside those seen, so
// that a few playouts that happen to agree do not pass for certainty.
func (s *sample) estimate() Estimate {
	return Estimate{s.mean, (s.squares + float64(s.mean*s.mean/64)) / (s.count * s.count)}
}

func (s *sample) isPrecise() bool {
	return s.count >= minPlayouts && math.Sqrt(s.estimate().Variance) <= precision*s.mean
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
	for _, o := range b.Reveal(i) {
		if ctx.Err() != nil {
			break
		}
		e := Value(ctx, o.Board, int(float64(budget)*o.Chance))
		sum.Mean += float64(o.Chance * e.Mean)
		sum.Variance += float64(o.Chance * o.Chance * e.Variance)
	}
	return sum
}
