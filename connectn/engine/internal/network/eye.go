package network

import (
	"math/bits"

	"dropline/connectn/engine/internal/field"
)

// Eye finds the features of positions. The zero value is ready for use.
type Eye struct {
	geometry
	seen []Feature

	// The position in sight, by role.
	mover  int
	pieces [roles]uint64
	claims [roles]claim
	depth  [64]uint8 // of an empty cell: how many are under it
	ready  uint64    // the cells of depth 0
}

// claim holds the empty cells that a player has a use for, by how much.
type claim struct {
	once, twice uint64 // in one window, or several, that lack two pieces
	threats     uint64 // in one that lacks only that piece
}

// on returns 0 for a cell without a claim, and otherwise from 1 to claims.
func (c *claim) on(cell int) int {
	return int(max(c.once>>cell&1+c.twice>>cell&1, c.threats>>cell&1*claims))
}

// See returns the features of a position on a shape that the network Knows, some
// of them more than once. They are valid until the next call.
func (e *Eye) See(f *field.Field) []Feature {
	s := f.Shape()
	if e.shape != s {
		e.geometry = newGeometry(s)
	}
	closer := Closer(s)
	e.mover, e.pieces = int(f.Turn()^closer), [roles]uint64{f.Pieces(closer), f.Pieces(closer.Other())}
	e.seen, e.claims, e.ready = e.seen[:0], [roles]claim{}, 0
	for col := range s.Cols {
		if landing := col*s.Rows + f.Height(col); f.Open(col) {
			e.ready |= 1 << landing
			for depth := range s.Rows - f.Height(col) {
				e.depth[landing+depth] = uint8(depth)
			}
		}
	}
	e.seeWindows()
	for role := range roles {
		e.seePieces(role)
		e.seeClaims(role)
	}
	// The field has worked out who wins once the safe moves run out.
	verdict := f.Evaluate() * (1 - 2*e.mover)
	e.see(index(0).by(max(verdict+verdicts*field.Logit/4, 0)/(field.Logit/2), verdicts).in(fieldVerdict))
	e.see(index(e.mover).by(s.Rows&1, parities).by(s.Cols&1, parities).by(f.Empty()/8, phases).in(stage))
	return e.seen
}

func (e *Eye) see(f Feature) { e.seen = append(e.seen, f) }

// seeWindows sees those that hold pieces of one player, and notes their claims.
func (e *Eye) seeWindows() {
	for i := range e.windows {
		w := &e.windows[i]
		closers, others := w.cells&e.pieces[0], w.cells&e.pieces[1]
		if (closers == 0) == (others == 0) {
			continue
		}
		role, gaps := int(min(others, 1)), w.cells^closers^others
		fill, odd, depth := bits.OnesCount64(closers|others)-1, bits.OnesCount64(gaps&e.odd), 0
		for rest := gaps; rest != 0; rest &= rest - 1 {
			depth += int(e.depth[bits.TrailingZeros64(rest)&63])
		}
		kind := index(role).by(w.slope, slopes).by(fill, fills)
		e.seen = append(e.seen,
			kind.by(w.place, places).by(odd, odds).in(windowPlace),
			kind.by(w.margin, margins).in(windowMargin),
			kind.by(depth, depths).by(odd, odds).in(windowDepth),
			kind.by(e.mover, turns).by(bits.OnesCount64(gaps&e.ready), ready).by(depth, depths).in(windowTempo))

		switch c := &e.claims[role]; {
		case fill == fills-1:
			c.threats |= gaps
		case fill == fills-2 && w.slope > 0: // A column is too easy to block.
			c.once, c.twice = c.once|gaps, c.twice|c.once&gaps
		}
	}
}

func (e *Eye) seePieces(role int) {
	for rest := e.pieces[role]; rest != 0; rest &= rest - 1 {
		at := e.sites[bits.TrailingZeros64(rest)&63]
		e.see(index(role).by(at.place, places).by(at.margin, margins).in(piecePlace))
	}
}

// seeClaims sees each claim in its company: the player's own claim on the cell
// below, and whether enemy threats lie beneath it on odd rows and on even ones.
func (e *Eye) seeClaims(role int) {
	own := &e.claims[role]
	for rest := own.once | own.threats; rest != 0; rest &= rest - 1 {
		cell := bits.TrailingZeros64(rest) & 63
		at, depth, odd := e.sites[cell], int(e.depth[cell]), int(e.odd>>cell&1)
		strength, below := own.on(cell)-1, 0
		if depth > 0 {
			below = own.on(cell - 1)
		}
		enemies := e.claims[role^1].threats & (1<<cell - 1<<(cell-depth))
		kind := index(role).by(odd, parities).by(strength, claims)
		e.seen = append(e.seen,
			kind.by(below, claims+1).by(int(min(enemies&e.odd, 1)+2*min(enemies&^e.odd, 1)), beneath).in(claimCompany),
			kind.by(e.mover, turns).by(depth, depths).in(claimDepth),
			index(role).by(strength, claims).by(at.place, places).by(at.margin, margins).in(claimPlace))
	}
}
