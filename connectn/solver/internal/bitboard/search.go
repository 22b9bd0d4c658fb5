package bitboard

import "dropline/connectn/solver/internal/table"

var NearLeft = 14

// node is a position where the player to move has a choice.
type node struct {
	position
	moves  cells
	slot   table.Slot
	sign   int // 1 if the player to move is the same as in the parent, or else -1
	rating int32
}

// frame holds the children of one node.
type frame struct {
	nodes [maxCols]node
	order [maxCols]uint8
}

type worker struct {
	geometry
	near, far *table.Table
	nodes     int64
	nextPoll  int64
	poll      func() bool
	stopped   bool
	frames    [wordBits]frame
}

// flip turns a target into the opponent's, if sign is -1.
func flip(target, sign int) int { return target*sign + (1-sign)>>1 }

// settle plays forced moves, and tries to decide without search whether the
// parent reaches target by this node.
func (w *worker) settle(n *node, target int) (bound int, decided bool) {
	sign := -1
	target = 1 - target
	for {
		moves := w.safeMoves(&n.position)
		if moves == 0 {
			return -sign * winScore(n.left-1), true
		}
		if n.left <= 2 {
			return 0, true
		}
		if worst := -winScore(n.left - 3); worst >= target {
			return sign * worst, true
		}
		if best := winScore(n.left - 2); best < target {
			return sign * best, true
		}
		if several(moves) {
			if best := w.ceiling(&n.position, target); best < target {
				return sign * best, true
			}
			n.moves, n.sign = moves, sign
			t := w.far
			if n.left <= NearLeft {
				t = w.near
			}
			n.slot = t.Slot(min(n.key, n.mirrorKey))
			n.slot.Prefetch()
			return 0, false
		}
		w.play(&n.position, &n.position, moves)
		sign, target = -sign, 1-target
	}
}

func (n *node) recall() (lower, upper int) {
	lower, upper = n.slot.Load()
	if n.sign < 0 {
		return -upper, -lower
	}
	return lower, upper
}

func (w *worker) search(n *node, target int) int {
	start := w.nodes
	if w.nodes++; start >= w.nextPoll && w.poll() {
		w.stopped = true
		return 0
	}
	bound := w.expand(n, target)
	switch {
	case w.stopped:
	case bound >= target:
		n.slot.Store(bound, table.MaxScore, w.nodes-start)
	default:
		n.slot.Store(-table.MaxScore, bound, w.nodes-start)
	}
	return bound
}

func (w *worker) expand(n *node, target int) int {
	f := &w.frames[n.left&(wordBits-1)]
	best, open := -table.MaxScore, 0
	for moves := n.moves; moves != 0; moves &= moves - 1 {
		child, move := &f.nodes[open&(maxCols-1)], lowest(moves)
		w.play(&child.position, &n.position, move)
		child.rating = w.rate(&child.position, move)
		bound, decided := w.settle(child, target)
		if !decided {
			open++
		} else if best = max(best, bound); best >= target {
			return best
		}
	}
	if fastest := max(winScore(n.left-4), 0); fastest < target {
		return max(best, fastest)
	}
	order := f.order[:0]
	for i := range open {
		child := &f.nodes[i]
		lower, upper := child.recall()
		if lower >= target {
			return lower
		}
		if upper < target {
			best = max(best, upper)
			continue
		}
		at := len(order)
		order = order[:at+1]
		for ; at > 0 && f.nodes[order[at-1]&(maxCols-1)].rating < child.rating; at-- {
			order[at] = order[at-1]
		}
		order[at] = uint8(i)
	}
	for _, i := range order {
		child := &f.nodes[i&(maxCols-1)]
		best = max(best, child.sign*w.search(child, flip(target, child.sign)))
		if best >= target || w.stopped {
			break
		}
	}
	return best
}
