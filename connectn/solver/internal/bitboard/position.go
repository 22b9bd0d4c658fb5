package bitboard

import "dropline/connectn/board"

// keys are the key of a position, and that of its mirror image.
type keys struct {
	key, mirrorKey uint64
}

// position is a board as the player to move sees it.
type position struct {
	mine, filled            cells
	myThreats, theirThreats cells // empty cells that would complete a group
	keys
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
	added := &g.keys[index(move)]
	next.key = p.key + added.key<<owner
	next.mirrorKey = p.mirrorKey + added.mirrorKey<<owner
	next.mine, next.filled = filled^mover, filled
	next.myThreats = p.theirThreats &^ move
	next.left = p.left - 1
	next.theirThreats = g.threats(mover) & (g.all ^ filled)
}

// id is the same for a position and its mirror image.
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
