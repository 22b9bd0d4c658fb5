package puzzle

import (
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
	// Wrong counts the moves that were refuted, each once.
	Wrong int
	// Refutation, in the state Refuted, shows on Board what comes of the wrong move.
	Refutation coach.Explanation

	// refuted holds the wrong moves that were tried on Board.
	refuted []int
}

// Board returns the position after Played.
func (a Attempt) Board() *board.Board { return after(a.Puzzle.Start, a.Played...) }

// left returns the number of moves that remain for a tactic.
func (a Attempt) left() int { return a.Puzzle.Within - len(a.Played)/2 }

// Task says what the player has to do next.
func (a Attempt) Task() string {
	switch {
	case len(a.Played) == 0 || a.State == Solved:
		return a.Puzzle.Task()
	case a.Puzzle.playedOut:
		return "Now play it out: " + a.Puzzle.Plan.Method()
	case a.left() == 1:
		return "Now win."
	default:
		return fmt.Sprintf("Win in %d more moves.", a.left())
	}
}

// Play returns the attempt after the player's move, and leaves a as it is. In a win that is
// played out, a right move gets the reply that holds out longest. It fails if the move is
// illegal or the puzzle is solved.
func (a Attempt) Play(ctx context.Context, col int) (Attempt, error) {
	if a.State == Solved {
		return a, errors.New("the puzzle is already solved")
	}
	b, next := a.Board(), a.Board()
	if err := next.Drop(col); err != nil {
		return a, err
	}
	j, played := newJudge(), slices.Concat(a.Played, []int{col})
	rest, expected := a.solutionAfter(played)
	if !expected {
		ply, err := coach.New(j).Move(ctx, b, col)
		if err != nil {
			return a, err
		}
		if !a.accepts(ply) {
			return a.refute(ctx, j, ply)
		}
	}
	now := Attempt{Puzzle: a.Puzzle, Played: played, Wrong: a.Wrong}
	switch {
	case next.Over() || a.Puzzle.Within == 0 && !a.Puzzle.playedOut:
		now.State = Solved
	case len(rest) > 0:
		now.Played = append(played, rest[0])
	default:
		reply, err := j.Best(ctx, next)
		if err != nil {
			return a, err
		}
		now.Played = append(played, reply.Col)
	}
	return now, nil
}

// solutionAfter returns how the solution goes on, if it begins with some moves.
func (a Attempt) solutionAfter(moves []int) (rest []int, ok bool) {
	solution := a.Puzzle.Solution
	if len(moves) > len(solution) || !slices.Equal(moves, solution[:len(moves)]) {
		return nil, false
	}
	return solution[len(moves):], true
}

// accepts reports whether a move that is not the solution's will do as well.
func (a Attempt) accepts(ply coach.Ply) bool {
	p, move, first := a.Puzzle, ply.Played, len(a.Played) == 0
	switch {
	case first && p.mistake == nil:
		return slices.Contains(p.answers, move.Col)
	case first && move.Col == p.mistake.Played.Col:
		return false
	case p.Within > 0:
		return move.Outcome == judge.Win && move.Moves > 0 && move.Moves <= a.left()
	case p.Goal == Win:
		return move.Outcome == judge.Win
	default: // A person need not find the best defence, only one that is nearer to it than to the mistake.
		return ply.Grade != coach.Blunder && ply.Cost < p.mistake.Cost/2
	}
}

func (a Attempt) refute(ctx context.Context, j *judge.Judge, ply coach.Ply) (Attempt, error) {
	why, err := coach.New(j).Refute(ctx, a.Board(), ply.Judgement)
	if err != nil {
		return a, err
	}
	move := ply.Played
	if a.Puzzle.Within > 0 && len(why.Line) == 0 && (move.Outcome == judge.Win || !move.Proven) {
		why.Reason = fmt.Sprintf("Column %d does not win in %d.", move.Col+1, a.left())
	}
	a.State = Refuted
	a.Refutation = why
	if !slices.Contains(a.refuted, move.Col) {
		a.refuted = slices.Concat(a.refuted, []int{move.Col})
		a.Wrong++
	}
	return a, nil
}

// HintSteps returns three hints on Board, each giving more away: the idea, the cells, and
// the move. Only the last has a Line, which begins with the move.
func (a Attempt) HintSteps(ctx context.Context) ([]coach.Explanation, error) {
	why, col, err := a.nextMove(ctx)
	if err != nil {
		return nil, err
	}
	b := a.Board()
	idea := coach.Explanation{Idea: why.Idea, Reason: why.Idea.Meaning()}
	cells := coach.Explanation{Idea: why.Idea, Side: why.Side, Cells: why.Cells, Reason: "The marked cells are where you can win."}
	if why.Side == b.Turn().Opponent() {
		cells.Reason = fmt.Sprintf("The marked cells are where %v could win.", why.Side)
		idea.Reason = fmt.Sprintf("See what %v could do next. %s", why.Side, idea.Reason)
	}
	if len(why.Cells) == 0 {
		cells.Reason = "The move is in one of the marked cells."
		cells.Cells = shortList(b, col)
	}
	if len(why.Line) == 0 || why.Line[0] != col {
		why = coach.Explanation{Idea: why.Idea, Reason: fmt.Sprintf("Play column %d. %s", col+1, why.Reason), Line: []int{col}}
	}
	return []coach.Explanation{idea, cells, why}, nil
}

// nextMove returns a right move on Board, and the reason. It keeps to the puzzle's own
// plan or line for as long as that wins.
func (a Attempt) nextMove(ctx context.Context) (_ coach.Explanation, col int, _ error) {
	p, b, j := a.Puzzle, a.Board(), newJudge()
	if len(a.Played) == 0 {
		return p.Explanation, p.Solution[0], nil
	}
	if p.playedOut {
		col, rule := p.Plan.Reply(b)
		if judged, err := j.Move(ctx, b, col); err == nil && judged.Played.Outcome == judge.Win {
			reason := fmt.Sprintf("Play column %d: %s", col+1, rule.Explain())
			return coach.Explanation{Idea: p.Idea, Reason: reason, Line: []int{col}}, col, nil
		}
	}
	hint, err := coach.New(j).Hint(ctx, b)
	if hint.Idea == coach.NoIdea {
		hint.Idea = p.Idea
	}
	return hint.Explanation, hint.Best.Col, err
}

// shortList returns the cells of a move and of one other, which may lie on either side.
func shortList(b *board.Board, col int) []board.Cell {
	others := slices.DeleteFunc(openColumns(b), func(other int) bool { return other == col })
	if len(others) == 0 {
		return []board.Cell{b.Landing(col)}
	}
	return []board.Cell{b.Landing(col), b.Landing(others[b.Played()%len(others)])}
}
