package puzzle

import (
	"math"
	"math/bits"
)

// FirstRating is the rating of a player who has tried no puzzle.
const FirstRating = 900

const (
	leastRating, mostRating = 400, 2600

	// mostEffort is the number of positions beyond which only length adds difficulty.
	mostEffort = 1 << 13
	// quietEffort is enough positions to find most wins that have one quiet move.
	quietEffort = 1 << 9
)

// Rate returns a player's rating after a puzzle, given how many they had tried
// before. It is Elo's rule, with K falling from 120 to 30 over the first 15.
func Rate(rating, tried, difficulty int, solved bool) int {
	surprise := -1 / (1 + math.Pow(10, float64(difficulty-rating)/400))
	if solved {
		surprise++
	}
	k := 120 - 6*min(max(tried, 0), 15)
	return min(max(rating+int(math.Round(float64(k)*surprise)), leastRating), mostRating)
}

// difficulty is 500 for a win in one, 100 more for each doubling of the positions
// to look at, and 50 more for each further move. It uses no floating point, which
// differs between processors.
func difficulty(positions, moves int) int {
	n := uint64(min(max(positions, 1), mostEffort))
	quarterDoublings := bits.Len64(n*n*n*n) - 1
	return 500 + 25*quarterDoublings + 50*(moves-1)
}
