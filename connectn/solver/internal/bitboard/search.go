package bitboard

import (
	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

// searcher is the probe.Searcher for one width of word.
type searcher struct {
	geometry *geometry
	groups   *groupIndex
	book     book.Deep
	bookLeft int // the fewest empty cells with which a position is looked up

	root    position
	workers []*worker // each is nil until it is needed
	marks   marks
}

func newSearcher(shape board.Shape, threads int, deep book.Deep) *searcher {
	g := newGeometry(shape)
	s := &searcher{geometry: g, groups: newGroupIndex(g), book: deep, bookLeft: shape.Cells() + 1, workers: make([]*worker, threads)}
	if deep != nil {
		s.bookLeft = shape.Cells() - book.DeepDepth
	}
	return s
}

func (s *searcher) SetPosition(b *board.Board) {
	s.root = s.geometry.position(b)
	s.groups.number(&s.root)
	for _, w := range s.workers {
		if w != nil {
			w.history = history{} // Corrections from another position do more harm than good.
		}
	}
}

func (s *searcher) Probe(m probe.Meter, t *probe.Table, asked int) (int, error) {
	// The root is treated as a child of the opponent's last move.
	root := node{position: s.root}
	if bound, decided := s.worker(0).settle(&root, 1-asked); decided {
		return -bound, nil
	}
	target := root.targetFor(1 - asked)
	root.slot = t.Slot(s.geometry.tableKey(&root.position), target)
	if bound, open := s.worker(0).recallChildren([]*node{&root}, 1-asked, -maxScore); len(open) == 0 {
		return -bound, nil
	}
	workers := &team{size: len(s.workers), table: t, meter: m}
	workers.work = func(member int) {
		w := s.worker(member)
		w.run(workers, member > 0, func() int { return w.search(&root, 0, target, &holdings{}) })
	}
	workers.work(0)
	workers.helpers.Wait()
	return -root.sign * workers.bound, workers.err
}

// worker is one thread of a search.
type worker struct {
	geometry
	*searcher
	thread
	history history
	frames  []frame
}

// worker returns the one with this number, which it makes if need be.
func (s *searcher) worker(i int) *worker {
	if s.workers[i] != nil {
		return s.workers[i]
	}
	shape := s.geometry.shape
	w := &worker{geometry: *s.geometry, searcher: s, frames: make([]frame, shape.Cells())}
	w.path = make([]*probe.Slot, shape.Cells())
	for depth := range w.frames {
		w.frames[depth].children = make([]node, shape.Cols)
		w.frames[depth].open = make([]*node, 2*shape.Cols)
	}
	s.workers[i] = w
	return w
}

// frame is the state of the search at one depth.
type frame struct {
	node     *node
	target   int
	holdings holdings
	children []node  // room for one in each column
	open     []*node // room for twice as many, since each may be put off once
}

// search returns a lower bound on the score of n that is at least target, or an
// upper bound that is below it. The result is void if w.abandoned(depth).
func (w *worker) search(n *node, depth, target int, s *holdings) int {
	if w.meter.Due() {
		w.poll(depth)
		if w.abandoned(depth) {
			return 0
		}
	}
	start := w.meter.Nodes
	w.meter.Nodes++

	w.path[depth] = &n.slot
	f := &w.frames[depth]
	f.node = n
	f.target = target
	f.holdings = *s
	bound, open := w.expand(f)
	bound, open = w.recallChildren(open, target, bound)
	if len(open) > 1 {
		w.sort(f, open)
	}
	if len(open) > 0 {
		bound = max(bound, w.searchChildren(f, open, depth))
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

// expand makes the children of a node, and settles those it can. It returns the
// best of their bounds, and the children that still matter.
func (w *worker) expand(f *frame) (best int, open []*node) {
	best = -maxScore
	open = f.open[:0]
	table := w.team.table
	for moves := f.node.moves; moves != 0; moves &= moves - 1 {
		child := &f.children[len(open)]
		child.move = lowest(moves)
		w.play(&child.position, &f.node.position, child.move)
		child.moverThreats = child.theirThreats
		bound, decided := w.settle(child, f.target)
		if !decided {
			child.slot = table.Slot(w.tableKey(&child.position), child.targetFor(f.target))
			child.slot.Prefetch()
			open = append(open, child)
			continue
		}
		best = max(best, bound)
		if best >= f.target {
			return best, nil
		}
	}
	return best, open
}

// recallChildren raises the best bound by the children that the table or the book decides,
// and returns it with the children that still matter.
func (w *worker) recallChildren(children []*node, target, best int) (int, []*node) {
	open := children[:0]
	for _, child := range children {
		bound, decided := child.slot.Recall()
		if !decided && child.left >= w.bookLeft {
			bound, decided = w.book.Score(child.id())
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

// searchChildren returns the bound of the first child that reaches the frame's
// target, or else the best of their bounds.
func (w *worker) searchChildren(f *frame, open []*node, depth int) int {
	best := -maxScore
	start := w.meter.Nodes
	shared := w.inTeam && f.node.left >= minSharedCells
	for i, firstPass := 0, len(open); i < len(open); i++ {
		child := open[i]
		// The first move usually decides, so all workers help with it. The others
		// are likely to be needed, so workers spread out over them.
		if shared && i > 0 && i < firstPass && w.marks.busy(child.id()) {
			open = append(open, child)
			continue
		}
		target := child.targetFor(f.target)
		bound, decided := child.slot.Recall()
		switch {
		case decided:
		case shared:
			w.marks.enter(child.id())
			bound = w.search(child, depth+1, target, &f.holdings)
			w.marks.leave(child.id())
		default:
			bound = w.search(child, depth+1, target, &f.holdings)
		}
		best = max(best, child.sign*bound)
		if w.abandoned(depth + 1) {
			break
		}
		if best >= f.target {
			if i > 0 && i < firstPass && w.learns(f.node) {
				w.learn(f.node, child, open[:i], w.meter.Nodes-start)
			}
			break
		}
	}
	return best
}
