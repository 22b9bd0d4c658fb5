package search

import (
	"math/bits"
)

// horizon is how many cells above a column's top piece count in its outlook.
const horizon = 32

// outlook is what the threats in a column, or in all columns, amount to.
type outlook struct {
	open    int32    // columns with room
	wins    [2]int32 // columns where each side would win at once
	winCols [2]int32 // their exclusive or, which names the column if there is one
	traps   [2]int32 // columns where each side would let the other win on top
	promise int32    // the worth of the threats to the closer

	// Columns by the threat that decides them once safe moves run out.
	odd       [2]int32 // an odd one of a single player, by role
	sharedOdd int32
	even      int32 // an even one of the closer
}

// add counts sign times part into the sums.
func (o *outlook) add(part *outlook, sign int32) {
	o.open += sign * part.open
	o.promise += sign * part.promise
	o.sharedOdd += sign * part.sharedOdd
	o.even += sign * part.even
	for i := range 2 {
		o.wins[i] += sign * part.wins[i]
		o.winCols[i] ^= part.winCols[i]
		o.traps[i] += sign * part.traps[i]
		o.odd[i] += sign * part.odd[i]
	}
}

// Wins returns the number of columns where side would win at once.
func (p *Position) Wins(side Side) int { return int(p.wins[side]) }

// WinsAt reports whether side would win at once in col.
func (p *Position) WinsAt(side Side, col int) bool { return p.ahead(side, col)&1 != 0 }

// WinningColumn returns the leftmost column where side would win at once. There
// must be one.
func (p *Position) WinningColumn(side Side) int {
	if p.wins[side] == 1 {
		return int(p.winCols[side])
	}
	col := 0
	for !p.WinsAt(side, col) {
		col++
	}
	return col
}

// Forced returns a win in one for the side to move, or else a block of one.
func (p *Position) Forced() (col int, ok bool) {
	for _, side := range [...]Side{p.Turn(), p.Turn().Other()} {
		if p.Wins(side) > 0 {
			return p.WinningColumn(side), true
		}
	}
	return 0, false
}

// Trap reports whether a move in col would let the opponent win on top of it.
func (p *Position) Trap(col int) bool { return p.ahead(p.Turn().Other(), col)&2 != 0 }

// Cornered reports whether every open column is a trap.
func (p *Position) Cornered() bool { return p.open > 0 && p.traps[p.Turn()] == p.open }

// Blunder reports whether a move in col that does not win lets the opponent win
// at once, there or elsewhere.
func (p *Position) Blunder(col int) bool {
	other := p.Turn().Other()
	return p.Trap(col) || p.Wins(other) > 1 || p.Wins(other) == 1 && !p.WinsAt(other, col)
}

// Threats returns the number of empty cells, not far up col, that would win for side.
func (p *Position) Threats(side Side, col int) int { return bits.OnesCount64(p.ahead(side, col)) }

// ahead returns side's threats in col as bits, from the cell where a piece would land.
func (p *Position) ahead(side Side, col int) uint64 {
	row := int(p.heights[col])
	return p.threats[side].from(p.cell(row, col)) & (1<<uint(min(p.rows-row, horizon)) - 1)
}

// raise makes col one piece higher.
func (p *Position) raise(col int) {
	row := int(p.heights[col])
	cell := p.cell(row, col)
	if (p.threats[0].from(cell)|p.threats[1].from(cell))&(1<<uint(min(p.rows-row, horizon+1))-1) == 0 {
		p.heights[col]++
		if row+1 == p.rows {
			p.open--
		}
		return
	}
	p.count(col, -1)
	p.heights[col]++
	p.count(col, +1)
}

// addThreat marks the only gap in a window of side's.
func (p *Position) addThreat(side Side, w window) {
	row, col := p.gap(w)
	cell := p.cell(row, col)
	if p.threats[side].from(cell)&1 != 0 {
		return
	}
	p.count(col, -1)
	p.threats[side].add(cell)
	p.newThreats = append(p.newThreats, int32(cell))
	p.count(col, +1)
}

// gap returns the first empty cell of a window.
func (p *Position) gap(w window) (row, col int) {
	first := int(w) / int(directions)
	stride := strides[direction(w)%directions]
	row, col = first%p.rows, first/p.rows
	for row < int(p.heights[col]) {
		row, col = row+stride.Row, col+stride.Col
	}
	return row, col
}

// count adds sign times the outlook of col to the sums.
func (p *Position) count(col int, sign int32) {
	if !p.Open(col) {
		return
	}
	ahead := [2]uint64{p.ahead(0, col), p.ahead(1, col)}
	if ahead[0]|ahead[1] == 0 {
		p.open += sign
		return
	}
	o := outlook{open: 1}
	for side, threats := range ahead {
		o.wins[side] = int32(threats & 1)
		o.winCols[side] = o.wins[side] * int32(col)
		o.traps[side^1] = int32(threats >> 1 & 1)
	}
	o.weigh([2]uint64{closing: ahead[p.closer], opening: ahead[p.closer.Other()]}, p.parity(int(p.heights[col])))
	p.add(&o, sign)
}

// bitset is a set of cells, with a spare word at the end.
type bitset []uint64

func newBitset(cells int) bitset { return make(bitset, cells/64+2) }

func (s bitset) add(cell int)    { s[cell>>6] |= 1 << (cell & 63) }
func (s bitset) remove(cell int) { s[cell>>6] &^= 1 << (cell & 63) }

// from returns the 64 bits that start at cell.
func (s bitset) from(cell int) uint64 {
	return s[cell>>6]>>(cell&63) | s[cell>>6+1]<<1<<(63-cell&63)
}
