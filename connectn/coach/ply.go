package coach

import (
	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// Mark is the kind of a mistake. Its value is its name for scripts and stored
// data, and never changes.
type Mark string

// The marks. A move gets the first that fits.
const (
	NoMark     Mark = ""
	MissedWin  Mark = "missed-win"  // there was a win in one
	AllowedWin Mark = "allowed-win" // it allows a win in one, and another move does not
	LostWin    Mark = "lost-win"    // it gives away a win
	LostDraw   Mark = "lost-draw"   // it gives away a draw
)

// Ply is a judged move.
type Ply struct {
	// Index is the number of pieces that were on the board before it.
	Index int

	// Played is the verdict on the move, and Best that on the best move, which is
	// the same if the coach knows of none better.
	Played, Best engine.Verdict

	// Score and BestScore are the solver's scores of those moves, if Exact.
	Score, BestScore int
	Exact            bool

	Mark Mark
	Explanation
}

// Side returns who made the move.
func (p Ply) Side() board.Piece { return [...]board.Piece{board.X, board.O}[p.Index%2] }

// Symbol returns "??" for a proven mistake, "?" for an estimated one, and "" for
// any other move.
func (p Ply) Symbol() string {
	switch {
	case p.Mark == NoMark:
		return ""
	case p.Mark == MissedWin, p.Mark == AllowedWin, p.Played.Proven && p.Best.Proven:
		return "??"
	default:
		return "?"
	}
}

// Lead says who is winning after the move, from 1 for X to -1 for O. A draw is 0,
// an estimated lead 0.25, and a proven win over 0.5: the nearer, the more.
func (p Ply) Lead() float64 {
	size := 0.25
	if p.Played.Proven {
		size = 0.5
		if p.Played.Moves > 0 {
			size += 0.5 / float64(p.Played.Moves)
		}
	}
	outcome := p.Played.Outcome
	if p.Side() == board.O {
		outcome = -outcome
	}
	return size * float64(outcome)
}

// credit is what the move adds to its side's accuracy, from 0 to 1.
func (p Ply) credit() float64 {
	played, best := p.Played.Moves, p.Best.Moves
	switch {
	case p.Mark != NoMark:
		return 0
	case !p.Exact || played == best:
		return 1
	default:
		return float64(min(played, best)) / float64(max(played, best))
	}
}
