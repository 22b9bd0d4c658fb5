package engine

import (
	"context"
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// clearGap is by how much one estimate must beat another to call a move a mistake.
const clearGap = 3 * search.Unit / 2

// Judgement compares a move with the best one. Best is Played itself if the coach
// knows of nothing clearly better.
type Judgement struct {
	Played, Best Verdict
}

// Mistake reports whether the move threw away a win or a draw. That is a fact if
// both verdicts are proven, and otherwise a firm estimate.
func (j Judgement) Mistake() bool { return j.Best.Outcome > j.Played.Outcome }

// Judge reviews the move col, played on the board before.
func (e *Engine) Judge(ctx context.Context, before *board.Board, col int) (Judgement, error) {
	if err := e.acquire(ctx, before); err != nil {
		return Judgement{}, err
	}
	defer e.release()
	if !before.CanDrop(col) {
		return Judgement{}, fmt.Errorf("column %d cannot be played", col+1)
	}
	survey, err := e.surveyWith(ctx, before, col)
	if err != nil {
		return Judgement{}, err
	}
	best := survey.Best()
	played, _ := survey.Of(col)
	if !clearlyBetter(best, played) {
		best = played
	}
	return Judgement{Played: played.Verdict, Best: best.Verdict}, nil
}

// surveyWith returns a survey that has searched col, however far from the action.
func (e *Engine) surveyWith(ctx context.Context, b *board.Board, col int) (Survey, error) {
	if slices.Contains(search.Focus(&e.field), col) {
		return e.survey(ctx, b, nil)
	}
	return e.newSurveyor(b, nil).run(ctx, col)
}

// worth puts a proof on the scale of the estimates. The search's own score will
// not do, as the proof may be the solver's.
func (f Finding) worth() search.Score {
	if f.Proven {
		return search.Score(f.Outcome) * search.WinIn(0)
	}
	return f.estimate
}

func clearlyBetter(a, b Finding) bool {
	if a.Proven && b.Proven {
		return a.standing() > b.standing()
	}
	return a.worth() >= b.worth()+clearGap
}
