package book

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"sort"
)

const (
	// DeepDepth is the most moves that a position in the deep book has.
	DeepDepth = 15
	// SearchedDepth is up to how many moves it pays to look in the deep book during
	// a search. Later positions are too many, and too seldom in it.
	SearchedDepth = 12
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
	valid := len(d) >= directoryBytes && len(d) == directoryBytes+entryBytes*d.Len()
	for page := 0; valid && page < pages; page++ {
		valid = 0 <= d.first(page) && d.first(page) <= d.first(page+1)
	}
	if !valid {
		return nil, errors.New("not a deep book")
	}
	scores := make(map[int]int8, d.Len())
	for page := range pages {
		for i := d.first(page); i < d.first(page+1); i++ {
			offset, score := d.entry(i)
			scores[page<<pageBits|offset] = int8(score)
		}
	}
	return scores, nil
}

// Len returns the number of positions in the book.
func (d Deep) Len() int { return d.first(pages) }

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
