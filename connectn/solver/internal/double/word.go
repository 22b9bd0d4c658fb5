// Package double is the search of package bitboard, for boards that fit in 128
// bits. This file is its word. The rest is generated, with a call to one of these
// methods for each operator.
package double

import (
	"math/bits"

	"dropline/connectn/board"
)

type cells struct {
	low, high uint64
}

const wordBits = 128

// Fits reports whether boards of this shape fit in a word, with every step
// between neighbours shorter than maxShift.
func Fits(shape board.Shape) bool {
	return shape.Cols*(shape.Rows+1) <= wordBits && shape.Rows+2 < maxShift
}

func small(low uint64) cells { return cells{low: low} }

func (a cells) empty() bool          { return a.low|a.high == 0 }
func (a cells) not() cells           { return cells{^a.low, ^a.high} }
func (a cells) and(b cells) cells    { return cells{a.low & b.low, a.high & b.high} }
func (a cells) andNot(b cells) cells { return cells{a.low &^ b.low, a.high &^ b.high} }
func (a cells) or(b cells) cells     { return cells{a.low | b.low, a.high | b.high} }
func (a cells) xor(b cells) cells    { return cells{a.low ^ b.low, a.high ^ b.high} }

func (a cells) plus(b cells) cells {
	low, carry := bits.Add64(a.low, b.low, 0)
	high, _ := bits.Add64(a.high, b.high, carry)
	return cells{low, high}
}

func (a cells) minus(b cells) cells {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	high, _ := bits.Sub64(a.high, b.high, borrow)
	return cells{low, high}
}

// left and right shift by at least 1, and by less than maxShift.
func (a cells) left(n uint) cells {
	return cells{a.low << (n % 64), a.high<<(n%64) | a.low>>(-n%64)}
}

func (a cells) right(n uint) cells {
	return cells{a.low>>(n%64) | a.high<<(-n%64), a.high >> (n % 64)}
}

func only(cell int) cells { return cells{1 << uint(cell), 1 << uint(cell-64)} }

// keyOf returns an odd number that is as good as random, since positions are too
// many to have a key each.
func keyOf(cell int) uint64 { return scramble(scramble(uint64(cell)+1)) | 1 }

func mixIn(hash uint64, set cells) uint64 { return scramble(scramble(hash)+set.low) + set.high }

func several(set cells) bool {
	// Where both halves hold cells, so does the lesser of them.
	return set.low&(set.low-1)|set.high&(set.high-1)|min(set.low, set.high) != 0
}

func lowest(set cells) cells { return set.and(cells{}.minus(set)) }

func index(set cells) int {
	half, first := set.low, 0
	if half == 0 {
		half, first = set.high, 64
	}
	return (first + bits.TrailingZeros64(half)) & (wordBits - 1)
}

func count(set cells) int { return bits.OnesCount64(set.low) + bits.OnesCount64(set.high) }

func has(set cells, cell int) int {
	half := set.low
	if cell >= 64 {
		half = set.high
	}
	return int(half >> (cell & 63) & 1)
}
