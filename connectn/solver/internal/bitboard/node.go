package bitboard

import (
	"dropline/connectn/solver/internal/score"
	"dropline/connectn/solver/internal/table"
)

// node is the position after a move, and after the forced moves that follow it.
// Its player has several safe moves and cannot win at once.
type node struct {
	position
	moves cells // the safe moves
	slot  table.Slot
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
func (g *geometry) settle(n *node, target int) (bound int, decided bool) {
	sign := 1
	for {
		sign, target = -sign, 1-target
		moves := g.safeMoves(&n.position)
		if moves == 0 {
			return sign * -score.Win(n.left-1), true
		}
		if worst := -score.Win(n.left - 3); worst >= target {
			return sign * worst, true
		}
		if best := score.Win(n.left - 2); best < target {
			return sign * best, true
		}
		if several(moves) {
			n.moves, n.sign = moves, sign
			best := g.upperBound(&n.position, target)
			return sign * best, best < target
		}
		g.play(&n.position, &n.position, moves)
	}
}
