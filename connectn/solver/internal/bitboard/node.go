package bitboard

import (
	"dropline/connectn/solver/internal/probe"
)

// node is the position after a move, and after the forced moves that follow it.
// Its player has several safe moves and cannot win at once.
type node struct {
	position
	moves cells // the safe moves
	slot  probe.Slot
	sign  int // 1 if the parent's player is to move again, or else -1

	move         cells // the move from the parent
	moverThreats cells // the threats of the parent's player just after it
	rating       int
}

// targetFor turns a target of the parent's player into one for the node's.
func (n *node) targetFor(target int) int {
	if n.sign < 0 {
		return 1 - target
	}
	return target
}

// settle plays the forced moves in n, and tries to decide without search whether
// the player who has just moved reaches target. If it does, it returns the bound
// that shows it, for that player. If not, n is ready to search.
func (w *worker) settle(n *node, target int) (bound int, decided bool) {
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
func (w *worker) searchShallow(n *node, target int) int {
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
