package odds

import (
	"context"
	"fmt"

	"dropline/linesweeper/odds/internal/estimate"
	"dropline/linesweeper/odds/internal/exact"
)

// Judgement compares a choice with best play.
type Judgement struct {
	// Best is the advice on the line before the choice.
	Best Advice
	// Cost is the expected points that the choice gave up: 0 for any best choice.
	Cost float64
	// Risk is the chance that the choice was a mine, and 0 for Bank.
	Risk float64
	// Exact is false if Cost is an estimate.
	Exact bool
}

// Judge weighs one choice, a hidden position or Bank, against best play.
func (l Line) Judge(ctx context.Context, choice int) (Judgement, error) {
	if choice != Bank && (choice < 1 || choice > l.board.Len() || !l.board.IsHidden(choice-1)) {
		return Judgement{}, fmt.Errorf("choice is %d, but must be Bank or a hidden position from 1 to %d", choice, l.board.Len())
	}
	j := newCoach(ctx, l).judge(choice)
	if err := ctx.Err(); err != nil {
		return Judgement{}, err
	}
	return j, nil
}

func (c *coach) judge(choice int) Judgement {
	if choice != Bank && c.risks[choice-1] == 0 {
		low := estimate.Low(c.board)
		return Judgement{Best: Advice{Position: choice, Expected: low, Low: low, High: estimate.High(c.board)}, Exact: true}
	}
	j := Judgement{Best: c.advise(), Risk: c.risk(choice)}
	j.Exact = j.Best.Exact
	if choice == j.Best.Position {
		return j
	}
	worth, doubt := float64(c.board.Revealed), exact.Tolerance
	if choice != Bank {
		worth = 0
		if j.Exact = j.Exact && c.search != nil; j.Exact {
			c.search.Extend(searchBudget)
			for _, o := range c.board.Reveal(choice - 1) {
				found := c.search.Value(o.Board)
				worth += float64(o.Chance * found.Value)
				j.Exact = j.Exact && found.Exact
			}
		}
		if !j.Exact {
			worth = estimate.Reveal(c.ctx, c.board, choice-1, playoutBudget).Mean
		}
	}
	if !j.Exact {
		doubt = 0.03 * j.Best.Expected
	}
	if cost := j.Best.Expected - float64(c.scale*worth); cost > doubt {
		j.Cost = cost
	}
	return j
}
