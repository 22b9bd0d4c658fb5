// Package book is the format of the two books of the standard board. The opening
// book has the score of every position of up to Depth moves, and the deep book
// that of chosen later ones.
//
// Both find a position by an index computed from it, so they are used as they are
// stored, with no decoding.
package book

import (
	"encoding/binary"
	"errors"
	"iter"
	"maps"
	"math/bits"
	"slices"
	"sort"

	"dropline/connectn/board"
)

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

// At returns the score at an index below Size, if the book has one.
func (k Book) At(index int) (score int, ok bool) { return int(k[index]) - bias, k[index] != 0 }

// Set records the score of b, which must be a position that a book can hold,
// and of its mirror image.
func (k Book) Set(b *board.Board, score int) {
	mirrored, _ := Index(mirror(Key(b)))
	k[IndexOf(b)], k[mirrored] = byte(score+bias), byte(score+bias)
}

// IndexOf returns the Index of a standard board of up to DeepDepth moves.
func IndexOf(b *board.Board) int {
	index, _ := Index(Key(b))
	return index
}

const (
	// DeepDepth is the most moves that a position in the deep book has.
	DeepDepth = 15
	// DeepCapacity is the most positions that keep both books within 5 MB.
	DeepCapacity = (5_000_000 - Size - directoryBytes) / entryBytes

	entryBytes = 3
	scoreBits  = 6
	scoreBias  = 1 << (scoreBits - 1)
	pageBits   = 8*entryBytes - scoreBits

	pages          = 2120 // enough for every index
	directoryBytes = 4 * (pages + 1)
)

// Deep holds the scores of chosen positions, in order of their indexes. The top
// bits of an index pick a page, and a directory gives the first entry of each.
// An entry is the other bits and a score. All numbers are big-endian.
type Deep []byte

// Pack returns a deep book of scores, which are by index.
func Pack(scores map[int]int8) Deep {
	indexes := slices.Sorted(maps.Keys(scores))
	d := make(Deep, 0, directoryBytes+entryBytes*len(indexes))
	for page := range pages + 1 {
		first, _ := slices.BinarySearch(indexes, page<<pageBits)
		d = binary.BigEndian.AppendUint32(d, uint32(first))
	}
	for _, index := range indexes {
		entry := index%(1<<pageBits)<<scoreBits | (int(scores[index]) + scoreBias)
		d = append(d, byte(entry>>16), byte(entry>>8), byte(entry))
	}
	return d
}

// Unpack is the reverse of Pack. It fails if d is not a deep book.
func (d Deep) Unpack() (map[int]int8, error) {
	valid := len(d) >= directoryBytes && len(d) == directoryBytes+entryBytes*d.first(pages)
	for page := 0; valid && page < pages; page++ {
		valid = 0 <= d.first(page) && d.first(page) <= d.first(page+1)
	}
	if !valid {
		return nil, errors.New("not a deep book")
	}
	scores := make(map[int]int8, d.first(pages))
	for page := range pages {
		for i := d.first(page); i < d.first(page+1); i++ {
			offset, score := d.entry(i)
			scores[page<<pageBits|offset] = int8(score)
		}
	}
	return scores, nil
}

// Score returns the score of the position with this key, if the book has it.
func (d Deep) Score(key uint64) (score int, ok bool) {
	index, ok := Index(key)
	if !ok {
		return 0, false
	}
	page, wanted := index>>pageBits, index%(1<<pageBits)
	first := d.first(page)
	i, found := sort.Find(d.first(page+1)-first, func(i int) int {
		offset, _ := d.entry(first + i)
		return wanted - offset
	})
	if found {
		_, score = d.entry(first + i)
	}
	return score, found
}

func (d Deep) first(page int) int { return int(binary.BigEndian.Uint32(d[4*page:])) }

func (d Deep) entry(i int) (offset, score int) {
	bytes := d[directoryBytes+entryBytes*i:][:entryBytes]
	entry := int(bytes[0])<<16 | int(bytes[1])<<8 | int(bytes[2])
	return entry >> scoreBits, entry%(1<<scoreBits) - scoreBias
}

// The standard board, laid out as the search has it: seven bits to a column.
const (
	cols       = 7
	columnBits = 7
	columnMask = 1<<columnBits - 1
	bottom     = (1<<(cols*columnBits) - 1) / columnMask
)

// Key returns the key that the search gives to b, which must be a standard board. It
// shares it with its mirror image and no other.
func Key(b *board.Board) (key uint64) {
	for col := range cols {
		for row := range b.Height(col) {
			key += uint64(b.At(row, col)) << (col*columnBits + row) // 1 for X, and 2 for O
		}
	}
	return canonical(key)
}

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
		mirrored = mirrored<<columnBits | key&columnMask
		key >>= columnBits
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
