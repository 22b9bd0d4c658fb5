package engine

import (
	"cmp"
	"math"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

const (
	// leaning is the estimate beyond which a move no longer counts as about even.
	leaning = search.Unit

	// leastDoubt keeps the chances of an estimate apart from those of a proof.
	leastDoubt = 0.01
)

// Finding is a verdict with the figures behind it.
type Finding struct {
	Verdict

	// Exact says that Score is the solver's score of the move, for the player who
	// makes it. The verdict is then proven, and its Moves is the true distance.
	Exact bool
	Score int

	estimate search.Score
	guessed  bool // far from the action, and so not searched
}

// Chances returns the share of the points that the player of the move can
// expect: 1, 0.5 or 0 if that is proven, and otherwise from 0.01 to 0.99.
func (f Finding) Chances() float64 {
	if f.Proven {
		return pointsOf(f.Outcome)
	}
	return min(max(f.estimate.Chances(), leastDoubt), 1-leastDoubt)
}

// estimated returns a finding that proves nothing.
func estimated(col int, estimate search.Score) Finding {
	return Finding{Verdict: Verdict{Col: col, Outcome: outcomeOf(estimate / leaning)}, estimate: estimate}
}

// proven returns a finding on a move after which the game lasts at most so many
// plies, this one included. Plies is 0 if only the outcome is known.
func proven(col int, outcome Outcome, plies int) Finding {
	if outcome == Draw {
		return Finding{Verdict: Verdict{Col: col, Proven: true}, Exact: true}
	}
	return Finding{Verdict: Verdict{Col: col, Outcome: outcome, Proven: true, Moves: (plies + 1) / 2}}
}

// solved returns the finding on a move of b that the solver has scored.
func solved(b *board.Board, col, score int) Finding {
	f := proven(col, outcomeOf(score), solver.Plies(b, score))
	f.Exact, f.Score = true, score
	return f
}

// searched returns what a search of f found out about a move.
func searched(f *search.Position, line search.Line) Finding {
	if line.Proven && line.Score.Plies() > 2 {
		return proven(line.Col, outcomeOf(line.Score), line.Score.Plies())
	}
	if line.Proven && line.Score == 0 {
		return proven(line.Col, Draw, 0)
	}
	return glance(f, line.Col, line.Score)
}

// glance returns what is plain about a move without a search, or else the estimate.
func glance(f *search.Position, col int, estimate search.Score) Finding {
	switch {
	case f.WinsAt(f.Turn(), col):
		return Finding{Verdict: Verdict{col, Win, true, 1}, Exact: true, Score: (f.Empty() + 1) / 2}
	case f.Blunder(col):
		return Finding{Verdict: Verdict{col, Loss, true, 1}, Exact: true, Score: -f.Empty() / 2}
	case f.Drawn():
		return proven(col, Draw, 0)
	default:
		return estimated(col, estimate)
	}
}

// standing orders moves by their verdicts: quick wins first and quick losses last.
func (f Finding) standing() int {
	if !f.Proven || f.Outcome == Draw {
		return int(f.Outcome)
	}
	return int(f.Outcome) * (math.MaxInt32 - cmp.Or(f.Moves, board.MaxCells))
}
