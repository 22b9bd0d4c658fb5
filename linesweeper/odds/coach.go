package odds

import (
	"cmp"
	"context"
	"slices"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/odds/internal/estimate"
	"dropline/linesweeper/odds/internal/exact"
)

// effort is counted in work, not time, so that results repeat.
type effort struct {
	search   int // for the exact search
	playouts int // for the estimate of one choice
}

var (
	fullEffort = effort{search: 21_000_000, playouts: 2_000_000}
	// lightEffort is for the worth of a line on which the choice is already clear.
	lightEffort = effort{search: 20_000, playouts: 20_000}
)

// coach answers questions about one line. It tries bounds in closed form, then
// the exact search, then playouts. Its answers are meaningless once ctx is done.
type coach struct {
	ctx    context.Context
	line   Line
	board  *chains.Board
	effort effort
	risks  []float64     // without a safe start
	search *exact.Search // nil if the line is too long to search
}

func newCoach(ctx context.Context, l Line, e effort) *coach {
	search, _ := exact.New(ctx, l.board, e.search)
	return &coach{ctx: ctx, line: l, board: l.board, effort: e, risks: l.board.Probabilities(), search: search}
}

// advise returns the advice, and the variance of Expected if that is an estimate.
func (c *coach) advise() (advice Advice, variance float64) {
	if i, risk := c.board.Safest(); risk == 0 {
		advice, variance = c.adviseSafe(i + 1)
	} else {
		advice, variance = c.adviseGuess(risk)
	}
	advice.Risk = c.risk(advice.Position)
	for _, score := range [...]*float64{&advice.Expected, &advice.Low, &advice.High} {
		*score = min(*score*c.safeStartFactor(), float64(c.board.Safe))
	}
	return advice, variance * c.safeStartFactor() * c.safeStartFactor()
}

// safeStartFactor turns the worth of a reveal into its worth under a safe
// start, which is its worth given that it is safe.
func (c *coach) safeStartFactor() float64 {
	if !c.line.safeStart {
		return 1
	}
	return float64(c.board.Len()) / float64(c.board.Safe)
}

func (c *coach) risk(choice int) float64 {
	if choice == Bank || c.line.safeStart {
		return 0
	}
	return c.risks[choice-1]
}

// adviseSafe values the line when the best choice is a safe position.
func (c *coach) adviseSafe(position int) (advice Advice, variance float64) {
	low, high := estimate.Low(c.board), estimate.High(c.board)
	if high <= low+exact.Tolerance {
		return proven(position, low), 0
	}
	if c.search != nil {
		found := c.search.Value(c.board)
		if found.Exact {
			return proven(position, found.Value), 0
		}
		high = min(high, found.Value)
	}
	worth := estimate.Value(c.ctx, c.board, c.effort.playouts)
	return estimated(position, worth.Mean, low, high), worth.Variance
}

// adviseGuess decides between banking and the guesses when no position is safe.
func (c *coach) adviseGuess(lowestRisk float64) (advice Advice, variance float64) {
	points := float64(c.board.Revealed)
	low, high := estimate.Low(c.board), min(estimate.High(c.board), (1-lowestRisk)*float64(c.board.Safe))
	switch {
	case high <= points+exact.Tolerance:
		return proven(Bank, points), 0
	case high <= low+exact.Tolerance:
		return proven(estimate.SweepStart(c.board)+1, low), 0
	}
	if c.search != nil {
		found := c.search.BestGuess(c.board, points)
		if found.Exact {
			return proven(c.preferred(found.Cells), found.Value), 0
		}
		high = min(high, found.Value)
	}
	cell, worth := estimate.Best(c.ctx, c.board, c.effort.playouts)
	position := cell + 1
	if cell == estimate.None {
		position = Bank
		if low > points+exact.Tolerance { // The sweep proves that banking is wrong.
			position = estimate.SweepStart(c.board) + 1
		}
	}
	return estimated(position, worth.Mean, low, high), worth.Variance
}

// preferred picks a position from equally good indexes, or Bank if there are none.
func (c *coach) preferred(cells []int) int {
	if len(cells) == 0 {
		return Bank
	}
	return 1 + slices.MinFunc(cells, func(a, b int) int {
		return cmp.Or(cmp.Compare(c.risks[a], c.risks[b]), cmp.Compare(b, a))
	})
}

func proven(position int, worth float64) Advice {
	return Advice{Position: position, Expected: worth, Exact: true, Low: worth, High: worth}
}

func estimated(position int, worth, low, high float64) Advice {
	high = max(high, low) // Rounding can cross bounds that meet.
	return Advice{Position: position, Expected: min(max(worth, low), high), Low: low, High: high}
}
