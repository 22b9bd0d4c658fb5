package network

import (
	"math/bits"

	"dropline/connectn/engine/internal/field"
)

// Position is all that the network sees of a field, in a form that is cheap to keep.
type Position struct {
	pieces [roles]uint64
	shape  uint8
	mover  uint8 // as a role
}

// PositionOf returns the position on a field whose shape the network Knows.
func PositionOf(f *field.Field) Position {
	closer := f.Closer()
	return Position{[roles]uint64{f.Pieces(closer), f.Pieces(closer.Other())}, uint8(shapeNumber(f.Shape())), uint8(f.Turn() ^ closer)}
}

// sight is the features that one vector starts from. It has room for a gap of
// every window through a column, and for the claims besides.
type sight struct {
	seen  [128]feature
	count uint
}

func (s *sight) see(f feature) { s.seeIf(f, 1) }

// seeIf takes 0 or 1, as a branch here would often be mispredicted.
func (s *sight) seeIf(f feature, present uint64) {
	s.seen[s.count%uint(len(s.seen))] = f
	s.count += uint(present)
}

func (s *sight) features() []feature { return s.seen[:s.count] }

// claim holds the empty cells that a player has a use for, by how much.
type claim struct {
	once, twice uint64 // in one window, or several, that lack two pieces at most
	threats     uint64 // in one that lacks only that piece
}

// strength returns 0 for a cell without a claim, and 3 for a threat.
func (c *claim) strength(cell uint) int {
	return int(max(c.once>>cell&1+c.twice>>cell&1, c.threats>>cell&1*(strengths-1)))
}

// eye finds the features of a position.
type eye struct {
	*geometry
	Position
	room   [maxCols]int // empty cells
	claims [roles]claim
	sights [vectors]sight
}

func (e *eye) look(p Position) {
	e.geometry, e.Position, e.claims = geometries[p.shape](), p, [roles]claim{}
	for i := range e.sights {
		e.sights[i].count = 0
	}
	for role := range roles {
		for i := range e.slopes {
			e.seeWindows(&e.slopes[i], role)
		}
	}
	taken := p.pieces[0] | p.pieces[1]
	for col := range e.Cols {
		e.room[col] = e.Rows - bits.OnesCount64(e.column(taken, col))
		if e.room[col] > 0 {
			e.seeColumn(col)
			e.seeClaims(col)
		}
	}
	e.sights[wholeBoard].see(e.turn().by((e.Cells()-bits.OnesCount64(taken))/4, phases).in(boardStage))
	e.sights[firstThought].see(e.turn().in(boardShape))
}

// turn numbers the combinations of a shape and the role to move.
func (e *eye) turn() index { return index(e.shape).by(int(e.mover), roles) }

// column returns the cells of a set that are in col, from bit 0 up.
func (e *eye) column(cells uint64, col int) uint64 {
	return cells >> (uint(col*e.Rows) % 64) & (1<<(uint(e.Rows)%64) - 1)
}

// seeWindows shows the columns the gaps of each window that holds pieces of one
// role alone, and notes that role's claims.
func (e *eye) seeWindows(s *slope, role int) {
	own, stride := e.pieces[role], s.stride%16
	a, b, c, d := own, own>>stride, own>>(2*stride), own>>(3*stride)
	enemy := e.pieces[role^1] | e.pieces[role^1]>>stride
	live := s.starts & (a | b | c | d) &^ (enemy | enemy>>(2*stride))

	for rest := live; rest != 0; rest &= rest - 1 {
		start := bits.TrailingZeros64(rest) % 64
		w, filled := &s.windows[start], a>>start&1|b>>start&1<<1|c>>start&1<<2|d>>start&1<<3
		columns, gaps, offset := (*[groupLength]sight)(e.sights[w.col:]), &w.gaps[filled], feature(role*fillings)
		columns[0].seeIf(gaps[0]+offset, ^filled&1)
		columns[1].seeIf(gaps[1]+offset, ^filled>>1&1)
		columns[2].seeIf(gaps[2]+offset, ^filled>>2&1)
		columns[3].seeIf(gaps[3]+offset, ^filled>>3&1)
	}

	claim, twos, threes := &e.claims[role], live&(a&b|c&d|(a|b)&(c|d)), live&(a&b&(c|d)|c&d&(a|b))
	for range groupLength {
		claim.once, claim.twice = claim.once|twos&^own, claim.twice|claim.once&twos
		claim.threats |= threes &^ own
		twos, threes = twos<<stride, threes<<stride
	}
}

func (e *eye) seeColumn(col int) {
	s, room, margin := &e.sights[col], e.room[col], e.margin(col)
	s.see(index(e.shape).by(margin, margins).by(int(e.mover), roles).by(room-1, maxRows).in(columnPlace))

	run := func(role int) int {
		return bits.LeadingZeros64(^(e.column(e.pieces[role], col) << uint(64-e.Rows+room)))
	}
	closers, others := run(0), run(1)
	s.see(index(margin).by(room-1, maxRows).by(closers+min(others, 1)*(groupLength-1)+others, runs).in(columnTop))
}

// seeClaims sees each claimed cell of a column in its company: with how far it is
// from being played, with the claims just above it, and with the threats below.
func (e *eye) seeClaims(col int) {
	s, bottom := &e.sights[col], uint(col*e.Rows)
	on := func(row int) int {
		cell := (bottom + uint(row)) % 64
		return e.claims[0].strength(cell)*strengths + e.claims[1].strength(cell)
	}
	threats := [roles]uint64{e.column(e.claims[0].threats, col), e.column(e.claims[1].threats, col)}
	for rest := e.column(e.claims[0].once|e.claims[1].once, col); rest != 0; rest &= rest - 1 {
		row := bits.TrailingZeros64(rest)
		kind, room, above := index(on(row)), e.room[col], e.Rows-1-row
		s.see(kind.by(room*(room-1)/2+above, maxRows*(maxRows+1)/2).in(claimDepth))
		if rest>>row&2 != 0 {
			s.see(kind.by(on(row+1), claims).by(above&1, parities).in(claimStack))
		}
		if closers, others := undercut(threats[0], row), undercut(threats[1], row); closers+others > 0 {
			s.see(kind.by(closers, undercuts).by(others, undercuts).by(above&1, parities).in(claimUndercut))
		}
	}
}

// undercut says how the lowest of a column's threats lies to a row above it.
func undercut(threats uint64, row int) int {
	if lowest := bits.TrailingZeros64(threats); lowest < row {
		return 1 + (row-lowest)&1
	}
	return 0
}
