package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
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

func (a Attempt) movesLeft() int { return a.Puzzle.Within - len(a.Played)/2 }

// Task says what the player has to do next.
func (a Attempt) Task() string {
	switch {
	case len(a.Played) == 0 || a.State == Solved:
		return a.Puzzle.Task()
	case a.Puzzle.Goal == Defend:
		return "Play on, with no move that loses."
	case a.Puzzle.Within == 0:
		return "Play on, and keep the win to the end."
	case a.movesLeft() == 1:
		return "Now win."
	default:
		return fmt.Sprintf("Win in %d more moves.", a.movesLeft())
	}
}

// Play returns the attempt after the player's move, and leaves a as it is. In a puzzle that is
// played out, a right move gets the reply that holds out longest. It fails if the move is
// illegal or the puzzle is solved.
func (a Attempt) Play(ctx context.Context, col int) (Attempt, error) {
	if a.State == Solved {
		return a, errors.New("the puzzle is already solved")
	}
	if err := a.Board().Drop(col); err != nil {
		return a, err
	}
	j, played := newJudge(), slices.Concat(a.Played, []int{col})
	rest, isSolution := a.Puzzle.solutionAfter(played)
	if !isSolution && !a.obeys(col) {
		judged, err := j.Move(ctx, a.Board(), col)
		if err != nil {
			return a, err
		}
		if !a.accepts(judged.Played) {
			a.State = Refuted
			a.Remark, err = a.refute(ctx, j, judged)
			return a, err
		}
	}
	next := Attempt{Puzzle: a.Puzzle, Played: played, Plan: a.planAfter(col)}
	switch {
	case next.isFinished():
	case len(rest) > 0:
		next.Played = append(next.Played, rest[0])
	default:
		reply, err := j.Best(ctx, next.Board())
		if err != nil {
			return a, err
		}
		next.Played = append(next.Played, reply.Col)
	}
	if !next.isFinished() {
		return next, nil
	}
	next.State = Solved
	var err error
	next.Remark, err = next.conclude(ctx, j)
	return next, err
}

// solutionAfter returns the rest of the solution, if it begins with the moves played.
func (p Puzzle) solutionAfter(played []int) (rest []int, ok bool) {
	if len(played) > len(p.Solution) || !slices.Equal(played, p.Solution[:len(played)]) {
		return nil, false
	}
	return p.Solution[len(played):], true
}

// accepts reports whether a move does what the task says.
func (a Attempt) accepts(move judge.Verdict) bool {
	p, isFirst := a.Puzzle, len(a.Played) == 0
	inTime := p.Within == 0 || (move.Moves > 0 && move.Moves <= a.movesLeft())
	switch {
	case isFirst && p.mistake == nil:
		return slices.Contains(p.answers, move.Col)
	case isFirst && move.Col == p.mistake.Played.Col: // The coach may have proven more than the judge.
		return false
	case p.Goal == Win:
		return move.Outcome == judge.Win && move.Proven && inTime
	default:
		losesInTime := move.Outcome == judge.Loss && move.Proven && inTime
		return !losesInTime
	}
}

// obeys reports whether the plan's rule allows a move.
func (a Attempt) obeys(col int) bool {
	rule, _ := a.Rule()
	return slices.Contains(rule.Cols, col)
}

// planAfter returns the plan that holds after a right move: the same one if the move kept to
// it, and else any other.
func (a Attempt) planAfter(col int) *coach.Plan {
	switch p := a.Puzzle; {
	case !p.playedOut || p.Within > 0:
		return nil
	case len(a.Played) == 0:
		return p.Plan
	case a.obeys(col):
		return a.Plan
	default:
		return coach.FindPlan(a.Board().After(col), p.Goal.outcome())
	}
}

// Rule returns what the plan has the player do now, if they are carrying one out. To obey
// it is always right.
func (a Attempt) Rule() (_ coach.Answer, ok bool) {
	if a.Plan == nil {
		return coach.Answer{}, false
	}
	return a.Plan.Answer(a.Board())
}

// isFinished reports whether nothing is left to play.
func (a Attempt) isFinished() bool { return !a.Puzzle.playedOut || a.Board().Over() }

// refute shows what comes of a wrong move.
func (a Attempt) refute(ctx context.Context, j *judge.Judge, judged judge.Judgement) (coach.Explanation, error) {
	b, col := a.Board(), judged.Played.Col
	if a.Puzzle.isAboutCentre() {
		groups := groupsThrough(b.Landing(col))
		reason := fmt.Sprintf("Column %d's cell lies in the %d groups that are marked. Another's lies in more.", col+1, len(groups))
		return coach.Explanation{Reason: reason, Side: b.Turn(), Cells: slices.Concat(groups...)}, nil
	}
	why, err := coach.New(j).Refute(ctx, b, judged)
	why.Idea = coach.NoIdea // It may be the answer's.
	return why, err
}

// conclude explains a puzzle that is solved. It speaks first of the move that solved it,
// wherever the puzzle's own reason is about another.
func (a Attempt) conclude(ctx context.Context, j *judge.Judge) (coach.Explanation, error) {
	p, why := a.Puzzle, a.Puzzle.Explanation
	switch {
	case p.mistake != nil:
		why.Reason = "In the game: " + why.Reason
	case len(a.Played) > 1:
		why.Reason = "From the start: " + why.Reason
	case len(p.answers) == 1:
		return why, nil
	default: // Many defences are right, so the lesson lies in one that is not.
		wrong := columns(p.Start, func(c board.Cell) bool { return !slices.Contains(p.answers, c.Col) })
		refuted, err := Attempt{Puzzle: p}.Play(ctx, wrong[0])
		if err != nil {
			return why, err
		}
		why = refuted.Remark
		why.Idea = p.Idea
	}
	praise, err := a.praise(ctx, j)
	why.Reason = praise + "\n\n" + why.Reason
	return why, err
}

// praise says what the player has achieved.
func (a Attempt) praise(ctx context.Context, j *judge.Judge) (string, error) {
	p, b, col := a.Puzzle, a.Board(), a.Played[len(a.Played)-1]
	switch {
	case b.Winner() != board.Empty:
		return coach.Describe(b.UpTo(b.Played()-1), col).Text, nil
	case p.playedOut:
		return "The board is full: a draw.", nil
	case p.Goal == Win:
		return fmt.Sprintf("Column %d wins.", col+1), nil
	}
	judged, err := j.Move(ctx, p.Start, col)
	switch {
	case !judged.Played.Proven:
		return fmt.Sprintf("Column %d is safe, as far as the coach can see.", col+1), err
	case judged.Played.Outcome == judge.Loss:
		return fmt.Sprintf("Column %d is safe for now, though it loses later against best play.", col+1), err
	default:
		return fmt.Sprintf("Column %d is safe.", col+1), err
	}
}

// HintSteps returns three hints on Board, each giving more away: the idea, the cells, and
// the move. Only the last has a Line, which begins with the move.
func (a Attempt) HintSteps(ctx context.Context) ([]coach.Explanation, error) {
	b := a.Board()
	why, col, err := a.nextMove(ctx)
	if err != nil {
		return nil, err
	}
	idea := coach.Explanation{Idea: why.Idea, Reason: why.Idea.Meaning()}
	cells := coach.Explanation{Idea: why.Idea, Side: why.Side, Cells: why.Cells, Reason: "The marked cells are where you can win."}
	if why.Side == b.Turn().Opponent() {
		cells.Reason = fmt.Sprintf("The marked cells are where %v could win.", why.Side)
		idea.Reason = fmt.Sprintf("See what %v could do next. %s", why.Side, idea.Reason)
	}
	if len(why.Cells) == 0 {
		cells.Reason = "The move is in one of the marked cells."
		for _, other := range columns(b, func(c board.Cell) bool { return c.Col%2 == col%2 }) {
			cells.Cells = append(cells.Cells, b.Landing(other))
		}
	}
	if len(why.Line) == 0 || why.Line[0] != col {
		why = coach.Explanation{Idea: why.Idea, Reason: why.Reason, Line: []int{col}}
	}
	if a.Puzzle.mistake != nil && len(a.Played) == 0 {
		why.Reason = fmt.Sprintf("Play column %d.\n\nIn the game: %s", col+1, why.Reason)
	}
	return []coach.Explanation{idea, cells, why}, nil
}

// nextMove returns a right move on Board, and the reason.
func (a Attempt) nextMove(ctx context.Context) (_ coach.Explanation, col int, _ error) {
	p := a.Puzzle
	if len(a.Played) == 0 {
		return p.Explanation, p.Solution[0], nil
	}
	if rule, ok := a.Rule(); ok {
		return coach.Explanation{Idea: p.Idea, Reason: rule.Advice}, rule.Col, nil
	}
	hint, err := coach.New(newJudge()).Hint(ctx, a.Board())
	hint.Idea = cmp.Or(hint.Idea, p.Idea)
	return hint.Explanation, hint.Best.Col, err
}
