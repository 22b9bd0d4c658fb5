package odds

import "context"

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

// Advise returns the best choice and what it is worth. Par for a round is the
// advice on its untouched line. The only error is that of ctx.
//
// A position that is certainly safe always comes first. Among other choices of
// equal worth, exact advice prefers banking, then the lowest risk, then the right
// of the line.
func (l Line) Advise(ctx context.Context) (Advice, error) {
	advice, _ := newCoach(ctx, l, fullEffort).advise()
	if err := ctx.Err(); err != nil {
		return Advice{}, err
	}
	return advice, nil
}
