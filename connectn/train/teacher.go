// Package train teaches how to win ConnectN from the first move, or from any won position.
//
// A Teacher gives the move that heads most directly for one of the coach's plans, and plays
// the defence in a Game. Progress follows a learner's games, and sets the next one.
//
// Columns count from 0, except in text.
package train

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

// Teacher teaches won positions. It is safe for concurrent use. No method changes the board
// that it is given, and each returns its context's error soon after that is cancelled.
type Teacher struct {
	coach  *coach.Coach
	engine *engine.Engine
}

// New returns a teacher that has c explain, and e play the defence that people would.
func New(c *coach.Coach, e *engine.Engine) *Teacher { return &Teacher{c, e} }

// Works reports whether training works from a position: whether the solver settles every
// move from there on while somebody waits. It takes no search.
func Works(b *board.Board) bool {
	const mostCells = 400
	shape := b.Shape()
	isNarrow := shape.Cols <= board.Standard().Cols // On a wider board, the first moves take seconds.
	isEndgame := judge.Endgame(b) && shape.Cells() <= mostCells
	return shape == board.Standard() || (judge.Small(shape) && isNarrow) || isEndgame
}

// Check says why a position cannot be trained, or returns nil if it can.
func (t *Teacher) Check(ctx context.Context, b *board.Board) error {
	if !Works(b) {
		return fmt.Errorf("training needs exact scores, and on %v the solver has them in time only later in the game: use 6x7x4", b.Shape())
	}
	won, err := newSearch(ctx).solver.AtLeast(ctx, b, 1)
	if err == nil && !won {
		return fmt.Errorf("training needs a won position, but %v, who is to move, cannot force a win", b.Turn())
	}
	return err
}

// Advice is a move, and why to play it.
type Advice struct {
	judge.Verdict
	coach.Explanation
	// Keeps is the plan that the move begins or carries on, or nil. Rule is then the number of
	// the rule that gives the move, or 0 for the one that begins it.
	Keeps *coach.Plan
	Rule  int
}

// Advise returns the move of a plan, which may be nil, for as long as the game has kept to
// that and offers no more. Otherwise it returns the taught move if b is won and training Works
// there, and else the coach's hint. It fails if the game is over.
func (t *Teacher) Advise(ctx context.Context, b *board.Board, plan *coach.Plan) (Advice, error) {
	answer, keeps := plan.Answer(b)
	kept := Advice{Explanation: coach.Explanation{Reason: answer.Advice}, Keeps: plan, Rule: answer.Number}
	if keeps {
		kept.Verdict = judge.Decided(answer.Col, plan.Goal)
	}
	if kept.Outcome == judge.Win {
		return kept, nil
	}
	if s := newSearch(ctx); Works(b) && len(s.winningMoves(b)) > 0 && s.shortestWin(b) == 0 {
		return s.teach(b), ctx.Err()
	}
	hint, err := t.coach.Hint(ctx, b)
	if keeps && hint.Best.Outcome != judge.Win {
		return kept, err
	}
	advice := Advice{Verdict: hint.Best, Explanation: hint.Explanation}
	if len(hint.Line) == 1 { // Any other plan lies at the end of one possible line.
		advice.Keeps = hint.Plan
	}
	return advice, err
}

// teach returns the taught move of a position that is won, but not by a short win.
func (s search) teach(b *board.Board) Advice {
	if col, plan := s.simplestPlan(b); plan != nil {
		why := plan.Explain()
		return Advice{Verdict: s.verdict(b, col), Explanation: why, Keeps: why.Plan}
	}
	best := s.mostDirect(b)
	order := fmt.Sprintf("Play %d.", best.col+1)
	if len(s.winningMoves(b)) == 1 {
		order = fmt.Sprintf("Play %d, the only move that wins.", best.col+1)
	}
	return Advice{Verdict: s.verdict(b, best.col), Explanation: coach.Explanation{Reason: order + " " + best.tell(b.Turn().Opponent())}}
}
