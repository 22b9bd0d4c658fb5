package engine

import (
	"cmp"
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
)

// Outcome is how a game ends for one player.
type Outcome int

// The outcomes, worst first.
const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// outcomeOf returns the outcome that has the sign of score.
func outcomeOf[S ~int | ~int32](score S) Outcome { return Outcome(cmp.Compare(score, 0)) }

// Verdict is what comes of a move, for the player who makes it.
type Verdict struct {
	Col int

	// Outcome is the result of best play if Proven. Otherwise it is the way that
	// the estimate leans, and Draw means about even.
	Outcome Outcome
	Proven  bool

	// Moves is the number of moves within which the winner can force the end,
	// counting only the winner's own, and this one if it is the winner's. It is 0
	// for a draw, for an estimate, and where only the outcome was proven.
	Moves int
}

// Verdicts returns a verdict on every playable column, from left to right. On a
// wide board, columns far from the action are not searched.
func (e *Engine) Verdicts(ctx context.Context, b *board.Board) ([]Verdict, error) {
	if err := e.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer e.release()
	searched, err := e.appraise(ctx, b)
	if err != nil {
		return nil, err
	}
	idle := idleOutcome(searched)
	slices.SortFunc(searched, func(a, b appraisal) int { return cmp.Compare(a.Col, b.Col) })

	verdicts := make([]Verdict, 0, e.field.OpenColumns())
	for col := range b.Shape().Cols {
		switch {
		case col%(1<<12) == 0 && ctx.Err() != nil:
			return nil, ctx.Err()
		case len(searched) > 0 && searched[0].Col == col:
			verdicts, searched = append(verdicts, searched[0].Verdict), searched[1:]
		case b.CanDrop(col):
			verdicts = append(verdicts, glance(&e.field, col, idle))
		}
	}
	return verdicts, nil
}

// idleOutcome guesses what comes of playing far from the action: the same as of
// the worst move near it that does not lose at once.
func idleOutcome(ranked []appraisal) Outcome {
	for _, a := range slices.Backward(ranked) {
		if a.Outcome != Loss || a.Moves != 1 {
			return a.Outcome
		}
	}
	return Draw
}

// glance gives a verdict without a search.
func glance(f *field.Field, col int, guess Outcome) Verdict {
	switch {
	case f.WinsAt(f.Turn(), col):
		return Verdict{Col: col, Outcome: Win, Proven: true, Moves: 1}
	case f.Blunder(col):
		return Verdict{Col: col, Outcome: Loss, Proven: true, Moves: 1}
	default:
		return Verdict{Col: col, Outcome: guess, Proven: f.Drawn()}
	}
}
