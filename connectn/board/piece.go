package board

// Piece is what a cell holds, and names the player who owns it.
type Piece uint8

// The contents of a cell. X is player 1 and moves first; O is player 2.
const (
	Empty Piece = iota
	X
	O
)

// Opponent returns the other player's piece. It is meaningless for Empty.
func (p Piece) Opponent() Piece { return X + O - p }

// String returns the piece as the classic frame shows it: "*", "X" or "O".
func (p Piece) String() string { return "*XO"[p : p+1] }
