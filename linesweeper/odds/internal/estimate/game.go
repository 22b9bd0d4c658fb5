package estimate

import (
	"math/rand/v2"
	"slices"

	"dropline/linesweeper/internal/chains"
)

type kind uint8

const (
	wall  kind = iota // the gap between two segments
	run               // free cells side by side
	chain             // one chain of two cells or more
)

// piece is a stretch of the line. Keeping free cells in runs makes the cost of
// a move depend on how much has been played, not on the length of the line.
type piece struct {
	kind        kind
	size, start int // start is an index on the line, and true only before play
}

// unit returns the size of the chain at either end of p.
func (p piece) unit() int {
	if p.kind == run {
		return 1
	}
	return p.size
}

// urn holds the odd chains whose state is yet to be drawn.
type urn struct{ slots, spare int }

// game is one imagined continuation. It draws mines only as it meets them.
type game struct {
	urn
	pieces []piece // begins and ends with a wall
	points int
	random *rand.PCG
	work   int
	views  []view // scratch for choose
}

// opening is the place and direction of a cascade.
type opening struct{ piece, step int }

// setUp returns the game at b, and the cascades from its open ends.
func setUp(b *chains.Board) (game, []opening) {
	g := game{urn: urn{b.Odd, b.Spare}, pieces: []piece{{}}, points: b.Secured()}
	var openings []opening
	for _, segment := range b.Segments {
		if segment.OpenLeft {
			openings = append(openings, opening{len(g.pieces), +1})
		}
		for _, c := range segment.Chains {
			switch last := &g.pieces[len(g.pieces)-1]; {
			case c.Size > 1:
				g.pieces = append(g.pieces, piece{chain, c.Size, c.Start})
			case last.kind == run:
				last.size++
			default:
				g.pieces = append(g.pieces, piece{run, 1, c.Start})
			}
		}
		if segment.OpenRight {
			openings = append(openings, opening{len(g.pieces) - 1, -1})
		}
		g.pieces = append(g.pieces, piece{})
	}
	return g, openings
}

// draw decides whether the near end of a chain of the given size is a mine.
func (g *game) draw(size int) (nearMine bool) {
	g.work++
	if size%2 == 0 {
		return g.random.Uint64()&1 == 1
	}
	nearMine = (g.random.Uint64()>>32)*uint64(g.slots)>>32 < uint64(g.spare)
	g.take(size, nearMine)
	return nearMine
}

// take removes a chain in a known state from the urn.
func (u *urn) take(size int, nearMine bool) {
	u.slots -= size % 2
	if nearMine {
		u.spare -= size % 2
	}
}

// collect reveals the safe cells of the chain at the near end of piece i, and
// reports whether its far end is one of them.
func (g *game) collect(i int, nearMine bool) (farSafe bool) {
	size := g.pieces[i].unit()
	g.pieces[i].size -= size
	g.points += size / 2
	if size%2 == 1 && !nearMine {
		g.points++
	}
	return nearMine == (size%2 == 0)
}

// cascade reveals cells from piece i on for as long as each clue shows
// another to be safe.
func (g *game) cascade(i, step int) {
	for g.pieces[i].kind != wall {
		if g.pieces[i].size == 0 {
			i += step
		} else if !g.collect(i, g.draw(g.pieces[i].unit())) {
			return
		}
	}
}

// play makes a move that turns out safe, and all that follows from it.
func (g *game) play(m move) {
	i, p := m.piece, g.pieces[m.piece]
	if p.kind == run {
		g.playFree(i, m.offset)
	} else {
		firstMine := m.offset%2 == 1
		g.take(p.size, firstMine)
		lastSafe := g.collect(i, firstMine)
		g.pieces[i] = piece{}
		if !firstMine {
			g.cascade(i-1, -1)
		}
		if lastSafe {
			g.cascade(i+1, +1)
		}
	}
	g.tidy()
}

// playFree reveals a free cell at an offset into run i.
func (g *game) playFree(i, offset int) {
	g.take(1, false)
	g.points++
	after := g.pieces[i].size - offset - 1
	g.pieces[i] = piece{}
	if after > 0 {
		g.pieces = slices.Insert(g.pieces, i+1, piece{kind: run, size: after})
	}
	if offset > 0 {
		g.pieces = slices.Insert(g.pieces, i, piece{kind: run, size: offset})
		i++
	}
	left, right := g.pieces[i-1], g.pieces[i+1]
	if left.kind == wall || right.kind == wall {
		g.cascade(i-1, -1)
		g.cascade(i+1, +1)
		return
	}
	before := g.urn
	leftMine, rightMine := g.draw(left.unit()), g.draw(right.unit())
	if leftMine != rightMine {
		g.urn = before // The clue does not tell which side is the mine.
		g.link(i)
		return
	}
	if g.collect(i-1, leftMine) {
		g.cascade(i-1, -1)
	}
	if g.collect(i+1, rightMine) {
		g.cascade(i+1, +1)
	}
}

// link joins the chains on either side of piece i into one in its place.
func (g *game) link(i int) {
	left, right := g.pieces[i-1].unit(), g.pieces[i+1].unit()
	g.pieces[i-1].size -= left
	g.pieces[i+1].size -= right
	g.pieces[i] = piece{kind: chain, size: left + right}
	if left%2 == 1 && right%2 == 1 {
		g.take(left, true)
		g.take(right, false)
	}
}

// tidy drops the pieces that are used up, and doubled walls.
func (g *game) tidy() {
	kept := g.pieces[:1]
	for _, p := range g.pieces[1:] {
		if p.size > 0 || p.kind == wall && kept[len(kept)-1].kind != wall {
			kept = append(kept, p)
		}
	}
	g.pieces = kept
}
