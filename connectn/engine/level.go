package engine

import (
	"fmt"
	"strings"

	"dropline/connectn/internal/search"
)

// Level is how well the computer plays.
type Level int

// The levels, weakest first. Each takes a win in one and blocks a loss in one.
const (
	Easy   Level = iota + 1 // builds and blocks groups, but does not look ahead
	Medium                  // looks a few moves ahead
	Hard                    // looks far enough ahead to punish most slips
	Master                  // perfect on the standard board; on others it proves what it can, and searches
)

// Adaptive is the level that plays at its opponent's rating, through MoveAt. It
// has no place in the order of the others. Move plays it at StartRating.
const Adaptive = Master + 1

// ParseLevel returns the level that has a name, in any case.
func ParseLevel(name string) (Level, error) {
	for level := Easy; level <= Adaptive; level++ {
		if strings.EqualFold(strings.TrimSpace(name), level.String()) {
			return level, nil
		}
	}
	return 0, fmt.Errorf("there is no level %.20q; choose easy, medium, hard, master or adaptive", name)
}

// String returns the level's name in lower case.
func (l Level) String() string {
	if !l.valid() {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return styles[l].name
}

func (l Level) valid() bool { return Easy <= l && l <= Adaptive }

func (l Level) validate() error {
	if !l.valid() {
		return fmt.Errorf("there is no level %d, only %d to %d", l, Easy, Adaptive)
	}
	return nil
}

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

// Rating returns the level's strength: StartRating for Adaptive, and 0 for a level
// that does not exist.
func (l Level) Rating() Rating {
	if !l.valid() {
		return 0
	}
	return styles[l].rating
}

// style is how a level searches.
type style struct {
	name   string
	rating Rating // from BenchmarkRatings, with easy put at 1000
	depth  int    // in plies; 0 for no limit
	work   int
	noise  int // the most that chance adds to a move's score

	expert   bool // whether it has the solver and the network
	adaptive bool // whether the ladder gives the style for each move, by the rating
}

var styles = [...]style{
	Easy:   {name: "easy", rating: 1000},
	Medium: {name: "medium", rating: 1330, depth: 2, work: search.Millisecond, noise: search.Unit / 2},
	Hard:   {name: "hard", rating: 1800, work: search.Millisecond, noise: search.Unit / 6},
	Master: {name: "master", rating: MaxRating, work: 450 * search.Millisecond, noise: search.Unit / 20, expert: true},

	Adaptive: {name: "adaptive", rating: StartRating, adaptive: true},
}

// rung is a way of playing and its strength. What makes one weak is what makes a
// person weak: it sees few moves ahead, judges loosely, and misses diagonals.
type rung struct {
	style

	blind    int // the percentage of moves that it chooses without seeing diagonals
	careless int // the percentage of those that it does not check for a loss in one
}

// ladder rises from MinRating to MaxRating. BenchmarkRatings measures each rung.
var ladder = [...]rung{
	{style{rating: MinRating, depth: 1, work: search.Millisecond, noise: 3 * search.Unit}, 90, 100},
	{style{rating: 900, depth: 1, work: search.Millisecond, noise: 2 * search.Unit}, 45, 40},
	{style{rating: 1100, depth: 2, work: search.Millisecond, noise: search.Unit}, 30, 0},
	{style{rating: 1300, depth: 4, work: search.Millisecond, noise: search.Unit / 2}, 14, 0},
	{style{rating: 1500, depth: 6, work: search.Millisecond, noise: search.Unit / 3}, 7, 0},
	{style{rating: 1800, depth: 10, work: 8 * search.Millisecond, noise: search.Unit / 6}, 3, 0},
	{style{rating: 2100, work: 30 * search.Millisecond, noise: search.Unit / 12}, 0, 0},
	{styles[Master], 0, 0},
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
