// Package book is the format of the opening book: the score of every position
// of up to Depth moves on the standard board.
//
// A book is one byte for each way to stack that many pieces, at an index
// computed from the position, so it is used as it is stored, with no decoding.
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

// Book is Size bytes of scores. It starts as all zeros, which is empty.
type Book []byte

// Score returns the score of b, if the book has it.
func (k Book) Score(b *board.Board) (score int, ok bool) {
	if b.Played() > Depth || b.Shape() != board.Standard() {
		return 0, false
	}
	entry := k[index(b, false)]
	return int(entry) - bias, entry != 0
}

// Set records the score of b, which must be a position that a book can hold,
// and of its mirror image.
func (k Book) Set(b *board.Board, score int) {
	k[index(b, false)] = byte(score + bias)
	k[index(b, true)] = byte(score + bias)
}

// ID returns a number that b shares with its mirror image and no other position
// that a book can hold.
func ID(b *board.Board) int { return min(index(b, false), index(b, true)) }

// index numbers positions by their count of pieces, then by the heights of their
// columns, then by which pieces are O's.
func index(b *board.Board, mirrored bool) int {
	cols := b.Shape().Cols
	var heights, owners subset
	for col := range cols {
		if mirrored {
			col = cols - 1 - col
		}
		for row := range b.Height(col) {
			heights.add(true)
			owners.add(b.At(row, col) == board.O)
		}
		heights.add(false)
	}
	first := 0
	for pieces := range b.Played() {
		first += choose(pieces+cols-1, pieces) * choose(pieces, pieces/2)
	}
	return first + heights.rank*choose(owners.items, owners.members) + owners.rank
}

// subset ranks a subset among all those of its size, given the items one by one.
type subset struct {
	items, members, rank int
}

func (s *subset) add(member bool) {
	if member {
		s.members++
		s.rank += choose(s.items, s.members)
	}
	s.items++
}

// choose returns the number of ways to pick k things from n.
func choose(n, k int) int {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return ways
}
