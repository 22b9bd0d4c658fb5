package bitboard

import (
	"math/bits"

	"dropline/connectn/board"
)

// position is a board as the player to move sees it.
type position struct {
	mine, filled            cells
	myThreats, theirThreats cells // empty cells that would complete a row

	// key counts each piece once or twice, by its owner, which tells all
	// positions apart. mirrorKey is the key of the mirror image.
	key, mirrorKey uint64

	left int // empty cells
}

func (g *geometry) position(b *board.Board) position {
	p := position{left: g.shape.Cells()}
	for i := range b.Played() {
		move := g.playable(p.filled) & g.column[b.Move(i)*(g.shape.Rows+1)]
		g.play(&p, &p, move)
	}
	return p
}

// play sets next, which may be p, to the position after a move.
func (g *geometry) play(next, p *position, move cells) {
	mover, filled, owner := p.mine|move, p.filled|move, uint(p.left)&1
	next.key = p.key + move<<owner
	next.mirrorKey = p.mirrorKey + g.mirrored[index(move)]<<owner
	next.mine, next.filled = filled^mover, filled
	next.myThreats = p.theirThreats &^ move
	next.left = p.left - 1
	next.theirThreats = g.threats(mover) & (g.all ^ filled)
}

// id is the same for a position and its mirror image, and for no other.
func (p *position) id() uint64 { return min(p.key, p.mirrorKey) }

// safeMoves returns the moves that do not let the opponent win at once.
func (g *geometry) safeMoves(p *position) cells {
	moves := g.playable(p.filled)
	if blocks := moves & p.theirThreats; blocks != 0 {
		if several(blocks) {
			return 0
		}
		moves = blocks
	}
	return moves &^ (p.theirThreats >> 1)
}

func several(set cells) bool { return set&(set-1) != 0 }

func lowest(set cells) cells { return set & -set }

// index returns the number of the lowest cell of a set that is not empty.
func index(set cells) int { return bits.TrailingZeros64(set) & (wordBits - 1) }

func count(set cells) int { return bits.OnesCount64(set) }

// has returns 1 if a set holds the cell with this index, or else 0.
func has(set cells, cell int) int { return int(set >> cell & 1) }
