package odds

import (
	"context"
	"slices"

	"dropline/linesweeper/odds/internal/chains"
	"dropline/linesweeper/odds/internal/estimate"
	"dropline/linesweeper/odds/internal/exact"
)

// Bank stands in place of a position for the choice to stop and keep the points.
const Bank = 0

// Advice is the best choice on a line.
type Advice struct {
	// Position is the position to reveal, or Bank.
	Position int
	// Expected is the mean final score, with the points already earned.
	Expected float64
	// Exact is false if Position and Expected are estimates.
	Exact bool
	// Low and High are proven bounds on the mean final score of best play.
	// Expected lies between them, and equals both if Exact.
	Low, High float64
	// Risk is the chance that Position is a mine, and 0 for Bank.
	Risk float64
}

// Budgets are counted in work, not time, so that results repeat.
const (
	searchBudget  = 20_000_000
	playoutBudget = 3_000_000 // for one choice
	maxCandidates = 4
)

// Advise returns the best choice and what it is worth. Par for a round is the
// advice on its untouched line. The only error is that of ctx.
//
// Among equally good choices it prefers a position that is certainly safe,
// then banking, then the lowest risk, then the rightmost chain of cells.
func (l Line) Advise(ctx context.Context) (Advice, error) {
	advice := newCoach(ctx, l).advise()
	if err := ctx.Err(); err != nil {
		return Advice{}, err
	}
	return advice, nil
}

// coach answers questions about one line. Its answers are meaningless once
// ctx is done.
type coach struct {
	ctx    context.Context
	board  *chains.Board
	risks  []float64
	search *exact.Search // nil if the line is too long to search
	// scale turns the worth of a reveal into its worth under a safe start,
	// which is its worth given that it is safe.
	scale float64
}

func newCoach(ctx context.Context, l Line) *coach {
	c := &coach{ctx: ctx, board: l.board, risks: l.board.Probabilities(), scale: 1}
	c.search, _ = exact.New(ctx, l.board, searchBudget)
	if l.safeStart {
		c.scale = float64(l.board.Len()) / float64(l.board.Safe)
	}
	return c
}

func (c *coach) advise() Advice {
	a := c.adviseGuess
	if position := c.safePosition(); position != Bank {
		a = func() Advice { return c.adviseSafe(position) }
	}
	advice := a()
	advice.Expected *= c.scale
	advice.Low *= c.scale
	advice.High *= c.scale
	advice.Risk = c.risk(advice.Position)
	return advice
}

func (c *coach) risk(choice int) float64 {
	if choice == Bank || c.scale != 1 {
		return 0
	}
	return c.risks[choice-1]
}

// safePosition returns the first hidden position that is certainly safe, or Bank.
func (c *coach) safePosition() int {
	for i, risk := range c.risks {
		if risk == 0 && c.board.IsHidden(i) {
			return i + 1
		}
	}
	return Bank
}

func proven(position int, worth float64) Advice {
	return Advice{Position: position, Expected: worth, Exact: true, Low: worth, High: worth}
}

func (c *coach) adviseSafe(position int) Advice {
	low, high := estimate.Low(c.board), estimate.High(c.board)
	if high-low <= exact.Tolerance {
		return proven(position, low)
	}
	if c.search != nil {
		found := c.search.Value(c.board)
		if found.Exact {
			return proven(position, found.Value)
		}
		high = min(high, found.Value)
	}
	mean := estimate.Value(c.ctx, c.board, playoutBudget).Mean
	return Advice{Position: position, Expected: min(max(mean, low), high), Low: low, High: high}
}

func (c *coach) adviseGuess() Advice {
	points := float64(c.board.Revealed)
	low, high := estimate.Low(c.board), estimate.High(c.board)
	leastRisk := 1.0
	for i, risk := range c.risks {
		if c.board.IsHidden(i) {
			leastRisk = min(leastRisk, risk)
		}
	}
	high = min(high, (1-leastRisk)*float64(c.board.Safe))
	if high <= points+exact.Tolerance {
		return proven(Bank, points)
	}
	if c.search != nil {
		found := c.search.BestGuess(c.board, points)
		if found.Exact && len(found.Cells) == 0 {
			return proven(Bank, points)
		}
		if found.Exact {
			return proven(1+slices.MinFunc(found.Cells, func(a, b int) int {
				if c.risks[a] < c.risks[b] || c.risks[a] == c.risks[b] && a > b {
					return -1
				}
				return 1
			}), found.Value)
		}
		high = min(high, found.Value)
	}
	best := Advice{Position: Bank, Expected: points, Low: low, High: high}
	for _, i := range estimate.Candidates(c.board, maxCandidates) {
		if mean := estimate.Reveal(c.ctx, c.board, i, playoutBudget).Mean; mean > best.Expected {
			best.Position, best.Expected = i+1, mean
		}
	}
	best.Expected = min(max(best.Expected, low), high)
	return best
}
