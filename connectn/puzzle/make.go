package puzzle

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// largestSide is the most rows or columns of a board with puzzles.
const largestSide = 20

// ErrNone reports a board on which no puzzle of the kind can be made.
var ErrNone = errors.New("there is no puzzle")

// Request says which puzzle to make.
type Request struct {
	Shape board.Shape
	// Seed names a series of puzzles, and Number one of the series.
	Seed, Number uint64
	// Idea, if set, is the puzzle's.
	Idea coach.Idea
	// Rating, unless 0, is what its difficulty should be near.
	Rating int
}

// Make returns the puzzle of a request. Its error wraps ErrNone, or is that of the
// shape or the context.
func Make(ctx context.Context, r Request) (Puzzle, error) {
	if err := r.validate(); err != nil {
		return Puzzle{}, err
	}
	luck := rand.NewPCG(r.Seed, r.Number)
	s := newSearch(ctx, r, luck.Uint64())
	for !s.over() {
		for b := range s.game(luck.Uint64()) {
			s.consider(survey(b))
			if s.met() {
				break
			}
		}
	}
	switch {
	case s.err != nil:
		return Puzzle{}, s.err
	case s.found():
		return s.best, nil
	case r.Idea != coach.NoIdea:
		return Puzzle{}, fmt.Errorf("%w of the idea %s in the games tried on %v: try another idea, or %v", ErrNone, r.Idea, r.Shape, board.Standard())
	default:
		return Puzzle{}, fmt.Errorf("%w in the games tried on %v: try another board, such as %v", ErrNone, r.Shape, board.Standard())
	}
}

// Daily returns the puzzle that everyone gets on the calendar day of date. It is
// on the standard board, and gets harder from Monday to Sunday.
func Daily(ctx context.Context, date time.Time) (Puzzle, error) {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte("dropline puzzle " + date.Format(time.DateOnly)))
	sinceMonday := (int(date.Weekday()) + 6) % 7
	return Make(ctx, Request{Shape: board.Standard(), Seed: seed.Sum64(), Rating: 1000 + 125*sinceMonday})
}

func (r Request) validate() error {
	shape := r.Shape
	switch err := shape.Validate(); {
	case err != nil:
		return err
	case r.Idea != coach.NoIdea && r.Idea.Title() == "":
		return fmt.Errorf("%w of the idea %q: the ideas are %v", ErrNone, r.Idea, coach.Ideas())
	case max(shape.Rows, shape.Cols) > largestSide:
		return fmt.Errorf("%w on %v, which is too large to prove one: use at most %d rows and columns", ErrNone, shape, largestSide)
	case shape.Cols < fewestChoices || shape.N < 3 || shape.N > max(shape.Rows, shape.Cols):
		return fmt.Errorf("%w on %v: it takes %d columns or more, and an N of 3 or more that fits the board", ErrNone, shape, fewestChoices)
	}
	return nil
}
