// Package book is the format of the two books of the standard board. The opening
// book has the score of every position of up to Depth moves, and the deep book
// that of chosen later ones.
//
// Both find a position by an index computed from it, so they are used as they are
// stored, with no decoding.
package book

import "dropline/connectn/board"

const (
	// Depth is the most moves that a position in the book has.
	Depth = 8
	// Size is the length of a book in bytes.
	Size = 294_946

	// bias is added to scores, so that a zero byte means no score.
	bias = 64
)

// Book is Size bytes of scores, one for each index. It starts as all zeros, which
// is empty.
type Book []byte

// Score returns the score of b, if the book has it.
func (k Book) Score(b *board.Board) (score int, ok bool) {
	if b.Played() > Depth || b.Shape() != board.Standard() {
		return 0, false
	}
	return k.At(ID(b))
}

// At returns the score at an index below Size, if the book has one.
func (k Book) At(index int) (score int, ok bool) { return int(k[index]) - bias, k[index] != 0 }

// Set records the score of b, which must be a position that a book can hold,
// and of its mirror image.
func (k Book) Set(b *board.Board, score int) {
	mirrored, _ := Index(mirror(Key(b)))
	k[ID(b)], k[mirrored] = byte(score+bias), byte(score+bias)
}

// ID returns a number that b shares with its mirror image and no other position
// that a book can hold.
func ID(b *board.Board) int {
	index, _ := Index(Key(b))
	return index
}
