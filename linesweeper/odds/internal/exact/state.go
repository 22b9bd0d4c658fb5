package exact

import (
	"math/bits"

	"dropline/linesweeper/internal/chains"
)

// maxCells is the most unknown cells that a segment's bits can describe.
const maxCells = 63

// segment is a row of chains. With its unknown cells numbered from 0, bit k is
// set if a chain starts at cell k or ends just before it.
type segment uint64

// noCells is the empty segment.
const noCells segment = 1

func pack(row []chains.Chain) segment {
	s, cells := noCells, 0
	for _, chain := range row {
		cells += chain.Size
		s |= 1 << cells
	}
	return s
}

// before returns the chains left of cell k, where a chain starts.
func (s segment) before(k int) segment { return s & (2<<k - 1) }

// from returns the chains from cell k on, where a chain starts.
func (s segment) from(k int) segment { return s >> k }

// linkedAt drops the free cell k and joins the chains on either side of it.
func (s segment) linkedAt(k int) segment { return s&(1<<k-1) | s>>(k+2)<<(k+1) }

// hash is the same for a segment and its mirror image, and 0 for noCells.
func (s segment) hash() uint64 {
	mirror := bits.Reverse64(uint64(s)) >> bits.LeadingZeros64(uint64(s))
	h := min(uint64(s), mirror) - uint64(noCells)
	for range 2 {
		h *= 0xd6e8feb86659fd93
		h ^= h >> 32
	}
	return h
}

// tally counts what a state holds, whatever its arrangement.
type tally struct {
	free, odd, even int8 // chains of size 1, of size 3, 5..., and of size 2, 4...
	spare           int8 // free cells and odd chains with mines at their ends
}

// tallyOf returns the tally of one chain.
func tallyOf(size int) tally {
	switch {
	case size == 1:
		return tally{free: 1}
	case size%2 == 1:
		return tally{odd: 1}
	}
	return tally{even: 1}
}

func (t tally) plus(u tally) tally {
	return tally{t.free + u.free, t.odd + u.odd, t.even + u.even, t.spare + u.spare}
}

func (t tally) minus(u tally) tally {
	return tally{t.free - u.free, t.odd - u.odd, t.even - u.even, t.spare - u.spare}
}

// slots returns how many chains could take a spare mine.
func (t tally) slots() int { return int(t.free + t.odd) }

// state is a position in which every cell that the clues show to be safe has
// been revealed. Its segments are kept apart, in no particular order.
type state struct {
	tally
	points int32
	shape  uint64 // the sum of the segments' hashes, so that order is ignored
}

// key identifies a state. The points follow from the rest, since the safe
// cells of a line are either revealed or in its segments.
func (s state) key() uint64 { return s.shape + uint64(s.spare+1)*0x9e3779b97f4a7c15 }
