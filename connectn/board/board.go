// Package board holds the rules of ConnectN: dropping pieces, finding a winning
// group, and writing a game down as its moves.
//
// Rows and columns count from 0, and row 0 is the bottom. Only the notation and
// error messages, which people read, count columns from 1.
package board

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Board is a game of ConnectN: the pieces, and the moves that put them there.
type Board struct {
	shape   Shape
	cells   []Piece // row by row, bottom row first
	heights []int
	moves   []int
	winner  Piece
}

// New returns an empty board, or the reason why the shape is not allowed.
func New(shape Shape) (*Board, error) {
	if err := shape.Validate(); err != nil {
		return nil, err
	}
	return &Board{
		shape:   shape,
		cells:   make([]Piece, shape.Cells()),
		heights: make([]int, shape.Cols),
	}, nil
}

// Clone returns a copy that shares nothing with b.
func (b *Board) Clone() *Board {
	clone := *b
	clone.cells = slices.Clone(b.cells)
	clone.heights = slices.Clone(b.heights)
	clone.moves = slices.Clone(b.moves)
	return &clone
}

// After returns a copy of b after some moves. It passes over any that is illegal.
func (b *Board) After(cols ...int) *Board {
	next := b.Clone()
	for _, col := range cols {
		_ = next.Drop(col)
	}
	return next
}

// UpTo returns a copy of b with only so many of its first moves.
func (b *Board) UpTo(moves int) *Board {
	earlier := b.Clone()
	for earlier.Played() > max(moves, 0) {
		earlier.Undo()
	}
	return earlier
}

// Shape returns the board's size and winning length.
func (b *Board) Shape() Shape { return b.shape }

// At returns the piece in a cell, which must be on the board.
func (b *Board) At(row, col int) Piece { return b.cells[row*b.shape.Cols+col] }

// Height returns the number of pieces in a column, which is also the row where
// the next one lands.
func (b *Board) Height(col int) int { return b.heights[col] }

// Played returns the number of pieces on the board.
func (b *Board) Played() int { return len(b.moves) }

// Move returns the column of the i-th move, counting from 0.
func (b *Board) Move(i int) int { return b.moves[i] }

// Moves returns a copy of the columns played, in order.
func (b *Board) Moves() []int { return slices.Clone(b.moves) }

// Turn returns the piece that the next move drops.
func (b *Board) Turn() Piece {
	if len(b.moves)%2 == 0 {
		return X
	}
	return O
}

// Winner returns the piece that has N in a row, or Empty if neither has.
func (b *Board) Winner() Piece { return b.winner }

// Over reports whether the game is won or the board is full.
func (b *Board) Over() bool { return b.winner != Empty || len(b.moves) == len(b.cells) }

// CanDrop reports whether col is a legal move.
func (b *Board) CanDrop(col int) bool {
	return b.winner == Empty && col >= 0 && col < b.shape.Cols && b.heights[col] < b.shape.Rows
}

// Drop plays the next piece in col, in O(N) time. An illegal move changes
// nothing, and the error says why it is illegal.
func (b *Board) Drop(col int) error {
	if !b.CanDrop(col) {
		return b.whyIllegal(col)
	}
	piece := b.Turn()
	if b.WouldWin(col, piece) {
		b.winner = piece
	}
	b.cells[b.heights[col]*b.shape.Cols+col] = piece
	b.heights[col]++
	b.moves = append(b.moves, col)
	return nil
}

func (b *Board) whyIllegal(col int) error {
	switch {
	case b.Over():
		return errors.New("the game is already over")
	case col < 0 || col >= b.shape.Cols:
		return fmt.Errorf("there is no column %d, only 1 to %d", col+1, b.shape.Cols)
	default:
		return fmt.Errorf("column %d is full", col+1)
	}
}

// Undo takes back the last move and returns its column. It reports false on an
// empty board.
func (b *Board) Undo() (col int, ok bool) {
	if len(b.moves) == 0 {
		return 0, false
	}
	last := len(b.moves) - 1
	col, b.moves = b.moves[last], b.moves[:last]
	b.heights[col]--
	b.cells[b.heights[col]*b.shape.Cols+col] = Empty
	b.winner = Empty
	return col, true
}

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

// widestDigitBoard is the widest board whose columns all have one digit.
const widestDigitBoard = 9

// Parse returns the board after moves, which are 1-based columns: one digit
// each ("4453"), or separated by commas ("4,4,12"). A single column above 9
// takes a trailing comma ("12,"), since "12" is two moves on every board.
func Parse(shape Shape, moves string) (*Board, error) {
	b, err := New(shape)
	if err != nil || moves == "" {
		return b, err
	}
	separator := ""
	if strings.Contains(moves, ",") {
		separator = ","
	}
	for field := range strings.SplitSeq(strings.TrimSuffix(moves, ","), separator) {
		column, err := strconv.ParseUint(strings.TrimSpace(field), 10, 31)
		if err != nil {
			return nil, fmt.Errorf("move %d: %.20q is not a column from 1 to %d", b.Played()+1, field, shape.Cols)
		}
		if err := b.Drop(int(column) - 1); err != nil {
			return nil, fmt.Errorf("move %d: %w", b.Played()+1, err)
		}
	}
	return b, nil
}

// Notation returns the moves in the form that Parse reads: digits, or on a
// board of more than 9 columns, numbers and commas.
func (b *Board) Notation() string { return b.shape.Notation(b.moves) }

// Notation writes any columns as a Board of this shape writes its moves, such as a
// line that does not start from the empty board.
func (s Shape) Notation(cols []int) string {
	wide := s.Cols > widestDigitBoard
	var text []byte
	for i, col := range cols {
		text = strconv.AppendInt(text, int64(col+1), 10)
		if wide && (i == 0 || i < len(cols)-1) {
			text = append(text, ',')
		}
	}
	return string(text)
}
