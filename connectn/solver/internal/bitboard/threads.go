package bitboard

import (
	"math"
	"sync"
	"sync/atomic"

	"dropline/connectn/solver/internal/probe"
)

const (
	// nodesPerPoll is how often a worker looks up from its search.
	nodesPerPoll = 64

	noCut  = math.MaxInt
	cutAll = -1
)

// thread is the part of a worker that keeps it in step with its team.
type thread struct {
	team   *team
	inTeam bool // whether other threads have joined in
	meter  probe.Meter
	path   []*probe.Slot // of the node at each depth

	// When there is no more point in a search, it unwinds to cutDepth, and the
	// node there returns cutBound.
	cutDepth, cutBound int
}

// run searches the team's root, and gives the team its bound if it is the first.
func (w *thread) run(t *team, inTeam bool, searchRoot func() int) {
	*w = thread{team: t, inTeam: inTeam, meter: t.meter, path: w.path, cutDepth: noCut}
	bound := searchRoot()
	w.meter.Report()
	if t.done.CompareAndSwap(false, true) {
		t.bound = bound
	}
}

// abandoned reports whether the result of a search at this depth is unwanted.
func (w *thread) abandoned(depth int) bool { return depth > w.cutDepth }

// poll reports progress, calls for help when the search turns out long, and
// cuts it short when that is called for.
func (w *thread) poll(depth int) {
	if err := w.meter.Poll(nodesPerPoll); err != nil && w.team.done.CompareAndSwap(false, true) {
		w.team.err = err
	}
	switch {
	case w.team.done.Load():
		w.cutDepth = cutAll
	case w.inTeam:
		w.cutAtDecidedNode(depth)
	case w.meter.Nodes >= soloNodes:
		for i := 1; i < w.team.size; i++ {
			w.team.helpers.Go(func() { w.team.work(i) })
			w.inTeam = true
		}
	}
}

// cutAtDecidedNode looks for a node on the way to depth that another worker has
// decided meanwhile.
func (w *thread) cutAtDecidedNode(depth int) {
	for i, slot := range w.path[:depth] {
		if bound, decided := slot.Recall(); decided {
			w.cutDepth, w.cutBound = i, bound
			return
		}
	}
}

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

func (m *marks) of(id uint64) *atomic.Uint64 {
	return &m[id*0x9e3779b97f4a7c15>>(64-markBits)]
}

func (m *marks) busy(id uint64) bool { return m.of(id).Load() == id }
func (m *marks) enter(id uint64)     { m.of(id).Store(id) }
func (m *marks) leave(id uint64)     { m.of(id).CompareAndSwap(id, 0) }

// team is the workers of one probe. Each searches the whole tree, but puts off
// the moves that another is busy with, and mostly finds them in the table later.
type team struct {
	size  int
	work  func(member int) // runs one member's search
	table *probe.Table
	meter probe.Meter

	helpers sync.WaitGroup
	done    atomic.Bool // whoever sets it gives the bound or the error
	bound   int
	err     error
}
