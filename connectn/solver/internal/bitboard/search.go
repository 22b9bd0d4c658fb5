package bitboard

import (
	"dropline/connectn/board"
	"dropline/connectn/solver/internal/probe"
)

// Searcher proves bounds on the scores of boards of one shape.
type Searcher struct {
	geometry *geometry
	root     position
	resources
	workers []*worker // each is made when it is first needed
	marks   marks
}

// New returns a searcher for a shape that Fits, with at least one thread.
func New(shape board.Shape, threads int) *Searcher {
	g := newGeometry(shape)
	return &Searcher{geometry: g, resources: resources{groups: newGroupIndex(g), bookLeft: wordBits}, workers: make([]*worker, threads)}
}

// SetPosition makes b the subject of the next probes. Its game must not be over,
// nor its player able to win at once.
func (s *Searcher) SetPosition(b *board.Board) {
	s.root = s.geometry.position(b)
	s.groups.number(&s.root)
	for _, w := range s.workers {
		if w != nil {
			w.history = history{} // Corrections from another position do more harm than good.
		}
	}
}

// Probe returns a lower bound on the score that is at least target, or an upper
// bound that is below it. Other searchers of the same shape may share the table.
func (s *Searcher) Probe(m probe.Meter, t *probe.Table, target int) (int, error) {
	// The root is settled as a child of the opponent's last move.
	root := node{position: s.root}
	if bound, decided := s.geometry.settle(&root, 1-target); decided {
		return -bound, nil
	}
	target = root.targetFor(1 - target)
	root.locate(t, s.geometry.tableKey(&root.position), target)
	if bound, decided := root.recall(target); decided {
		return -root.sign * bound, nil
	}
	if root.left >= s.bookLeft {
		if exact, ok := s.book.Score(root.id()); ok {
			return -root.sign * exact, nil
		}
	}
	workers := &team{marks: &s.marks, searcher: s, root: root, target: target, table: t, meter: m}
	s.worker(0).run(workers, false)
	workers.helpers.Wait()
	return -root.sign * workers.bound, workers.err
}

func (s *Searcher) worker(i int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = newWorker(s.geometry, &s.resources)
	}
	return s.workers[i]
}

// resources is what all the workers of a searcher go by.
type resources struct {
	groups *groupIndex

	book     Book
	bookLeft int

	scratch     *probe.Table
	scratchLeft int
}

// Book knows the scores of some positions, by their keys.
type Book interface {
	Score(key uint64) (score int, ok bool)
}

// UseBook makes the search look up each position with at least so many empty
// cells before searching it.
func (s *Searcher) UseBook(book Book, minLeft int) { s.book, s.bookLeft = book, minLeft }

// UseScratch keeps the positions with fewer than so many empty cells in a table
// of their own. Where the main one is huge, that spares most trips to memory.
func (s *Searcher) UseScratch(t *probe.Table, left int) { s.scratch, s.scratchLeft = t, left }

func (w *worker) tableFor(n *node) *probe.Table {
	if n.left < w.scratchLeft {
		return w.scratch
	}
	return w.table
}

// consultBook raises the best bound by the children that are in the book, and
// returns it with the children that still matter.
func (g *resources) consultBook(children []*node, target, best int) (int, []*node) {
	open := children[:0]
	for _, child := range children {
		exact, ok := g.book.Score(child.id())
		if !ok {
			open = append(open, child)
			continue
		}
		best = max(best, child.sign*exact)
		if best >= target {
			return best, nil
		}
	}
	return best, open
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
	if w.nodes >= w.nextPoll {
		w.poll(depth)
		if w.abandoned(depth) {
			return 0
		}
	}
	start := w.nodes
	w.nodes++

	f := &w.frames[depth]
	f.node = n
	f.target = target
	f.holdings = *s
	bound, open := w.expand(f)
	if len(open) > 1 {
		w.sort(f, open) // Meanwhile the children's entries arrive from memory.
	}
	bound, open = recallChildren(open, target, bound)
	if n.left > w.bookLeft {
		bound, open = w.consultBook(open, target, bound)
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
		n.remember(target, bound, w.nodes-start)
	}
	return bound
}

// expand makes the children of a node, and settles those it can. It returns the
// best of their bounds, and the children that still matter.
func (w *worker) expand(f *frame) (best int, open []*node) {
	best = -maxScore
	open = f.open[:0]
	for moves := f.node.moves; moves != 0; moves &= moves - 1 {
		child := &f.children[len(open)]
		child.move = lowest(moves)
		w.play(&child.position, &f.node.position, child.move)
		child.moverThreats = child.theirThreats
		bound, decided := w.settle(child, f.target)
		if !decided {
			child.locate(w.tableFor(child), w.tableKey(&child.position), child.targetFor(f.target))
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

// recallChildren raises the best bound by the children that the table decides,
// and returns it with the children that still matter.
func recallChildren(children []*node, target, best int) (int, []*node) {
	open := children[:0]
	for _, child := range children {
		bound, decided := child.recall(child.targetFor(target))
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
	start := w.nodes
	shared := w.inTeam && f.node.left >= minSharedCells
	for i, firstPass := 0, len(open); i < len(open); i++ {
		child := open[i]
		// The first move usually decides, so all workers help with it. The others
		// are likely to be needed, so workers spread out over them.
		if shared && i > 0 && i < firstPass && w.team.busy(child) {
			open = append(open, child)
			continue
		}
		target := child.targetFor(f.target)
		bound, decided := child.recall(target)
		switch {
		case decided:
		case shared:
			w.team.enter(child)
			bound = w.search(child, depth+1, target, &f.holdings)
			w.team.leave(child)
		default:
			bound = w.search(child, depth+1, target, &f.holdings)
		}
		best = max(best, child.sign*bound)
		if w.abandoned(depth + 1) {
			break
		}
		if best >= f.target {
			if i > 0 && i < firstPass && w.learns(f.node) {
				w.history.learn(f.node, child, open[:i], w.nodes-start)
			}
			break
		}
	}
	return best
}
