package odds

import (
	"context"
	"fmt"

	"dropline/linesweeper/odds/internal/estimate"
	"dropline/linesweeper/odds/internal/exact"
)

// Judgement compares a choice with best play.
type Judgement struct {
	// Best is the advice on the line before the choice. If the choice was
	// certainly safe, Best is that choice, and its worth may be a rough estimate.
	Best Advice
	// Cost is the expected points that the choice gave up: 0 for any best choice.
	Cost float64
	// Risk is the chance that the choice was a mine, and 0 for Bank.
	Risk float64
	// Exact is false if Cost is an estimate. Such a Cost is 0 unless it stands
	// clear of the estimate's own error.
	Exact bool
}

// An estimated cost counts only if it is above both of these together.
const (
	noiseMargin  = 3    // standard errors
	policyMargin = 0.02 // of the best worth, as playouts fall short of best play
)

// Judge weighs one choice, a hidden position or Bank, against best play. Any
// other choice is an error; apart from that, the only error is that of ctx.
func (l Line) Judge(ctx context.Context, choice int) (Judgement, error) {
	if choice != Bank && (choice < 1 || choice > l.board.Len() || !l.board.IsHidden(choice-1)) {
		return Judgement{}, fmt.Errorf("the choice is %d, but must be Bank or a hidden position from 1 to %d", choice, l.board.Len())
	}
	judgement := l.judge(ctx, choice, fullEffort)
	if err := ctx.Err(); err != nil {
		return Judgement{}, err
	}
	return judgement, nil
}

func (l Line) judge(ctx context.Context, choice int, e effort) Judgement {
	if choice != Bank && l.board.Probabilities()[choice-1] == 0 {
		best, _ := newCoach(ctx, l, lightEffort).adviseSafe(choice)
		return Judgement{Best: best, Exact: true}
	}
	return newCoach(ctx, l, e).judge(choice)
}

func (c *coach) judge(choice int) Judgement {
	best, variance := c.advise()
	j := Judgement{Best: best, Risk: c.risk(choice), Exact: best.Exact}
	if choice == best.Position || c.ctx.Err() != nil {
		return j
	}
	worth, known := c.exactWorth(choice)
	j.Exact = j.Exact && known
	chosen := estimate.Estimate{Mean: worth}
	if !known {
		chosen = c.estimatedWorth(choice)
	}
	// A known worth needs no allowance for the policy, which can only make the
	// best choice look worse than it is.
	atLeast := estimate.Estimate{Mean: best.Expected - exact.Tolerance, Variance: variance}
	if !known {
		atLeast.Mean *= 1 - policyMargin
	}
	if atLeast.Exceeds(chosen, noiseMargin) || known && best.Low > worth+exact.Tolerance {
		j.Cost = best.Expected - chosen.Mean
	}
	return j
}

// exactWorth returns the mean final score of best play after a choice, and
// reports whether it could be found.
func (c *coach) exactWorth(choice int) (worth float64, known bool) {
	switch {
	case choice == Bank:
		return float64(c.board.Revealed), true
	case c.risks[choice-1] == 1:
		return 0, true
	case c.search == nil:
		return 0, false
	}
	c.search.Extend(c.effort.search / 2)
	for _, o := range c.board.Reveal(choice - 1) {
		found := c.search.Value(o.Board)
		if !found.Exact {
			return 0, false
		}
		worth += float64(o.Chance * found.Value)
	}
	return float64(worth * c.safeStartFactor()), true
}

func (c *coach) estimatedWorth(position int) estimate.Estimate {
	e, factor := estimate.Reveal(c.ctx, c.board, position-1, c.effort.playouts), c.safeStartFactor()
	return estimate.Estimate{Mean: float64(e.Mean * factor), Variance: float64(e.Variance * factor * factor)}
}
