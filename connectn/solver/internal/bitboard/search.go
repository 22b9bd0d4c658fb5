package bitboard

import (
	"math"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

// searcher is the probe.Searcher for a board of either width.
type searcher struct {
	groups   *groupIndex
	newTree  func(*probe.Meter) tree
	book     book.Deep
	bookLeft int // the fewest empty cells with which a position is looked up

	workers []*worker // each is nil until it is needed
	marks   marks
}

// tree holds the positions of one worker's search, in words of one width. All the trees of
// a searcher have one root. It is called twice for each node, and does all the work on cells.
type tree interface {
	setRoot(b *board.Board)
	// settleRoot treats the root as the one child of the opponent's last move.
	settleRoot(table *probe.Table, target int) (best int, open []*branch)
	// expand makes the children of a node, and settles those it can. It returns the
	// best of their bounds, and the children that still matter.
	expand(table *probe.Table, b *branch, depth, target int) (best int, open []*branch)
	// rate rates the open children of the node that was last expanded at a depth.
	rate(open []*branch, depth, target int)
}

// branch is what the search knows of a node, apart from its cells.
type branch struct {
	place    int // among its parent's children
	cell     int // of the move from the parent
	empty    int // cells
	identity uint64
	slot     probe.Slot
	sign     int // 1 if the parent's player is to move again, or else -1
	rating   int
}

// targetFor turns a target of the parent's player into one for the node's.
func (b *branch) targetFor(target int) int {
	if b.sign < 0 {
		return 1 - target
	}
	return target
}

func (s *searcher) SetPosition(b *board.Board) {
	s.worker(0).tree.setRoot(b)
	s.groups.number(b)
	for _, w := range s.workers {
		if w != nil {
			w.history = history{} // Corrections from another position do more harm than good.
		}
	}
}

func (s *searcher) Probe(m probe.Meter, t *probe.Table, asked int) (int, error) {
	bound, open := s.worker(0).tree.settleRoot(t, 1-asked)
	bound, open = s.recallChildren(open, 1-asked, bound)
	if len(open) == 0 {
		return -bound, nil
	}
	root := open[0]
	workers := &team{size: len(s.workers), table: t, meter: m}
	workers.work = func(member int) {
		w := s.worker(member)
		if member > 0 {
			w.tree.settleRoot(t, 1-asked)
		}
		w.run(workers, member > 0, func() int { return w.search(root, 0, root.targetFor(1-asked)) })
	}
	workers.work(0)
	workers.helpers.Wait()
	return -root.sign * workers.bound, workers.err
}

// worker is one thread of a search.
type worker struct {
	*searcher
	thread
	tree    tree
	history history
}

// worker returns the one with this number, which it makes if need be.
func (s *searcher) worker(i int) *worker {
	if s.workers[i] == nil {
		w := &worker{searcher: s, thread: thread{path: make([]*probe.Slot, s.groups.shape.Cells())}}
		w.tree = s.newTree(&w.meter)
		s.workers[i] = w
	}
	return s.workers[i]
}

// search returns a lower bound on the score of n that is at least target, or an
// upper bound that is below it. The result is void if w.abandoned(depth).
func (w *worker) search(n *branch, depth, target int) int {
	if w.meter.Due() {
		w.poll(depth)
		if w.abandoned(depth) {
			return 0
		}
	}
	start := w.meter.Nodes
	w.meter.Nodes++

	w.path[depth] = &n.slot
	bound, open := w.tree.expand(w.team.table, n, depth, target)
	bound, open = w.recallChildren(open, target, bound)
	if len(open) > 1 {
		w.tree.rate(open, depth, target)
		w.sort(n, open)
	}
	if len(open) > 0 {
		bound = max(bound, w.searchChildren(n, open, depth, target))
	}

	switch {
	case w.abandoned(depth):
	case w.cutDepth == depth:
		w.cutDepth = noCut
		return w.cutBound
	default:
		n.slot.Remember(bound, w.meter.Nodes-start)
	}
	return bound
}

// recallChildren raises the best bound by the children that the table or the book decides,
// and returns it with the children that still matter.
func (s *searcher) recallChildren(children []*branch, target, best int) (int, []*branch) {
	open := children[:0]
	for _, child := range children {
		bound, decided := child.slot.Recall()
		if !decided && child.empty >= s.bookLeft {
			bound, decided = s.book.Score(child.identity)
		}
		if !decided {
			open = append(open, child)
			continue
		}
		best = max(best, child.sign*bound)
		if best >= target {
			return best, nil
		}
	}
	return best, open
}

// searchChildren returns the bound of the first child that reaches the target, or else
// the best of their bounds.
func (w *worker) searchChildren(n *branch, open []*branch, depth, target int) int {
	best := math.MinInt
	start := w.meter.Nodes
	shared := w.inTeam && n.empty >= minSharedCells
	for i, firstPass := 0, len(open); i < len(open); i++ {
		child := open[i]
		// The first move usually decides, so all workers help with it. The others
		// are likely to be needed, so workers spread out over them.
		if shared && i > 0 && i < firstPass && w.marks.busy(child.identity) {
			open = append(open, child)
			continue
		}
		bound, decided := child.slot.Recall()
		switch {
		case decided:
		case shared:
			w.marks.enter(child.identity)
			bound = w.search(child, depth+1, child.targetFor(target))
			w.marks.leave(child.identity)
		default:
			bound = w.search(child, depth+1, child.targetFor(target))
		}
		best = max(best, child.sign*bound)
		if w.abandoned(depth + 1) {
			break
		}
		if best >= target {
			if i > 0 && i < firstPass && w.learns(n) {
				w.learn(n, child, open[:i], w.meter.Nodes-start)
			}
			break
		}
	}
	return best
}
