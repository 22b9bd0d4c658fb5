package engine

import (
	"fmt"

	"dropline/connectn/engine/internal/field"
)

// Level is how well the computer plays.
type Level int

// The levels, weakest first. Each takes a win in one and blocks a loss in one.
const (
	Easy   Level = iota + 1 // builds and blocks groups, but does not look ahead
	Medium                  // looks a few moves ahead
	Hard                    // looks far enough ahead to punish most slips
	Master                  // perfect up to the standard board, and searches deeply on others
)

// String returns the level's name in lower case.
func (l Level) String() string {
	if !l.valid() {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return styles[l].name
}

func (l Level) valid() bool { return Easy <= l && l <= Master }

func (l Level) validate() error {
	if !l.valid() {
		return fmt.Errorf("there is no level %d, only %d to %d", l, Easy, Master)
	}
	return nil
}

// style is how a level searches.
type style struct {
	name  string
	depth int // in plies; 0 for no limit
	work  int
	noise int // the most that chance adds to a move's score

	proves bool // whether it asks the solver
}

// millisecond is the work that a search does in about that time on a 2020s core.
const millisecond = 500_000

var styles = [...]style{
	Easy:   {name: "easy"},
	Medium: {name: "medium", depth: 2, work: millisecond, noise: field.Unit / 2},
	Hard:   {name: "hard", work: millisecond, noise: field.Unit / 6},
	Master: {name: "master", work: 450 * millisecond, noise: field.Unit / 20, proves: true},
}
