package odds

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"dropline/linesweeper/internal/chains"
)

// estimate is the mean final score of some playouts, for a line that is too long
// to search. They follow a simple policy from a fixed seed, so an estimate repeats.
// None hits a mine: each is weighted by its chance of getting so far instead,
// which removes most of the noise.
type estimate struct {
	mean     float64
	variance float64 // of mean
}

// exceeds reports whether e is above other by more than a number of standard
// errors of their difference.
func (e estimate) exceeds(other estimate, errors float64) bool {
	return e.mean-other.mean > errors*math.Sqrt(e.variance+other.variance)
}

func (e estimate) times(factor float64) estimate {
	return estimate{float64(e.mean * factor), float64(e.variance * factor * factor)}
}

// playoutLimit is the work after which one playout banks, whatever is left.
const playoutLimit = 3_000_000

// estimateValue estimates the final score of b within about budget units of work.
// The result is meaningless if ctx is done.
func estimateValue(ctx context.Context, b *chains.Board, budget int) estimate {
	start, openings := setUp(b)
	g := playout{random: new(rand.PCG)}
	var count, sum, squares float64
	for seed := uint64(0); seed == 0 || (g.work < budget && ctx.Err() == nil); seed++ {
		// Playouts of similar boards start alike, which sharpens comparisons.
		g.random.Seed(seed, seed*0x9e3779b97f4a7c15)
		g.oddChains = start.oddChains
		g.points = start.points
		g.pieces = append(g.pieces[:0], start.pieces...)
		for _, o := range openings {
			g.cascade(o.piece, o.step)
		}
		g.tidy()
		score := g.finish(ctx, g.work+playoutLimit)
		count++
		sum += score
		squares += float64(score * score)
	}
	// One deviation of an eighth of the mean is counted beside those seen, so
	// that a few playouts that happen to agree do not pass for certainty.
	mean := sum / count
	deviations := squares - float64(sum*mean) + float64(mean*mean/64)
	return estimate{mean, deviations / (count * count)}
}

// finish follows the policy, which makes the move that is best if the player banks
// after its cascades, until it banks or the work reaches limit. It returns the score
// times the chance of surviving to it.
func (g *playout) finish(ctx context.Context, limit int) float64 {
	survival := 1.0
	for g.work < limit && ctx.Err() == nil {
		var best move
		g.moves(func(m move) {
			if m.worth > best.worth {
				best = m
			}
		})
		if !g.beatsBanking(best) {
			break
		}
		survival *= best.survival
		g.play(best)
	}
	return survival * float64(g.points)
}

// estimateReveal estimates the final score after revealing the cell at index i.
func estimateReveal(ctx context.Context, b *chains.Board, i, budget int) estimate {
	var sum estimate
	for _, o := range b.Reveal(i) {
		e := estimateValue(ctx, o.Board, int(float64(budget)*o.Chance))
		sum.mean += float64(o.Chance * e.mean)
		sum.variance += float64(o.Chance * o.Chance * e.variance)
	}
	return sum
}

const (
	maxCandidates = 4
	// overruleMargin is by how many standard errors playouts must favour another
	// choice over the policy's own. On a long line one move changes the final
	// score by less than the noise, and the policy is the better guide.
	overruleMargin = 2
)

// estimateBest returns the most promising position to reveal on b, or Bank,
// and the final score to expect. It spends about budget on each of a few
// candidates. No cell of b may be known to be safe.
func estimateBest(ctx context.Context, b *chains.Board, budget int) (position int, worth estimate) {
	g, _ := setUp(b)
	worth = estimate{mean: float64(g.points)}
	for rank, m := range g.candidates() {
		i := g.pieces[m.piece].start + m.offset
		if g.pieces[m.piece].kind == chain {
			i += m.offset // Its clues lie between its cells.
		}
		e := estimateReveal(ctx, b, i, budget)
		isPolicy := rank == 0 && g.beatsBanking(m)
		if isPolicy || e.exceeds(worth, overruleMargin) {
			position, worth = i+1, e
		}
	}
	return position, worth
}

// candidates returns the moves that the policy rates highest, best first.
// Moves that it rates the same are most likely mirror images, and count once.
func (g *playout) candidates() []move {
	var all []move
	g.moves(func(m move) {
		if m.survival > 0 {
			all = append(all, m)
		}
	})
	slices.SortStableFunc(all, func(a, b move) int { return cmp.Compare(b.worth, a.worth) })
	all = slices.CompactFunc(all, func(a, b move) bool { return math.Abs(a.worth-b.worth) <= tie })
	return all[:min(len(all), maxCandidates)]
}

// Both bounds look at the odd chains in the order in which play settles them.
// The spare mines cut that sequence into spare+1 gaps of chains with safe
// ends, and every way to share those chains among the gaps is equally likely.
// A cascade collects one gap, and a guess is safe if its gap is not empty.

// lowerBound returns a proven lower bound on the expected score of best play on b.
//
// It is the worth of a sweep from right to left: reveal the first cell of
// every stretch of odd chains, then the cell after each of the first k spare
// mines, with the best k fixed in advance.
func lowerBound(b *chains.Board) float64 {
	points := float64(b.Secured)
	safe := b.Odd - b.Spare
	best := points
	survival := 1.0
	for range stretches(b) {
		if safe == 0 {
			return best
		}
		survival *= float64(safe) / float64(safe+b.Spare)
		safe--
		points++
		best = max(best, survival*points)
	}
	for gaps := 1; safe > 0 && survival > negligible; gaps++ {
		if gaps >= b.Spare { // With the last mine found, the last gap is safe too.
			return max(best, survival*(points+float64(safe)))
		}
		best = max(best, survival*(points+float64(gaps)*float64(safe)/float64(b.Spare+1)))
		survival *= float64(safe) / float64(safe+b.Spare)
		safe--
		points++
		best = max(best, survival*points)
	}
	return best
}

// sweepStart returns the position at which the sweep of lowerBound starts, or Bank
// if there is no odd chain.
func sweepStart(b *chains.Board) int {
	for _, chain := range slices.Backward(b.Chains) {
		if chain.Size%2 == 1 {
			return chain.Start + 1
		}
	}
	return Bank
}

// negligible is a chance too small to change any score by a rounding error.
const negligible = 1e-30

// stretches counts the rows of odd chains that no even chain or wall divides.
func stretches(b *chains.Board) int {
	count := 0
	for _, segment := range b.Segments {
		for i, chain := range segment.Chains {
			if chain.Size%2 == 1 && (i == 0 || segment.Chains[i-1].Size%2 == 0) {
				count++
			}
		}
	}
	return count
}

// upperBound returns a proven upper bound on the expected score of best play on b.
//
// It is the worth of a player who is told the state of every linked chain,
// gets two whole gaps for each safe guess, and banks just before a fatal one.
func upperBound(b *chains.Board) float64 {
	gifts := 0
	for _, segment := range b.Segments {
		for _, open := range [...]bool{segment.OpenLeft, segment.OpenRight} {
			if open {
				gifts++
			}
		}
	}
	for _, chain := range b.Chains {
		if chain.Size > 1 {
			gifts += 1 + chain.Size%2 // a cascade from each end that can be safe
		}
	}
	safe := float64(b.Odd - b.Spare)
	gaps := float64(b.Spare + 1)
	if gifts >= b.Spare {
		return float64(b.Safe)
	}
	high := float64(b.Safe) - safe + float64(gifts)*safe/gaps
	survival := 1.0
	for left := b.Spare + 1 - gifts; left > 1 && safe > 0 && survival > negligible; {
		survival *= safe / (safe + gaps - 1)
		safe--
		taken := 2
		if left == 3 {
			taken = 3 // With the last mine found, the last gap is safe too.
		}
		high += float64(survival * (1 + float64(taken)*safe/gaps))
		left -= taken
	}
	return min(high, float64(b.Safe))
}
