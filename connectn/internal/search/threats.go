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
func (f *Position) Wins(side Side) int { return int(f.wins[side]) }

// WinsAt reports whether side would win at once in col.
func (f *Position) WinsAt(side Side, col int) bool { return f.ahead(side, col)&1 != 0 }

// WinningColumn returns the leftmost column where side would win at once. There
// must be one.
func (f *Position) WinningColumn(side Side) int {
	if f.wins[side] == 1 {
		return int(f.winCols[side])
	}
	col := 0
	for !f.WinsAt(side, col) {
		col++
	}
	return col
}

// Forced returns a win in one for the side to move, or else a block of one.
func (f *Position) Forced() (col int, ok bool) {
	for _, side := range [...]Side{f.Turn(), f.Turn().Other()} {
		if f.Wins(side) > 0 {
			return f.WinningColumn(side), true
		}
	}
	return 0, false
}

// Trap reports whether a move in col would let the opponent win on top of it.
func (f *Position) Trap(col int) bool { return f.ahead(f.Turn().Other(), col)&2 != 0 }

// Cornered reports whether every open column is a trap.
func (f *Position) Cornered() bool { return f.open > 0 && f.traps[f.Turn()] == f.open }

// Blunder reports whether a move in col that does not win lets the opponent win
// at once, there or elsewhere.
func (f *Position) Blunder(col int) bool {
	other := f.Turn().Other()
	return f.Trap(col) || f.Wins(other) > 1 || f.Wins(other) == 1 && !f.WinsAt(other, col)
}

// Threats returns the number of empty cells, not far up col, that would win for side.
func (f *Position) Threats(side Side, col int) int { return bits.OnesCount64(f.ahead(side, col)) }

// ahead returns side's threats in col as bits, from the cell where a piece would land.
func (f *Position) ahead(side Side, col int) uint64 {
	row := int(f.heights[col])
	return f.threats[side].from(f.cell(row, col)) & (1<<uint(min(f.rows-row, horizon)) - 1)
}

// raise makes col one piece higher.
func (f *Position) raise(col int) {
	row := int(f.heights[col])
	cell := f.cell(row, col)
	if (f.threats[0].from(cell)|f.threats[1].from(cell))&(1<<uint(min(f.rows-row, horizon+1))-1) == 0 {
		f.heights[col]++
		if row+1 == f.rows {
			f.open--
		}
		return
	}
	f.count(col, -1)
	f.heights[col]++
	f.count(col, +1)
}

// addThreat marks the only gap in a window of side's.
func (f *Position) addThreat(side Side, w window) {
	row, col := f.gap(w)
	cell := f.cell(row, col)
	if f.threats[side].from(cell)&1 != 0 {
		return
	}
	f.count(col, -1)
	f.threats[side].add(cell)
	f.newThreats = append(f.newThreats, int32(cell))
	f.count(col, +1)
}

// gap returns the first empty cell of a window.
func (f *Position) gap(w window) (row, col int) {
	first, stride := int(w)/int(directions), strides[direction(w)%directions]
	row, col = first%f.rows, first/f.rows
	for row < int(f.heights[col]) {
		row, col = row+stride.Row, col+stride.Col
	}
	return row, col
}

// count adds sign times the outlook of col to the sums.
func (f *Position) count(col int, sign int32) {
	if !f.Open(col) {
		return
	}
	ahead := [2]uint64{f.ahead(0, col), f.ahead(1, col)}
	if ahead[0]|ahead[1] == 0 {
		f.open += sign
		return
	}
	o := outlook{open: 1}
	for side, threats := range ahead {
		o.wins[side] = int32(threats & 1)
		o.winCols[side] = o.wins[side] * int32(col)
		o.traps[side^1] = int32(threats >> 1 & 1)
	}
	o.weigh([2]uint64{closing: ahead[f.closer], opening: ahead[f.closer.Other()]}, f.parity(int(f.heights[col])))
	f.add(&o, sign)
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
