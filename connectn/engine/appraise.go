package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/search"
	"dropline/connectn/solver"
)

const (
	coachWork = 800 * millisecond

	// The scout may spend scoutNodes on one question, and is asked no more about a
	// position once it has spent that in all.
	scoutNodes = 2_000_000
	scoutBytes = 16 << 20

	// leaning is the estimate beyond which a move no longer counts as about even.
	leaning = field.Unit
)

// appraisal is a verdict and the search's score behind it.
type appraisal struct {
	Verdict
	score search.Score
}

func newAppraisal(line search.Line) appraisal {
	a := appraisal{Verdict{Col: line.Col}, line.Score}
	if line.Proven {
		a.settle(outcomeOf(line.Score), line.Score.Plies())
	} else {
		a.Outcome = outcomeOf(line.Score / leaning)
	}
	return a
}

// settle records a proof. Plies counts this move too, and is 0 if unknown.
func (a *appraisal) settle(outcome Outcome, plies int) {
	a.Outcome, a.Proven, a.Moves = outcome, true, 0
	if outcome != Draw {
		a.Moves = (plies + 1) / 2
	}
}

// standing orders moves by their verdicts: quick wins first and quick losses last.
func (a appraisal) standing() int {
	if !a.Proven || a.Outcome == Draw {
		return int(a.Outcome)
	}
	return int(a.Outcome) * (math.MaxInt32 - cmp.Or(a.Moves, board.MaxCells))
}

func bestFirst(a, b appraisal) int { return cmp.Compare(b.standing(), a.standing()) }

// appraise ranks the moves near the action and the included ones, best first.
func (e *Engine) appraise(ctx context.Context, b *board.Board, include ...int) ([]appraisal, error) {
	request := search.Request{Work: coachWork, Every: true, Include: include}
	prove := func(context.Context, *board.Board, []appraisal) error { return nil }
	switch shape := b.Shape(); {
	case shape == board.Standard():
		request.Work, prove = shortlistWork, e.proveAll
	case shape.Cols*(shape.Rows+1) <= 64: // the solver is fast on a board that fits a word
		request.Work, prove = coachWork/4, e.proveSome
	}
	lines, err := e.searcher.Rank(ctx, &e.field, request)
	if err != nil {
		return nil, err
	}
	ranked := make([]appraisal, len(lines))
	for i, line := range lines {
		ranked[i] = newAppraisal(line)
	}
	if err := prove(ctx, b, ranked); err != nil {
		return nil, err
	}
	slices.SortStableFunc(ranked, bestFirst)
	return ranked, nil
}

func (e *Engine) proveAll(ctx context.Context, b *board.Board, moves []appraisal) error {
	for i := range moves {
		if err := moves[i].prove(ctx, e.solver, b); err != nil {
			return err
		}
	}
	return nil
}

// proveSome proves moves in turn until the scout's budget is spent.
func (e *Engine) proveSome(ctx context.Context, b *board.Board, moves []appraisal) error {
	e.scout.Reset() // Otherwise what is proven would depend on earlier calls.
	limit := e.scout.Nodes() + scoutNodes
	for i := 0; i < len(moves) && e.scout.Nodes() < limit; i++ {
		if err := moves[i].prove(ctx, e.scout, b); err != nil && !errors.Is(err, solver.ErrBudget) {
			return err
		}
	}
	return nil
}

// measureBest finds how soon the game ends after each move that shares the best
// outcome, and ranks them by that. The moves must all be proven.
func (e *Engine) measureBest(ctx context.Context, b *board.Board, ranked []appraisal) error {
	for i := range ranked {
		if a := &ranked[i]; a.Outcome == ranked[0].Outcome && a.Moves == 0 {
			if err := a.prove(ctx, e.solver, b); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(ranked, bestFirst)
	return nil
}

// prove replaces the search's verdict with the solver's, or fails and leaves it.
// A verdict that is proven already gains its number of moves.
func (a *appraisal) prove(ctx context.Context, s *solver.Solver, before *board.Board) error {
	b := before.Clone()
	if err := b.Drop(a.Col); err != nil {
		return err
	}
	switch {
	case b.Over() || a.Proven && a.Outcome == Draw:
		// The search has left nothing to find out.
	case quick(b, 0) || a.Proven: // Its end is near, or its outcome in the table.
		score, err := s.Solve(ctx, b)
		if err != nil {
			return err
		}
		a.settle(-outcomeOf(score), 1+solver.Plies(b, score))
	default:
		outcome, err := solveOutcome(ctx, s, b)
		if err != nil {
			return err
		}
		a.settle(-outcome, 0)
	}
	return nil
}

// solveOutcome returns the result of best play for the side to move, which is far
// cheaper than its score.
func solveOutcome(ctx context.Context, s *solver.Solver, b *board.Board) (Outcome, error) {
	for _, outcome := range [...]Outcome{Win, Draw} {
		if ok, err := s.AtLeast(ctx, b, int(outcome)); ok || err != nil {
			return outcome, err
		}
	}
	return Loss, nil
}
