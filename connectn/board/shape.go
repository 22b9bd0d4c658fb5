package board

import "fmt"

// MaxCells is the most cells a board may have.
const MaxCells = 1_000_000

// Shape is the size of a board and the length of the group that wins on it.
// An N too long for the board is legal: every game on it ties.
//
// A struct that embeds a Shape has its fields in JSON, so Shape must never gain a
// method that marshals it. Such a struct also prints as its Shape does.
type Shape struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
	N    int `json:"n"`
}

// Standard returns the shape of Connect Four: 6 rows, 7 columns, 4 in a row.
func Standard() Shape { return Shape{Rows: 6, Cols: 7, N: 4} }

// Cells returns the number of cells on a board of this shape.
func (s Shape) Cells() int { return s.Rows * s.Cols }

// String returns the shape as ROWSxCOLSxN, such as "6x7x4".
func (s Shape) String() string { return fmt.Sprintf("%dx%dx%d", s.Rows, s.Cols, s.N) }

// Validate reports why no board can have this shape, or nil if one can.
func (s Shape) Validate() error {
	switch {
	case s.Rows < 1:
		return fmt.Errorf("ROWS is %d, but must be at least 1", s.Rows)
	case s.Cols < 1:
		return fmt.Errorf("COLS is %d, but must be at least 1", s.Cols)
	case s.N < 1:
		return fmt.Errorf("N is %d, but must be at least 1", s.N)
	case s.Rows > MaxCells/s.Cols: // Rows*Cols could overflow.
		return fmt.Errorf("ROWS x COLS is %d x %d, but must be at most 1,000,000 cells", s.Rows, s.Cols)
	}
	return nil
}
