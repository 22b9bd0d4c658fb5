package book

import (
	"iter"
	"math/bits"

	"dropline/connectn/board"
)

// The standard board, laid out as the search has it: seven bits to a column.
const (
	cols       = 7
	columnBits = 7
	columnMask = 1<<columnBits - 1
	bottom     = (1<<(cols*columnBits) - 1) / columnMask
)

// Key returns the key that the search gives to b, which must be a standard board.
func Key(b *board.Board) uint64 {
	var x, o uint64
	for col := range cols {
		for row := range b.Height(col) {
			if cell := uint64(1) << (col*columnBits + row); b.At(row, col) == board.X {
				x |= cell
			} else {
				o |= cell
			}
		}
	}
	return KeyOf(x, o)
}

// KeyOf returns the key of the position where X and O hold these cells. It shares
// it with its mirror image and no other.
func KeyOf(x, o uint64) uint64 { return canonical(x + 2*o) }

func canonical(key uint64) uint64 { return min(key, mirror(key)) }

// Parents yields the keys of the positions that are one move before another.
func Parents(key uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		var tops [2]uint64 // the top pieces of X and of O
		pieces := 0
		for col := range cols {
			column := (key + bottom) >> (col * columnBits) & columnMask
			if height := bits.Len64(column) - 1; height > 0 {
				tops[column>>(height-1)&1] |= 1 << (col*columnBits + height - 1)
				pieces += height
			}
		}
		mover := 1 - pieces%2
		for rest := tops[mover]; rest != 0; rest &= rest - 1 {
			if !yield(canonical(key - (rest&-rest)<<mover)) {
				return
			}
		}
	}
}

func mirror(key uint64) (mirrored uint64) {
	for range cols {
		mirrored, key = mirrored<<columnBits|key&columnMask, key>>columnBits
	}
	return mirrored
}

// Index numbers positions by their count of pieces, then by the heights of their
// columns, then by which pieces are O's. It reports false past DeepDepth moves.
func Index(key uint64) (index int, ok bool) {
	var heights, owners subset
	// With the bottom row added, a column has a bit for each O and one on top.
	for columns := key + bottom; columns != 0; columns >>= columnBits {
		column := columns & columnMask
		if owners.items+bits.Len64(column)-1 > DeepDepth {
			return 0, false
		}
		for ; column > 1; column >>= 1 {
			heights.add(1)
			owners.add(int(column & 1))
		}
		heights.add(0)
	}
	return firstIndex[owners.items] + heights.rank*choose[owners.items][owners.members] + owners.rank, true
}

// subset ranks a subset among all those of its size, given the items one by one.
type subset struct {
	items, members, rank int
}

// add takes in an item: 1 for a member, or else 0.
func (s *subset) add(member int) {
	s.members += member
	s.rank += member * choose[s.items][s.members]
	s.items++
}

// choose[n][k] is the number of ways to pick k things from n.
var choose = func() (ways [DeepDepth + cols][DeepDepth + 1]int) {
	for n := range ways {
		ways[n][0] = 1
		for k := 1; n > 0 && k <= DeepDepth; k++ {
			ways[n][k] = ways[n-1][k-1] + ways[n-1][k]
		}
	}
	return ways
}()

// firstIndex holds the first index for each count of pieces.
var firstIndex = func() (first [DeepDepth + 2]int) {
	for pieces := range DeepDepth + 1 {
		first[pieces+1] = first[pieces] + choose[pieces+cols-1][pieces]*choose[pieces][pieces/2]
	}
	return first
}()
