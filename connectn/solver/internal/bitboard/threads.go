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

// worker is one thread of a search.
type worker struct {
	geometry
	*resources
	history history
	frames  []frame

	team   *team
	inTeam bool // whether other workers have joined in
	table  *probe.Table

	nodes, reported, nextPoll int64

	// When there is no more point in a search, it unwinds to cutDepth, and the
	// node there returns cutBound.
	cutDepth, cutBound int
	err                error
}

func newWorker(g *geometry, resources *resources) *worker {
	w := &worker{geometry: *g, resources: resources, frames: make([]frame, g.shape.Cells())}
	for i := range w.frames {
		w.frames[i].children = make([]node, g.shape.Cols)
		w.frames[i].open = make([]*node, 2*g.shape.Cols)
	}
	return w
}

// run searches the team's root, and gives the team its outcome.
func (w *worker) run(t *team, inTeam bool) {
	w.team = t
	w.inTeam = inTeam
	w.table = t.table
	w.nodes, w.reported, w.nextPoll = 0, 0, 0
	w.cutDepth = noCut
	w.err = nil
	bound := w.search(&t.root, 0, t.target, &holdings{})
	t.meter.Add(w.nodes - w.reported)
	t.finish(bound, w.err)
}

// abandoned reports whether the result of a search at this depth is unwanted.
func (w *worker) abandoned(depth int) bool { return depth > w.cutDepth }

// poll reports progress, calls for help when the search turns out long, and
// cuts it short when that is called for.
func (w *worker) poll(depth int) {
	w.team.meter.Add(w.nodes - w.reported)
	allowed, err := w.team.meter.Allow(nodesPerPoll)
	w.reported = w.nodes
	w.nextPoll = w.nodes + allowed
	switch {
	case err != nil || w.team.done.Load():
		w.cutDepth = cutAll
		w.err = err
	case w.inTeam:
		w.cutAtDecidedNode(depth)
	case w.nodes >= soloNodes:
		w.inTeam = w.team.recruit()
	}
}

// cutAtDecidedNode looks for a node on the way to depth that another worker has
// decided meanwhile.
func (w *worker) cutAtDecidedNode(depth int) {
	for i := range w.frames[:depth] {
		f := &w.frames[i]
		if bound, decided := f.node.recall(f.target); decided {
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
	table    *probe.Table
	meter    probe.Meter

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
