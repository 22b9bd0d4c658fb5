package board

// Ending is how a game ended. The zero value is a game that goes on.
type Ending struct {
	Cause Cause
	// Winner is Empty in a tie.
	Winner Piece
}

// Cause is what ended a game.
type Cause int

// The causes. Only the first three can be read off a board.
const (
	Unfinished Cause = iota
	Connected        // N in a row
	Filled           // a tie
	Resigned
	Forfeited // a program crashed, or made no legal move
	TimedOut
	Recorded // a record gives the result, and no cause
)

// String returns what the loser did, as in "O ran out of time". It is empty for a
// cause that the board shows.
func (c Cause) String() string {
	switch c {
	case Resigned:
		return "resigned"
	case Forfeited:
		return "forfeited"
	case TimedOut:
		return "ran out of time"
	default:
		return ""
	}
}

// Loss returns the ending in which a side loses.
func Loss(loser Piece, cause Cause) Ending { return Ending{Cause: cause, Winner: loser.Opponent()} }

// Ending returns how the pieces have ended the game, if they have.
func (b *Board) Ending() Ending {
	switch {
	case b.Winner() != Empty:
		return Ending{Cause: Connected, Winner: b.Winner()}
	case b.Over():
		return Ending{Cause: Filled}
	default:
		return Ending{}
	}
}

// Over reports whether the game has ended.
func (e Ending) Over() bool { return e.Cause != Unfinished }

// Early reports whether the game ended while moves were still open on the board.
func (e Ending) Early() bool { return e.Cause >= Resigned }

// Loser returns the side that lost, in a game that has a winner.
func (e Ending) Loser() Piece { return e.Winner.Opponent() }
