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

// style is how a level searches.
type style struct {
	name  string
	depth int // in plies; 0 for no limit
	work  int
	noise int // the most that chance adds to a move's score

	expert bool   // whether it has the solver and the network
	rating Rating // if not 0, the ladder gives the style for each move
}

// millisecond is the work that a search does in about that time on a 2020s core.
const millisecond = 500_000

var styles = [...]style{
	Easy:   {name: "easy"},
	Medium: {name: "medium", depth: 2, work: millisecond, noise: search.Unit / 2},
	Hard:   {name: "hard", work: millisecond, noise: search.Unit / 6},
	Master: {name: "master", work: 450 * millisecond, noise: search.Unit / 20, expert: true},

	Adaptive: {name: "adaptive", rating: StartRating},
}
