package engine

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Outcome is judge.Outcome.
type Outcome = judge.Outcome

// The outcomes.
const (
	Loss = judge.Loss
	Draw = judge.Draw
	Win  = judge.Win
)

// Verdict is part of a judge.Verdict.
type Verdict struct {
	Col     int
	Outcome Outcome
	Proven  bool
	Moves   int
}

func part(v judge.Verdict) Verdict { return Verdict{v.Col, v.Outcome, v.Proven, v.Moves} }

// Finding is a judge.Verdict.
type Finding struct {
	Verdict
	whole judge.Verdict
}

// Chances is that of judge.Verdict.
func (f Finding) Chances() float64 { return f.whole.Chances() }

// Survey is judge.Columns.
type Survey []Finding

// Of returns the finding on a column.
func (s Survey) Of(col int) (Finding, bool) {
	for _, f := range s {
		if f.Col == col {
			return f, true
		}
	}
	return Finding{}, false
}

func surveyOf(columns judge.Columns) (s Survey) {
	for _, v := range columns {
		s = append(s, Finding{part(v), v})
	}
	return s
}

// Survey is the judge's Columns.
func (e *Engine) Survey(ctx context.Context, b *board.Board, progress func(Survey)) (Survey, error) {
	columns, err := e.judge.Columns(ctx, b, func(c judge.Columns) {
		if progress != nil {
			progress(surveyOf(c))
		}
	})
	return surveyOf(columns), err
}

// Hint is the judge's Best.
func (e *Engine) Hint(ctx context.Context, b *board.Board) (Finding, error) {
	columns, err := e.judge.Columns(ctx, b, nil)
	if err != nil {
		return Finding{}, err
	}
	return Finding{part(columns.Best()), columns.Best()}, nil
}

// Judgement is part of a judge.Judgement.
type Judgement struct{ Played, Best Verdict }

// Judge is the judge's Move.
func (e *Engine) Judge(ctx context.Context, before *board.Board, col int) (Judgement, error) {
	judged, err := e.judge.Move(ctx, before, col)
	return Judgement{part(judged.Played), part(judged.Best)}, err
}
