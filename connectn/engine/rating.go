package engine

import "math"

// Rating is a strength on the Elo scale: a lead of 400 takes ten points in eleven.
// The scale is set by games between the levels on the standard board.
type Rating int

// StartRating is the rating of a newcomer. A rating stays between MinRating and
// MaxRating, which are the weakest and the strongest that MoveAt can play.
const (
	MinRating   Rating = 700
	StartRating Rating = 1100
	MaxRating   Rating = 2200
)

// ratings come from BenchmarkRatings, with easy put at 1000.
var ratings = [...]Rating{Easy: 1000, Medium: 1330, Hard: 1800, Master: MaxRating, Adaptive: StartRating}

// Rating returns the level's strength: StartRating for Adaptive, and 0 for a level
// that does not exist.
func (l Level) Rating() Rating {
	if !l.valid() {
		return 0
	}
	return ratings[l]
}

// After returns a player's rating after a game, given how many rated games came
// before it. The first games move it furthest, so that it soon finds its place.
func (r Rating) After(opponent Rating, result Outcome, gamesBefore int) Rating {
	// The stake falls slowly enough to climb from StartRating to hard in 20 games,
	// and then stays high enough to follow a player who improves.
	const firstStake, halvedAfter, leastStake = 350, 4, 40
	stake := max(firstStake/(1+float64(max(gamesBefore, 0))/halvedAfter), leastStake)
	expected := 1 / (1 + math.Pow(10, float64(opponent.clamped()-r.clamped())/400))
	return (r.clamped() + Rating(math.Round(stake*(pointsOf(result)-expected)))).clamped()
}

func (r Rating) clamped() Rating { return min(max(r, MinRating), MaxRating) }
