package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/internal/tactics"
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
	// Wrong counts the moves that were refuted.
	Wrong int
	// Refutation, in the state Refuted, shows the wrong move and the reply on Board.
	Refutation coach.Explanation
}

// Board returns the position after Played.
func (a Attempt) Board() (*board.Board, error) {
	b, err := a.Puzzle.Board()
	for i := 0; i < len(a.Played) && err == nil; i++ {
		err = b.Drop(a.Played[i])
	}
	return b, err
}

// Left returns the number of moves that remain for a win.
func (a Attempt) Left() int { return a.Puzzle.Within - (len(a.Played)+1)/2 }

// Play returns the attempt after the player's move, and leaves a as it is. Any move
// that still reaches the goal in time is right, and gets the reply that holds out
// longest. It fails if the move is illegal or the puzzle is solved.
func (a Attempt) Play(ctx context.Context, c *coach.Coach, col int) (Attempt, error) {
	if a.State == Solved {
		return a, errors.New("the puzzle is already solved")
	}
	b, err := a.Board()
	if err != nil {
		return a, err
	}
	next := b.Clone()
	if err := next.Drop(col); err != nil {
		return a, err
	}
	p, now := newProver(ctx), Attempt{Puzzle: a.Puzzle, Played: slices.Concat(a.Played, []int{col}), Wrong: a.Wrong}
	switch solution := a.Puzzle.Solution; {
	case !p.reaches(b, col, a.Puzzle.Goal, a.Left()):
		now.State, now.Played, now.Wrong = Refuted, a.Played, a.Wrong+1
		now.Refutation, err = a.refute(ctx, c, b, col)
	case a.Puzzle.Goal == Defend || next.Over():
		now.State = Solved
	case len(solution) > len(now.Played) && slices.Equal(now.Played, solution[:len(now.Played)]):
		now.Played = append(now.Played, solution[len(now.Played)])
	default:
		if line := p.bestPlay(next); p.err == nil {
			now.Played = append(now.Played, line[0])
		}
	}
	if err := cmp.Or(p.err, err); err != nil {
		return a, err
	}
	return now, nil
}

// refute explains the opponent's best reply to a wrong move, which leaves the right
// one still to be found.
func (a Attempt) refute(ctx context.Context, c *coach.Coach, b *board.Board, col int) (coach.Explanation, error) {
	next := tactics.Next(b, col)
	reply, err := c.Hint(ctx, next)
	if err != nil {
		return coach.Explanation{}, err
	}
	var fault string
	switch best := reply.Best; {
	case a.Puzzle.Goal == Defend, best.Proven && best.Outcome == judge.Win:
		fault = "loses"
	case best.Proven && best.Outcome == judge.Draw:
		fault = "only draws"
	case best.Proven:
		fault = fmt.Sprintf("still wins, but not in %d", a.Left())
	default:
		fault = fmt.Sprintf("does not win in %d", a.Left())
	}
	why := reply.Explanation
	if len(why.Line) == 0 { // It shows what the reply prevents, which may be the answer.
		why = coach.Explanation{
			Reason: fmt.Sprintf("Column %d stops the attack.", reply.Best.Col+1),
			Line:   []int{reply.Best.Col},
		}
	}
	whose := fmt.Sprintf("Now it is %v's move. ", reply.Side())
	if rest, namesColumn := strings.CutPrefix(why.Reason, "Column "); namesColumn {
		whose, why.Reason = fmt.Sprintf("%v's reply in column ", reply.Side()), rest
	}
	why.Reason = fmt.Sprintf("Column %d %s. %s%s", col+1, fault, whose, why.Reason)
	why.Line = slices.Insert(why.Line, 0, col)
	return why, nil
}
