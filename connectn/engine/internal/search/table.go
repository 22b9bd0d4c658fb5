package search

import "math/bits"

const (
	minEntries = 1 << 8
	maxEntries = 1 << 19 // 8 MB
)

// bound says how an entry's score relates to the position's.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

type entry struct {
	key   uint64
	score Score
	depth int8
	bound bound
	slot  int8 // the best move, as an index into the focus
}

// settles reports whether the entry's score, seen from the root, answers a search.
func (e *entry) settles(score, alpha, beta Score) bool {
	return e.bound == exactly || e.bound == atLeast && score >= beta || e.bound == atMost && score <= alpha
}

// table remembers searched positions in pairs of entries: the first keeps the
// deeper search, and the second the latest.
type table []entry

// emptied returns an empty table that suits a search of so many nodes, in t's
// memory if that is enough. Its size depends on nothing else, so searches repeat.
func (t table) emptied(nodes int) table {
	size := 1 << bits.Len(uint(min(max(nodes/4, minEntries), maxEntries)-1))
	if cap(t) < size {
		return make(table, size)
	}
	clear(t[:size])
	return t[:size]
}

func (t table) pair(key uint64) *[2]entry {
	return (*[2]entry)(t[key&uint64(len(t)-2):])
}

func (t table) find(key uint64) *entry {
	pair := t.pair(key)
	for i := range pair {
		if pair[i].key == key && pair[i].bound != 0 {
			return &pair[i]
		}
	}
	return nil
}

func (t table) store(e entry) {
	switch pair := t.pair(e.key); {
	case pair[0].key == e.key:
		pair[0] = e
	case pair[0].depth <= e.depth:
		pair[0], pair[1] = e, pair[0]
	default:
		pair[1] = e
	}
}
