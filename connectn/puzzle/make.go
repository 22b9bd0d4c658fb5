package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// ErrNone reports a board on which no puzzle of the kind can be made.
var ErrNone = errors.New("there is no puzzle")

// Request says which puzzle to make.
type Request struct {
	Shape board.Shape
	// Seed names a series of puzzles, and Number one of the series. Consecutive numbers
	// take turns among the ideas and the goals.
	Seed, Number uint64
	// Idea, if set, is the puzzle's.
	Idea coach.Idea
	// Rating, unless 0, is what its difficulty should be near.
	Rating int
}

// kind is a sort of puzzle, and the ratings at which it is common enough to wait for. An
// empty goal or idea is any.
type kind struct {
	goal        Goal
	idea        coach.Idea
	least, most int
}

// kinds is what a series takes turns among, so that no idea crowds out the others.
var kinds = []kind{
	{Win, coach.WinInOne, easiest, 550},
	{Win, coach.DoubleThreat, easiest, 1050},
	{Defend, coach.Block, easiest, 750},
	{Win, coach.OddThreat, 1000, hardest},
	{Win, coach.ForcedRun, 700, 1200},
	{Defend, coach.DoubleThreat, 750, 1200},
	{Win, coach.EvenThreat, 1000, hardest},
	{Defend, coach.Pairing, 1250, hardest},
	{Win, coach.StackedThreats, easiest, 1050},
	{Win, coach.SpoiledThreat, 1250, hardest},
	{Win, coach.QuietMove, 850, 1300},
	{Defend, coach.ForcedRun, 900, 1300},
	{Win, coach.FollowUp, 1000, hardest},
	{Defend, coach.FollowUp, 1000, hardest},
	{Win, coach.Pairing, 1350, 1750},
}

// Ideas returns the ideas that have puzzles, simplest first. The centre has none, as no
// reason proves a move of the opening.
func Ideas() []coach.Idea {
	return slices.DeleteFunc(coach.Ideas(), func(idea coach.Idea) bool { return idea == coach.Centre })
}

// Make returns the puzzle of a request, which has one right first move. Its error wraps
// ErrNone, or is that of the shape or the context.
func Make(ctx context.Context, r Request) (Puzzle, error) {
	if err := r.validate(); err != nil {
		return Puzzle{}, err
	}
	p, err := find(ctx, r.Shape, rand.NewPCG(r.Seed, r.Number), r.wishes()...)
	switch {
	case errors.Is(err, ErrNone) && r.Idea != coach.NoIdea:
		return Puzzle{}, fmt.Errorf("%w of the idea %s in the games tried on %v: try another idea, or %v", err, r.Idea, r.Shape, board.Standard())
	case errors.Is(err, ErrNone):
		return Puzzle{}, fmt.Errorf("%w in the games tried on %v: try another board, such as %v", err, r.Shape, board.Standard())
	case err == nil && p.Goal == Win && p.Within == 0:
		p.Solution, err = newJudge().Solution(ctx, p.Start)
	}
	return p, err
}

// Daily returns the puzzle that everyone gets on the calendar day of date. It is
// on the standard board, and gets harder from Monday to Sunday.
func Daily(ctx context.Context, date time.Time) (Puzzle, error) {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte("dropline puzzle " + date.Format(time.DateOnly)))
	sinceMonday := (int(date.Weekday()) + 6) % 7
	return Make(ctx, Request{Shape: board.Standard(), Seed: seed.Sum64(), Rating: 900 + 125*sinceMonday})
}

func (r Request) validate() error {
	// Beyond these, a proof takes too long, or the games end with no double threat in them.
	const largestSide, longestGroup = 20, 7
	shape := r.Shape
	switch err := shape.Validate(); {
	case err != nil:
		return err
	case r.Idea != coach.NoIdea && !slices.Contains(Ideas(), r.Idea):
		return fmt.Errorf("%w of the idea %q: the ideas are %v", ErrNone, r.Idea, Ideas())
	case max(shape.Rows, shape.Cols) > largestSide:
		return fmt.Errorf("%w on %v, which is too large to prove one: use at most %d rows and columns", ErrNone, shape, largestSide)
	case shape.Cols < fewestChoices || shape.N < 3 || shape.N > min(longestGroup, max(shape.Rows, shape.Cols)):
		return fmt.Errorf("%w on %v: it takes %d columns or more, and an N from 3 to %d that fits the board", ErrNone, shape, fewestChoices, longestGroup)
	}
	return nil
}

// wishes returns what would meet a request best, and then what would do instead.
func (r Request) wishes() []wish {
	const choices = 4
	rating := 0
	if r.Rating != 0 {
		rating = min(max(r.Rating, easiest), hardest)
	}
	k := r.kind(rating)
	ideal := wish{goal: k.goal, idea: k.idea, anyIdea: r.Idea == coach.NoIdea, choices: min(choices, r.Shape.Cols), work: 180 * millisecond}
	if rating != 0 {
		ideal.rating = min(max(rating, k.least), k.most)
	}
	if r.Idea == coach.Zugzwang { // It seldom comes while more columns are open.
		ideal.choices = fewestChoices
	}
	other := wish{idea: r.Idea, rating: ideal.rating, choices: ideal.choices, work: 60 * millisecond}
	anything := wish{idea: r.Idea, choices: fewestChoices, work: 300 * millisecond}
	if r.Idea != coach.NoIdea {
		anything.work = 2000 * millisecond
	}
	return []wish{ideal, other, anything}
}

// kind returns the one whose turn it is, of those that suit the idea or else the rating.
func (r Request) kind(rating int) kind {
	const usual = 1000 // Without a rating, every kind that reaches it takes part.
	suitable := slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
		if r.Idea != coach.NoIdea {
			return k.idea != r.Idea
		}
		return k.most < cmp.Or(rating, usual) || k.least > cmp.Or(rating, hardest)
	})
	if len(suitable) == 0 {
		return kind{"", r.Idea, easiest, 1300}
	}
	count := uint64(len(suitable))
	return suitable[(r.Seed%count+r.Number%count)%count]
}
