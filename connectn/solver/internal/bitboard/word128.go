package bitboard

import (
	"math/bits"

	"dropline/connectn/solver/internal/probe"
)

// cells128 is cells for 128 bits. The generated search calls one of its methods for
// each operator.
type cells128 struct {
	low, high uint64
}

const wordBits128 = 128

func small(low uint64) cells128 { return cells128{low: low} }

func (a cells128) empty() bool                { return a.low|a.high == 0 }
func (a cells128) not() cells128              { return cells128{^a.low, ^a.high} }
func (a cells128) and(b cells128) cells128    { return cells128{a.low & b.low, a.high & b.high} }
func (a cells128) andNot(b cells128) cells128 { return cells128{a.low &^ b.low, a.high &^ b.high} }
func (a cells128) or(b cells128) cells128     { return cells128{a.low | b.low, a.high | b.high} }
func (a cells128) xor(b cells128) cells128    { return cells128{a.low ^ b.low, a.high ^ b.high} }

func (a cells128) plus(b cells128) cells128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	high, _ := bits.Add64(a.high, b.high, carry)
	return cells128{low, high}
}

func (a cells128) minus(b cells128) cells128 {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	high, _ := bits.Sub64(a.high, b.high, borrow)
	return cells128{low, high}
}

// left and right shift by at least 1, and by less than maxShift.
func (a cells128) left(n uint) cells128 {
	return cells128{a.low << (n % 64), a.high<<(n%64) | a.low>>(-n%64)}
}

func (a cells128) right(n uint) cells128 {
	return cells128{a.low>>(n%64) | a.high<<(-n%64), a.high >> (n % 64)}
}

func only128(cell int) cells128 { return cells128{1 << uint(cell), 1 << uint(cell-64)} }

// keyOf128 returns an odd number that is as good as random, since positions are too
// many to have a key each.
func keyOf128(cell int) uint64 { return probe.Scramble(probe.Scramble(uint64(cell)+1)) | 1 }

func mixIn128(hash uint64, set cells128) uint64 {
	return probe.Scramble(probe.Scramble(hash)+set.low) + set.high
}

func several128(set cells128) bool {
	// Where both halves hold cells, so does the lesser of them.
	return set.low&(set.low-1)|set.high&(set.high-1)|min(set.low, set.high) != 0
}

func lowest128(set cells128) cells128 { return set.and(cells128{}.minus(set)) }

func index128(set cells128) int {
	half, first := set.low, 0
	if half == 0 {
		half, first = set.high, 64
	}
	return (first + bits.TrailingZeros64(half)) & (wordBits128 - 1)
}

func count128(set cells128) int { return bits.OnesCount64(set.low) + bits.OnesCount64(set.high) }

func has128(set cells128, cell int) int {
	half := set.low
	if cell >= 64 {
		half = set.high
	}
	return int(half >> (cell & 63) & 1)
}
