package coach

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/internal/deduce"
	"dropline/linesweeper/odds"
)

// mine is how a finished round shows a mine.
const mine = '*'

// mostStudied bounds the work on a round of very many guesses. The choice that
// ended the round is studied all the same.
const mostStudied = 100

// Round is a finished round. It ended on a mine if its last reveal shows one,
// and was banked otherwise.
type Round struct {
	// Cells is the line at the end, with '*' for a mine. Only the positions in
	// Reveals are read.
	Cells     string
	Mines     int
	SafeStart bool
	Reveals   []int
}

// Before returns what the player saw after a number of safe reveals, such as
// the Turn of a Step.
func (r Round) Before(turn int) Sight {
	cells := bytes.Repeat([]byte{chains.Hidden}, len(r.Cells))
	for _, position := range r.Reveals[:turn] {
		cells[position-1] = r.Cells[position-1]
	}
	return Sight{Cells: string(cells), Mines: r.Mines, SafeStart: r.SafeStart}
}

// Review is a round, weighed against best play.
type Review struct {
	Steps []Step
	Score int
	// Par is what best play averages on such a line.
	Par float64
	// Judgement is from 0 to 100. Each choice keeps a share of what best play
	// would average from there, and this is the product of those shares. Whether
	// a guess then met a mine has no part in it.
	Judgement int
	// Luck is the points that chance added or took: Score less Par, with the
	// costs of the choices put back.
	Luck float64
	// Exact is false if any of these rests on an estimate.
	Exact bool
}

// Review judges each choice by what the player saw at the time. Apart from a
// round that cannot have been played, the only error is that of ctx.
func (r Round) Review(ctx context.Context) (Review, error) {
	choices, err := r.choices()
	if err != nil {
		return Review{}, err
	}
	w := walk{round: r, cells: []byte(r.Before(0).Cells), kept: 1}
	for turn, choice := range choices {
		if err := w.take(ctx, turn, choice, turn == len(choices)-1); err != nil {
			return Review{}, err
		}
	}
	review := Review{Steps: w.steps, Par: w.par.Expected, Judgement: int(math.Round(100 * w.kept)), Exact: w.par.Exact}
	if len(choices) > len(r.Reveals) {
		review.Score = len(r.Reveals)
	}
	review.Luck = float64(review.Score) - review.Par
	for i := range review.Steps {
		step := &review.Steps[i]
		review.Luck, review.Exact = review.Luck+step.Cost, review.Exact && step.Exact
		step.describeRun()
	}
	return review, nil
}

// choices returns the reveals, and odds.Bank after them unless they end on a mine.
func (r Round) choices() ([]int, error) {
	seen, dead := make([]bool, len(r.Cells)), false
	for _, position := range r.Reveals {
		if dead || position < 1 || position > len(r.Cells) || seen[position-1] || r.Cells[position-1] == chains.Hidden {
			return nil, fmt.Errorf("position %d cannot have been revealed in this round", position)
		}
		seen[position-1], dead = true, r.Cells[position-1] == mine
	}
	if dead {
		return r.Reveals, nil
	}
	return append(slices.Clip(r.Reveals), odds.Bank), nil
}

// walk goes through a round, and studies the whole line only where the clues
// nearby do not show a choice to be safe.
type walk struct {
	round   Round
	cells   []byte
	risks   []float64 // at the last study; what was safe then is safe still
	studied int
	steps   []Step
	par     odds.Advice
	kept    float64
}

func (w *walk) take(ctx context.Context, turn, choice int, last bool) error {
	step := Step{Turn: turn, Choices: []int{choice}, Grade: Sure, Exact: true}
	switch {
	case !last && w.isSure(choice):
	case !last && w.studied >= mostStudied:
		step.Grade, step.Exact = Unjudged, false
	default:
		if err := w.judge(ctx, &step); err != nil {
			return err
		}
	}
	if n := len(w.steps) - 1; n >= 0 && step.Grade.runs() && w.steps[n].Grade == step.Grade {
		w.steps[n].Choices = append(w.steps[n].Choices, choice)
	} else {
		w.steps = append(w.steps, step)
	}
	if !last {
		w.cells[choice-1] = w.round.Cells[choice-1]
	}
	return ctx.Err()
}

func (w *walk) isSure(position int) bool {
	if w.risks != nil && w.risks[position-1] == 0 {
		return true
	}
	proof, ok := deduce.ByClues(w.cells, position)
	return ok && !proof.Mine()
}

func (w *walk) judge(ctx context.Context, step *Step) error {
	study, err := Sight{string(w.cells), w.round.Mines, w.round.SafeStart}.study()
	if err != nil {
		return err
	}
	w.studied++
	w.risks = study.board.Probabilities()
	choice := step.Choices[0]
	if choice != odds.Bank && w.risks[choice-1] == 0 {
		if step.Turn == 0 { // There are no mines.
			w.par = odds.Advice{Expected: float64(len(w.cells)), Exact: true}
		}
		return nil
	}
	judgement, err := study.line.Judge(ctx, choice)
	if err != nil {
		return err
	}
	if step.Turn == 0 {
		w.par = judgement.Best
	}
	step.Cost, step.Exact, step.Grade = judgement.Cost, judgement.Exact, grade(judgement)
	w.kept *= 1 - shareLost(judgement)
	step.Remark = study.remark(choice, judgement, step.Grade)
	if choice != odds.Bank && w.round.Cells[choice-1] == mine {
		step.Text += hit(judgement, step.Grade)
	}
	return nil
}
