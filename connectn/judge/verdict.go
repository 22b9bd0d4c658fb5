package judge

import (
	"cmp"
	"math"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

// Outcome is how a game ends for one player.
type Outcome int

// The outcomes, worst first. Each is the sign of the solver's scores for it.
const (
	Loss Outcome = iota - 1
	Draw
	Win
)

// OutcomeOf returns the outcome that has the sign of a score.
func OutcomeOf(score int) Outcome { return Outcome(cmp.Compare(score, 0)) }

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

	// Exact says that Score is the solver's score of the move. The verdict is then
	// proven, and Moves is the true distance.
	Exact bool
	Score int

	estimate search.Score
	guessed  bool // far from the action, and so not searched
}

// Solved returns the verdict on a move of b that has the solver's score.
func Solved(b *board.Board, col, score int) Verdict {
	v := Verdict{Col: col, Outcome: OutcomeOf(score), Proven: true, Exact: true, Score: score}
	if score != 0 {
		v.Moves = (solver.Plies(b, score) + 1) / 2
	}
	return v
}

// Decided returns the verdict on a move of which only the outcome is proven.
func Decided(col int, outcome Outcome) Verdict {
	return Verdict{Col: col, Outcome: outcome, Proven: true, Exact: outcome == Draw}
}

// Searched returns the verdict on a move of b that the search has scored.
func Searched(b *board.Board, line search.Line) Verdict {
	switch {
	case !line.Proven:
		// An estimate of less than a Unit counts as about even.
		return Verdict{Col: line.Col, Outcome: OutcomeOf(int(line.Score / search.Unit)), estimate: line.Score}
	case line.Score == search.WinIn(1):
		return Solved(b, line.Col, (emptyCells(b)+1)/2)
	case line.Score == -search.WinIn(2):
		return Solved(b, line.Col, -emptyCells(b)/2)
	default:
		v := Decided(line.Col, OutcomeOf(int(line.Score)))
		v.Moves = (line.Score.Plies() + 1) / 2
		return v
	}
}

// Chances returns the share of the points that the player of the move can
// expect: 1, 0.5 or 0 if that is proven, and otherwise from 0.01 to 0.99.
func (v Verdict) Chances() float64 {
	const leastDoubt = 0.01
	if v.Proven {
		return float64(v.Outcome-Loss) / 2
	}
	return min(max(v.estimate.Chances(), leastDoubt), 1-leastDoubt)
}

func (v Verdict) lost() bool { return v.Proven && v.Outcome == Loss }

// rank orders verdicts, with quick wins highest and quick losses lowest.
func (v Verdict) rank() int {
	if !v.Proven || v.Outcome == Draw {
		return int(v.Outcome)
	}
	return int(v.Outcome) * (math.MaxInt32 - cmp.Or(v.Moves, board.MaxCells))
}

// worth puts a proof on the scale of the estimates.
func (v Verdict) worth() search.Score {
	if v.Proven {
		return search.Score(v.Outcome) * search.WinIn(0)
	}
	return v.estimate
}

// clearlyBeats reports whether v is better than other by more than an estimate's noise.
func (v Verdict) clearlyBeats(other Verdict) bool {
	const clearGap = 3 * search.Unit / 2
	if v.Proven && other.Proven {
		return v.rank() > other.rank()
	}
	return v.worth() >= other.worth()+clearGap
}
