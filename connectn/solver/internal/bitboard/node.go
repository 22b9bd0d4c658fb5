package bitboard

import (
	"dropline/connectn/board"
	"dropline/connectn/solver/internal/probe"
)

// node is the position after a move, and after the forced moves that follow it.
// Its player has several safe moves and cannot win at once.
type node struct {
	position
	branch
	moves        cells // the safe moves
	move         cells // the move from the parent
	moverThreats cells // the threats of the parent's player just after it
}

// wordTree is the tree for one width of word.
type wordTree struct {
	geometry
	groups *groupIndex
	root   *position
	meter  *probe.Meter
	frames []frame // The first has only the root, as its child.
}

// frame is the state of the search at one depth.
type frame struct {
	node     *node
	holdings holdings
	children []node    // room for one in each column
	open     []*branch // room for twice as many, since each may be put off once
}

// wordTrees returns a maker of trees that have one root.
func wordTrees(groups *groupIndex) func(*probe.Meter) tree {
	shape := groups.shape
	g, root := newGeometry(shape), new(position)
	return func(meter *probe.Meter) tree {
		frames := make([]frame, shape.Cells()+1)
		for depth := range frames {
			frames[depth] = frame{children: make([]node, shape.Cols), open: make([]*branch, 0, 2*shape.Cols)}
		}
		return &wordTree{*g, groups, root, meter, frames}
	}
}

func (w *wordTree) setRoot(b *board.Board) { *w.root = w.position(b) }

func (w *wordTree) settleRoot(table *probe.Table, target int) (best int, open []*branch) {
	root := &w.frames[0].children[0]
	root.position = *w.root
	if bound, decided := w.settle(root, target); decided {
		return bound, nil
	}
	return -maxScore, w.addOpen(w.frames[0].open, root, table, target)
}

func (w *wordTree) expand(table *probe.Table, b *branch, depth, target int) (best int, open []*branch) {
	above, f := &w.frames[depth], &w.frames[depth+1]
	f.node = &above.children[b.place]
	f.holdings = above.holdings
	best, open = -maxScore, f.open
	for moves := f.node.moves; moves != 0; moves &= moves - 1 {
		child := &f.children[len(open)]
		child.move = lowest(moves)
		w.play(&child.position, &f.node.position, child.move)
		child.moverThreats = child.theirThreats
		bound, decided := w.settle(child, target)
		if !decided {
			open = w.addOpen(open, child, table, target)
			continue
		}
		best = max(best, bound)
		if best >= target {
			return best, nil
		}
	}
	return best, open
}

// addOpen makes a node ready for the search, and adds it to its open siblings.
func (w *wordTree) addOpen(open []*branch, n *node, table *probe.Table, target int) []*branch {
	n.slot = table.Slot(w.tableKey(&n.position), n.targetFor(target))
	n.slot.Prefetch()
	n.place, n.cell = len(open), index(n.move)
	n.empty, n.identity = n.left, n.id()
	return append(open, &n.branch)
}

// settle plays the forced moves in n, and tries to decide without search whether
// the player who has just moved reaches target. If it does, it returns the bound
// that shows it, for that player. If not, n is ready to search.
func (w *wordTree) settle(n *node, target int) (bound int, decided bool) {
	sign := 1
	for {
		sign, target = -sign, 1-target
		moves := w.safeMoves(&n.position)
		if moves == 0 {
			return sign * -probe.Win(n.left-1), true
		}
		if worst := -probe.Win(n.left - 3); worst >= target {
			return sign * worst, true
		}
		if best := probe.Win(n.left - 2); best < target {
			return sign * best, true
		}
		if several(moves) {
			n.moves = moves
			n.sign = sign
			if isShallow(n.left, target) {
				return sign * w.searchShallow(n, target), true
			}
			best := w.upperBound(&n.position, target)
			return sign * best, best < target
		}
		w.play(&n.position, &n.position, moves)
	}
}

// isShallow reports whether the next four plies decide a target.
func isShallow(left, target int) bool {
	return target > probe.Win(left-4) || target <= -probe.Win(left-5)
}

// searchShallow returns a bound for a target that isShallow. So near the end, trying the
// moves as they come costs less than ordering them and looking them up.
func (w *wordTree) searchShallow(n *node, target int) int {
	if target > 0 {
		w.meter.Nodes++ // A defender's first move mostly holds, so that is too little work to count.
	}
	best := -maxScore
	var child node
	for moves := n.moves; moves != 0 && best < target; moves &= moves - 1 {
		w.play(&child.position, &n.position, lowest(moves))
		bound, _ := w.settle(&child, target)
		best = max(best, bound)
	}
	return best
}

// maxScore bounds the scores of a board that fits, on both sides of zero.
const maxScore = wordBits/2 - 1

// upperBound tries to show without search that the score is below target, by
// finding a plan for the opponent that needs no thought. The opponent must have
// no threat that is playable now.
//
// Following up needs an even number of cells in play. Play never gets past a
// threat that the opponent can claim, and one on a lower cell has an odd number
// of cells above it. So such threats are used in pairs if the count is even, and
// alone if it is odd.
func (g *geometry) upperBound(p *position, target int) int {
	lower := p.theirThreats &^ g.upper
	if p.left&1 == 0 {
		bound := g.followUp(p, g.upper, target)
		if bound >= target && several(lower) {
			first := g.column[index(lower)]
			if others := lower &^ first; others != 0 {
				return g.followUp(p, g.upper^first^g.column[index(others)], target)
			}
		}
		return bound
	}
	for lower != 0 {
		column := g.column[index(lower)]
		if bound := g.followUp(p, g.upper^column, target); bound < target {
			return bound
		}
		lower &^= column
	}
	// Whatever the count, answering on top stops every vertical group.
	if target > 0 && !g.hasSidewaysGroup(p.mine|(g.all^p.filled), 0) {
		return 0
	}
	return maxScore
}

// followUp bounds the score by letting the opponent answer every move on top of
// it, and so take replies, which is every second cell of each column.
//
// A reply that is playable already is loose: no move comes before it. There is an
// even number of these, so the opponent pairs them off and gets one of each pair.
//
//	. . . . .      o o o ? o      X is to move. Whatever it does, it gets the
//	. . . O .      x x x O x      cells x, and O the replies o. The two loose
//	. O . X O      ? O o X O      replies ? go one to each. As X has no group
//	X X . O X      X X x O X      even with both, it can at best draw.
//
// It does not look for a bound that could not be below target.
func (g *geometry) followUp(p *position, replies cells, target int) int {
	wins := p.theirThreats & replies
	inPlay := g.upTo(wins) &^ p.filled
	wins &= inPlay
	bound := -1
	if wins != 0 {
		// The player holds out until only the wins, and the cells under them, are left.
		bound = -probe.Win(p.left - count(inPlay) + 2*count(wins) - 1)
	}
	if bound >= target {
		return maxScore
	}
	loose := g.playable(p.filled) & replies
	mine := p.mine | inPlay&^replies | loose
	theirs := p.filled ^ p.mine | inPlay&replies&^loose
	if g.hasUncutGroup(mine, theirs) {
		// All is not lost if every such group needs both cells of the first pair.
		first, second := lowest(loose), lowest(loose&(loose-1))
		if loose == 0 || g.hasUncutGroup(mine&^first, theirs) || g.hasUncutGroup(mine&^second, theirs) {
			return maxScore
		}
	}
	if wins == 0 && !g.hasSidewaysGroup(theirs, 0) {
		return 0
	}
	return bound
}
