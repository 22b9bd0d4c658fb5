package bitboard

import "dropline/connectn/solver/internal/table"

// maxScore bounds the scores of a board that fits, on both sides of zero.
const maxScore = wordBits/2 - 1

// base returns what scores near target are counted from in the table. It costs
// nothing where the table has room for them all.
func base(target int) int {
	if maxScore <= table.MaxScore {
		return 0
	}
	return table.Base(target)
}

// locate finds the node's place in a table. Here and below, targets and bounds
// are for the node's own player.
func (n *node) locate(t *table.Table, key uint64, target int) {
	n.slot = t.Slot(key + uint64(base(target)))
}

// recall returns the bound in the table, if it decides the target.
func (n *node) recall(target int) (bound int, decided bool) {
	lower, upper := n.slot.Load()
	lower += base(target)
	if lower >= target {
		return lower, true
	}
	upper += base(target)
	return upper, upper < target
}

// remember records the outcome of a search that took so many nodes.
func (n *node) remember(target, bound int, nodes int64) {
	if bound >= target {
		n.slot.Store(min(bound-base(target), table.MaxScore), table.MaxScore, nodes)
	} else {
		n.slot.Store(-table.MaxScore, max(bound-base(target), -table.MaxScore), nodes)
	}
}
