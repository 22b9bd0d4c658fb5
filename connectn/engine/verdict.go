package engine

import (
	"cmp"
	"context"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Outcome is how a game ends for one player.
type Outcome = judge.Outcome

// The outcomes, worst first.
const (
	Loss = judge.Loss
	Draw = judge.Draw
	Win  = judge.Win
)

func pointsOf(o Outcome) float64 { return float64(o-Loss) / 2 }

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
	survey, err := e.Survey(ctx, b, nil)
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(survey))
	for i, finding := range survey {
		verdicts[i] = finding.Verdict
	}
	return verdicts, nil
}
