package puzzle

import (
	"context"
	"slices"

	"dropline/connectn/engine"
)

// The range of difficulties.
const easiest, hardest = 500, 1950

// near is how far a difficulty may be from a rating and still meet it.
const near = 100

const half = 50 // per cent

// gauge is a rating at which the adaptive level is asked for its move, and how often.
type gauge struct{ rating, tries int }

// gauges stand where the adaptive level changes its way of playing. Between two, it mixes
// their ways, so its share of right moves lies on a straight line.
var gauges = []gauge{{700, 48}, {900, 48}, {1100, 48}, {1300, 32}, {1500, 24}, {1800, 12}, {2100, 1}}

// measure gives a puzzle its Difficulty, and reports whether it has one. It has none if the
// answer is never found, or only by luck, as a stronger player then misses it. It uses no
// floating point, which differs between processors.
func (s *search) measure(ctx context.Context, p *Puzzle) (bool, error) {
	if s.exercise {
		return true, nil
	}
	// Below the weakest play the line is drawn on, so that an answer that is always found
	// there is the easiest.
	last, lastShare := easiest-(gauges[0].rating-easiest), 0
	for _, g := range gauges {
		share, err := s.share(ctx, *p, g)
		if err != nil || p.Difficulty > 0 {
			return share >= half, err
		}
		if share >= half {
			const step = 10
			crossing := last + (g.rating-last)*(half-lastShare)/(share-lastShare)
			p.Difficulty = (crossing + step/2) / step * step
			if g.rating >= 1800 { // The next gauge is slow, and all but perfect.
				return true, nil
			}
		}
		last, lastShare = g.rating, share
	}
	return false, nil
}

// mayBeNear takes a quick look at whether a puzzle has the difficulty that is wished for.
func (s *search) mayBeNear(ctx context.Context, p *Puzzle) (bool, error) {
	const margin, tries, strongest = 2 * near, 4, 1500
	if weaker := min(s.rating-margin, strongest); weaker >= int(engine.MinRating) {
		if share, err := s.share(ctx, *p, gauge{weaker, tries}); share >= half || err != nil {
			return false, err
		}
	}
	if stronger := s.rating + margin; s.rating != 0 && stronger <= strongest {
		share, err := s.share(ctx, *p, gauge{stronger, tries})
		return share >= half, err
	}
	return true, nil
}

// share returns the percentage of a gauge's tries that find an answer.
func (s *search) share(ctx context.Context, p Puzzle, g gauge) (int, error) {
	found := 0
	for try := range g.tries {
		col, err := s.engine.MoveAt(ctx, p.Start, engine.Rating(g.rating), uint64(g.rating+try))
		if err != nil {
			return 0, err
		}
		s.spent += 1 << max(2, (g.rating-600)/140) * p.Start.Shape().Cells() / 32 // Each stronger way looks further.
		if slices.Contains(p.answers, col) {
			found++
		}
	}
	return 100 * found / g.tries, nil
}
