package bitboard

// frame is the state of the search at one depth.
type frame struct {
	node     *node
	target   int
	stakes   stakes
	children []node  // room for one in each column
	open     []*node // room for twice as many, since each may be put off once
}

// search returns a lower bound on the score of n that is at least target, or an
// upper bound that is below it. The result is void if w.abandoned(depth).
func (w *worker) search(n *node, depth, target int, s *stakes) int {
	if w.nodes >= w.nextPoll {
		w.poll(depth)
		if w.abandoned(depth) {
			return 0
		}
	}
	start := w.nodes
	w.nodes++

	f := &w.frames[depth]
	f.node, f.target, f.stakes = n, target, *s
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
	best, open = -maxScore, f.open[:0]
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
	best, start := -maxScore, w.nodes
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
			bound = w.search(child, depth+1, target, &f.stakes)
			w.team.leave(child)
		default:
			bound = w.search(child, depth+1, target, &f.stakes)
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
