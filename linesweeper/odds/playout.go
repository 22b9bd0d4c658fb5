package odds

import (
	"math"
	"math/rand/v2"
	"slices"

	"dropline/linesweeper/internal/chains"
)

type pieceKind uint8

const (
	wall  pieceKind = iota // the gap between two segments
	run                    // free cells side by side
	chain                  // one chain of two cells or more
)

// piece is a stretch of the line. Keeping free cells in runs makes the cost of
// a move depend on how much has been played, not on the length of the line.
type piece struct {
	kind        pieceKind
	size, start int // start is an index on the line, and true only before play
}

// unit returns the size of the chain at either end of p.
func (p piece) unit() int {
	if p.kind == run {
		return 1
	}
	return p.size
}

// oddChains holds the odd chains whose state is yet to be drawn.
type oddChains struct{ slots, spare int }

// playout is one imagined continuation. It draws mines only as it meets them.
type playout struct {
	oddChains
	pieces   []piece // begins and ends with a wall
	points   int
	random   *rand.PCG
	work     int
	outlooks []outlook // scratch for moves
}

// opening is the place and direction of a cascade.
type opening struct{ piece, step int }

// setUp returns the playout at b, and the cascades from its open ends.
func setUp(b *chains.Board) (playout, []opening) {
	g := playout{oddChains: oddChains{b.Odd, b.Spare}, pieces: []piece{{}}, points: b.Secured}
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
func (g *playout) draw(size int) (nearMine bool) {
	g.work++
	if size%2 == 0 {
		return g.random.Uint64()&1 == 1
	}
	nearMine = (g.random.Uint64()>>32)*uint64(g.slots)>>32 < uint64(g.spare)
	g.take(size, nearMine)
	return nearMine
}

// take removes a chain in a known state from those yet to be drawn.
func (u *oddChains) take(size int, nearMine bool) {
	u.slots -= size % 2
	if nearMine {
		u.spare -= size % 2
	}
}

// collect reveals the safe cells of the chain at the near end of piece i, and
// reports whether its far end is one of them.
func (g *playout) collect(i int, nearMine bool) (farSafe bool) {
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
func (g *playout) cascade(i, step int) {
	for g.pieces[i].kind != wall {
		if g.pieces[i].size == 0 {
			i += step
		} else if !g.collect(i, g.draw(g.pieces[i].unit())) {
			return
		}
	}
}

// play makes a move that turns out safe, and all that follows from it.
func (g *playout) play(m move) {
	i := m.piece
	p := g.pieces[i]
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
func (g *playout) playFree(i, offset int) {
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
	before := g.oddChains
	leftMine, rightMine := g.draw(left.unit()), g.draw(right.unit())
	if leftMine != rightMine {
		g.oddChains = before // The clue does not tell which side is the mine.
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
func (g *playout) link(i int) {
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
func (g *playout) tidy() {
	kept := g.pieces[:1]
	for _, p := range g.pieces[1:] {
		if p.size > 0 || (p.kind == wall && kept[len(kept)-1].kind != wall) {
			kept = append(kept, p)
		}
	}
	g.pieces = kept
}

// move is a cell to reveal: the offset-th unknown cell of a piece.
type move struct {
	piece, offset int
	survival      float64
	worth         float64 // the expected score on banking after it
}

// outlook is what a cascade can expect on entering a chain.
type outlook struct {
	wall           bool
	nearSafe       float64 // the chance that the near end is safe
	ifSafe, ifMine float64 // the points to come, times the chance of that case
}

func (v outlook) gain() float64 { return v.ifSafe + v.ifMine }

// through returns the outlook into p, beyond which lies v. It takes each odd
// chain to have safe ends with chance q, independently.
func (v outlook) through(p piece, q float64) outlook {
	pairs := float64(p.size / 2)
	switch {
	case p.kind == wall:
		return outlook{wall: true}
	case p.size == 0:
		return v
	case p.kind == chain && p.size%2 == 0:
		return outlook{nearSafe: 0.5, ifSafe: float64(pairs / 2), ifMine: float64((pairs + v.gain()) / 2)}
	case p.kind == chain:
		return outlook{nearSafe: q, ifSafe: float64(q * (pairs + 1 + v.gain())), ifMine: float64((1 - q) * pairs)}
	case q == 1:
		return outlook{nearSafe: 1, ifSafe: float64(p.size) + v.gain()}
	}
	across := math.Pow(q, float64(p.size)) // With a whole exponent, it rounds alike on every platform.
	return outlook{nearSafe: q, ifSafe: q*(1-across)/(1-q) + float64(across*v.gain())}
}

// freeGain returns the points to expect from a safe free cell between two
// outlooks. Between two chains, only a 0 or a 2 starts the cascades.
func freeGain(left, right outlook) float64 {
	if left.wall || right.wall {
		return 1 + left.gain() + right.gain()
	}
	return 1 + float64(left.ifSafe*right.nearSafe) + float64(right.ifSafe*left.nearSafe) +
		float64(left.ifMine*(1-right.nearSafe)) + float64(right.ifMine*(1-left.nearSafe))
}

// pieceWork is the cost of weighing one piece, where drawing a chain costs 1.
const pieceWork = 12

// moves offers the moves worth a thought: both states of every chain, and the
// ends and the middle of every run.
func (g *playout) moves(offer func(move)) {
	g.work += pieceWork * len(g.pieces)
	safe := float64(g.slots-g.spare) / float64(max(g.slots, 1))
	q := float64(max(g.slots-g.spare-1, 0)) / float64(max(g.slots-1, 1))
	g.outlooks = append(g.outlooks[:0], outlook{wall: true})
	for i, p := range g.pieces[1:] {
		g.outlooks = append(g.outlooks, g.outlooks[i].through(p, q))
	}
	right := outlook{wall: true}
	for i := len(g.pieces) - 2; i > 0; i-- {
		p := g.pieces[i]
		left := g.outlooks[i-1]
		try := func(offset int, survival, gain float64) {
			offer(move{i, offset, survival, survival * (float64(g.points) + gain)})
		}
		switch pairs := float64(p.size / 2); {
		case p.kind == run:
			offsets := [...]int{p.size - 1, 0, p.size / 2}
			for _, offset := range offsets[:min(p.size, len(offsets))] {
				try(offset, safe, freeGain(
					left.through(piece{kind: run, size: offset}, q),
					right.through(piece{kind: run, size: p.size - 1 - offset}, q)))
			}
		case p.kind == chain && p.size%2 == 0:
			try(1, 0.5, pairs+right.gain())
			try(0, 0.5, pairs+left.gain())
		case p.kind == chain:
			try(0, safe, pairs+1+left.gain()+right.gain())
			try(1, 1-safe, pairs)
		}
		right = right.through(p, q)
	}
}

// tie is the difference in worth below which the policy sees none.
const tie = 1e-9

func (g *playout) beatsBanking(m move) bool { return m.worth > float64(g.points)+tie }
