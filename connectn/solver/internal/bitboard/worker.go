package bitboard

import (
	"math"

	"dropline/connectn/solver/internal/table"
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
	*guides
	history history
	frames  []frame

	team   *team
	inTeam bool // whether other workers have joined in
	table  *table.Table

	nodes, reported, nextPoll int64

	// When there is no more point in a search, it unwinds to cutDepth, and the
	// node there returns cutBound.
	cutDepth, cutBound int
	err                error
}

func newWorker(g *geometry, guides *guides) *worker {
	w := &worker{geometry: *g, guides: guides, frames: make([]frame, g.shape.Cells())}
	for i := range w.frames {
		w.frames[i].children = make([]node, g.shape.Cols)
		w.frames[i].open = make([]*node, 2*g.shape.Cols)
	}
	return w
}

// run searches the team's root, and gives the team its outcome.
func (w *worker) run(t *team, inTeam bool) {
	w.team, w.inTeam, w.table = t, inTeam, t.table
	w.nodes, w.reported, w.nextPoll = 0, 0, 0
	w.cutDepth, w.err = noCut, nil
	bound := w.search(&t.root, 0, t.target, &stakes{})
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
	w.reported, w.nextPoll = w.nodes, w.nodes+allowed
	switch {
	case err != nil || w.team.done.Load():
		w.cutDepth, w.err = cutAll, err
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
