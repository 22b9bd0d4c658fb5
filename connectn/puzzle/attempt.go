package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// State is how an attempt stands.
type State int

// The states.
const (
	Open    State = iota // every move so far was right, and another is due
	Solved               // the goal is reached
	Refuted              // the last move was wrong; another may be tried in its place
)

// Attempt is a player's way through a puzzle. Attempt{Puzzle: p} starts one.
type Attempt struct {
	Puzzle Puzzle
	// Played holds the right moves and the replies to them.
	Played []int
	State  State
	// Remark speaks of the last move. If that was refuted, it shows on Board what comes of
	// it. If it solved the puzzle, it shows why on the puzzle's Start.
	Remark coach.Explanation
	// Plan is the one that the player is carrying out, or nil.
	Plan *coach.Plan
}

// Board returns the position after Played.
func (a Attempt) Board() *board.Board { return a.Puzzle.Start.After(a.Played...) }

// rest returns the puzzle that is left after Played.
func (a Attempt) rest() Puzzle {
	p := a.Puzzle
	if len(a.Played) == 0 || a.State == Solved {
		return p
	}
	return Puzzle{Start: a.Board(), Goal: p.Goal, Within: max(0, p.Within-len(a.Played)/2), playedOut: true}
}

// Task says what the player has to do next.
func (a Attempt) Task() string { return a.rest().Task() }

// Play returns the attempt after the player's move, and leaves a as it is. In a puzzle that is
// played out, a right move gets the reply that holds out longest. It fails if the move is
// illegal or the puzzle is solved.
func (a Attempt) Play(ctx context.Context, col int) (Attempt, error) {
	if a.State == Solved {
		return a, errors.New("the puzzle is already solved")
	}
	j, b := newJudge(), a.Board()
	// On a large board, the coach may have proven more than the judge can.
	isSolution := len(a.Played) == 0 && col == a.Puzzle.Solution[0]
	if !isSolution && !a.Plan.Allows(b, col) {
		judged, err := j.Move(ctx, b, col)
		if err != nil {
			return a, err
		}
		if !a.rest().accepts(judged.Played) {
			a.State = Refuted
			a.Remark, err = coach.New(j).Refute(ctx, b, judged.Played)
			a.Remark.Idea = coach.NoIdea // It may be the answer's.
			return a, err
		}
	}
	next := Attempt{Puzzle: a.Puzzle, Played: slices.Concat(a.Played, []int{col}), Plan: a.planAfter(col)}
	if a.Puzzle.playedOut && !next.Board().Over() {
		reply, err := j.Best(ctx, next.Board())
		if err != nil {
			return a, err
		}
		next.Played = append(next.Played, reply.Col)
	}
	if !a.Puzzle.playedOut || next.Board().Over() {
		next.State = Solved
		next.Remark = next.conclusion()
	}
	return next, nil
}

// planAfter returns the plan that holds after a right move: the same one if the move kept to
// it, and else any other.
func (a Attempt) planAfter(col int) *coach.Plan {
	switch p := a.Puzzle; {
	case !p.playedOut || p.Within > 0:
		return nil
	case len(a.Played) == 0:
		return p.Plan
	case a.Plan.Allows(a.Board(), col):
		return a.Plan
	default:
		return coach.FindPlan(a.Board().After(col), p.Goal.outcome())
	}
}

// Rule returns what the plan has the player do now, if they are carrying one out. To obey
// it is always right.
func (a Attempt) Rule() (_ coach.Answer, ok bool) { return a.Plan.Answer(a.Board()) }

// conclusion explains a puzzle that is solved. It speaks first of the move that solved it,
// wherever the puzzle's own reason is about another.
func (a Attempt) conclusion() coach.Explanation {
	p, why, col := a.Puzzle, a.Puzzle.Explanation, a.Played[0]
	switch {
	case p.mistake != nil:
		why.Reason = fmt.Sprintf("Column %d is right.\n\nIn the game: %s", col+1, why.Reason)
	case col != p.Solution[0]:
		why.Reason = fmt.Sprintf("Column %d is right, and so is column %d.\n\n%s", col+1, p.Solution[0]+1, why.Reason)
	case len(a.Played) > 1:
		why.Reason = "From the start: " + why.Reason
	}
	return why
}

// HintSteps returns three hints on Board, each giving more away: the idea, the cells, and
// the move. Only the last has a Line, which begins with the move.
func (a Attempt) HintSteps(ctx context.Context) ([]coach.Explanation, error) {
	b, why, col := a.Board(), a.Puzzle.Explanation, a.Puzzle.Solution[0]
	switch rule, hasRule := a.Rule(); {
	case hasRule:
		why, col = coach.Explanation{Idea: why.Idea, Reason: rule.Advice, Side: b.Turn(), Cells: a.Plan.Group}, rule.Col
	case len(a.Played) > 0:
		hint, err := coach.New(newJudge()).Hint(ctx, b)
		if err != nil {
			return nil, err
		}
		hint.Idea = cmp.Or(hint.Idea, why.Idea)
		why, col = hint.Explanation, hint.Best.Col
	case a.Puzzle.mistake != nil:
		why.Reason = fmt.Sprintf("Play column %d.\n\nIn the game: %s", col+1, why.Reason)
	}
	idea := coach.Explanation{Idea: why.Idea, Reason: why.Idea.Meaning()}
	cells := coach.Explanation{Idea: why.Idea, Side: why.Side, Cells: why.Cells, Reason: "The marked cells are where you can win."}
	switch {
	case len(why.Cells) == 0:
		cells.Reason = fmt.Sprintf("The piece lands in row %d.", b.Height(col)+1)
	case why.Side != b.Turn():
		cells.Reason = fmt.Sprintf("The marked cells are where %v could win.", why.Side)
		idea.Reason = fmt.Sprintf("See what %v could do next. %s", why.Side, idea.Reason)
	}
	if len(why.Line) == 0 || why.Line[0] != col {
		why = coach.Explanation{Idea: why.Idea, Reason: why.Reason, Line: []int{col}}
	}
	return []coach.Explanation{idea, cells, why}, nil
}
