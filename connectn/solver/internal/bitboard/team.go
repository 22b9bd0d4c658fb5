package bitboard

import (
	"sync"
	"sync/atomic"

	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
)

const (
	// soloNodes is how long the first worker searches alone. Shorter searches are
	// over before another thread would wake.
	soloNodes = 512
	// minSharedCells is the fewest empty cells for which dividing up the moves
	// pays for the traffic between cores.
	minSharedCells = 18

	markBits = 12
)

// marks says which nodes are being searched. It is only a hint: a node that has
// lost its mark may be searched twice.
type marks [1 << markBits]atomic.Uint64

func (m *marks) of(n *node) *atomic.Uint64 {
	return &m[n.id()*0x9e3779b97f4a7c15>>(64-markBits)]
}

func (m *marks) busy(n *node) bool { return m.of(n).Load() == n.id() }
func (m *marks) enter(n *node)     { m.of(n).Store(n.id()) }
func (m *marks) leave(n *node)     { m.of(n).CompareAndSwap(n.id(), 0) }

// team is the workers of one probe. Each searches the whole tree, but puts off
// the moves that another is busy with, and mostly finds them in the table later.
type team struct {
	*marks
	searcher *Searcher
	root     node
	target   int
	table    *table.Table
	meter    meter.Meter

	helpers sync.WaitGroup
	done    atomic.Bool
	bound   int
	err     error
}

// recruit starts the other workers, and reports whether there are any.
func (t *team) recruit() bool {
	s := t.searcher
	for i := 1; i < len(s.workers); i++ {
		t.helpers.Go(func() { s.worker(i).run(t, true) })
	}
	return len(s.workers) > 1
}

// finish makes this the team's outcome if it is the first.
func (t *team) finish(bound int, err error) {
	if t.done.CompareAndSwap(false, true) {
		t.bound, t.err = bound, err
	}
}
