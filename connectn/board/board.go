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
