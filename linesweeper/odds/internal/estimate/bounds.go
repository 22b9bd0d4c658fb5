package estimate

import (
	"slices"

	"dropline/linesweeper/internal/chains"
)

// Both bounds look at the odd chains in the order in which play settles them.
// The spare mines cut that sequence into spare+1 gaps of chains with safe
// ends, and every way to share those chains among the gaps is equally likely.
// A cascade collects one gap, and a guess is safe if its gap is not empty.

// Low returns a proven lower bound on the expected score of best play on b.
//
// It is the worth of a sweep from right to left: reveal the first cell of
// every stretch of odd chains, then the cell after each of the first k spare
// mines, with the best k fixed in advance.
func Low(b *chains.Board) float64 {
	points, safe := float64(b.Secured()), b.Odd-b.Spare
	best, survival := points, 1.0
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

// SweepStart returns the index at which the sweep of [Low] starts, or None if
// there is no odd chain.
func SweepStart(b *chains.Board) int {
	for _, segment := range slices.Backward(b.Segments) {
		for _, chain := range slices.Backward(segment.Chains) {
			if chain.Size%2 == 1 {
				return chain.Start
			}
		}
	}
	return None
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

// High returns a proven upper bound on the expected score of best play on b.
//
// It is the worth of a player who is told the state of every linked chain,
// gets two whole gaps for each safe guess, and banks just before a fatal one.
func High(b *chains.Board) float64 {
	points, gifts := b.Safe-(b.Odd-b.Spare), 0
	for _, segment := range b.Segments {
		for _, open := range [...]bool{segment.OpenLeft, segment.OpenRight} {
			if open {
				gifts++
			}
		}
		for _, chain := range segment.Chains {
			if chain.Size > 1 {
				gifts += 1 + chain.Size%2 // a cascade from each end that can be safe
			}
		}
	}
	safe, gaps := float64(b.Odd-b.Spare), float64(b.Spare+1)
	if gifts >= b.Spare {
		return float64(b.Safe)
	}
	high, survival := float64(points)+float64(gifts)*safe/gaps, 1.0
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
