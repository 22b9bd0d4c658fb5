package search

import (
	"context"
	"math/bits"

	"dropline/connectn/board"
)

// Side is a player: 0 for the one who moves first, 1 for the other.
type Side uint8

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Position is a board built for searching. It keeps the state of every window (the N
// cells of a possible group) and every threat (an empty cell that would complete one),
// so a move costs O(N) and an evaluation O(1) on any board.
//
// It never holds a won game: a caller that can win stops there. The zero value is
// ready for Sync.
type Position struct {
	// NoDiagonals hides every diagonal window, and with it the wins there. It must
	// not change after the first Sync.
	NoDiagonals bool

	shape board.Shape
	grid
	transitions
	closer Side // who would fill the last cell of the board

	windows []state
	threats [2]bitset // by side, then cell
	heights []int32
	moves   []int32
	tally

	// What Undo needs.
	frames     []frame
	oldStates  []state
	newThreats []int32
}

// tally holds the sums over the whole board.
type tally struct {
	key      uint64
	pieces   [2]uint64 // by side, in the first 64 cells
	material int32     // the worth of all windows to the closer
	live     [2]int32  // windows that each side could still complete
	outlook
}

type frame struct {
	tally
	threatCount int
}

// Shape returns the board's size and winning length.
func (p *Position) Shape() board.Shape { return p.shape }

// Turn returns the side to move.
func (p *Position) Turn() Side { return Side(len(p.moves) & 1) }

// Closer returns the side that would fill the last cell. That, and not who began,
// decides whom the threats on each row favour.
func (p *Position) Closer() Side { return p.closer }

// Empty returns the number of empty cells.
func (p *Position) Empty() int { return p.rows*p.cols - len(p.moves) }

// Key returns a hash of the pieces.
func (p *Position) Key() uint64 { return p.key }

// Pieces returns side's pieces on a board of up to 64 cells, as bits that count up
// each column in turn.
func (p *Position) Pieces(side Side) uint64 { return p.pieces[side] }

// Open reports whether col has room for a piece.
func (p *Position) Open(col int) bool { return int(p.heights[col]) < p.rows }

// Alive reports whether some window holds no piece of side's opponent.
func (p *Position) Alive(side Side) bool { return p.live[side] > 0 }

// Drawn reports whether neither side has room left for a group.
func (p *Position) Drawn() bool { return p.live == [2]int32{} }

// LastMove returns the column played last, or the middle one on an empty board.
func (p *Position) LastMove() int {
	if len(p.moves) == 0 {
		return p.cols / 2
	}
	return int(p.moves[len(p.moves)-1])
}

// Appeal rates a move in an open column by the windows that it builds and
// blocks, and reports whether it brings a window within one piece of a win.
func (p *Position) Appeal(col int) (appeal int, threatens bool) {
	row := int(p.heights[col])
	steps := p.steps[p.Turn()][p.parity(row)]
	var sum int32
	var threat uint8
	for _, w := range p.through(row, col) {
		step := &steps[p.windows[w]]
		sum += int32(step.appeal)
		threat |= step.threat
	}
	return int(sum), threat != 0
}

// Drop plays in an open column. The move must not win.
func (p *Position) Drop(col int) {
	side := p.Turn()
	row := int(p.heights[col])
	p.frames = append(p.frames, frame{p.tally, len(p.newThreats)})
	p.key ^= pieceKey(p.cell(row, col), side)
	p.pieces[side] |= 1 << uint(p.cell(row, col))
	p.moves = append(p.moves, int32(col))
	p.raise(col)

	steps := p.steps[side][p.parity(row)]
	var gain, blocked int32
	for _, w := range p.through(row, col) {
		old := p.windows[w]
		step := &steps[old]
		p.oldStates = append(p.oldStates, old)
		p.windows[w] = step.next
		gain += int32(step.gain)
		blocked += int32(step.blocks)
		if step.threat != 0 {
			p.addThreat(side, w)
		}
	}
	p.material += gain
	p.live[side.Other()] -= blocked
}

// Undo takes back the last Drop.
func (p *Position) Undo() {
	col := p.LastMove()
	p.moves = p.moves[:len(p.moves)-1]
	p.heights[col]--

	windows := p.through(int(p.heights[col]), col)
	kept := len(p.oldStates) - len(windows)
	for i, old := range p.oldStates[kept:] {
		p.windows[windows[i]] = old
	}
	p.oldStates = p.oldStates[:kept]

	last := &p.frames[len(p.frames)-1]
	for _, cell := range p.newThreats[last.threatCount:] {
		p.threats[p.Turn()].remove(int(cell))
	}
	p.newThreats = p.newThreats[:last.threatCount]
	p.tally = last.tally
	p.frames = p.frames[:len(p.frames)-1]
}

// pieceKey stands in for a table of random numbers, which on a large board would
// take longer to fill than to search. It is the output function of SplitMix64.
func pieceKey(cell int, side Side) uint64 {
	z := (2*uint64(cell) + uint64(side) + 1) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Sync makes p hold the position on b, which must not be won. Following a game costs
// only its new moves, and anything else starts again from the empty board. Undo
// cannot go back past it.
func (p *Position) Sync(ctx context.Context, b *board.Board) error {
	if !p.leadsTo(b) {
		p.reset(b.Shape())
	}
	for i := len(p.moves); i < b.Played() && ctx.Err() == nil; i++ {
		p.Drop(b.Move(i))
		p.frames, p.oldStates, p.newThreats = p.frames[:0], p.oldStates[:0], p.newThreats[:0]
	}
	return ctx.Err()
}

func (p *Position) leadsTo(b *board.Board) bool {
	if p.shape != b.Shape() || len(p.moves) > b.Played() {
		return false
	}
	for i, col := range p.moves {
		if int(col) != b.Move(i) {
			return false
		}
	}
	return true
}

// reset makes p the empty board of a shape.
func (p *Position) reset(shape board.Shape) {
	if p.shape != shape {
		cells := shape.Cells()
		*p = Position{
			NoDiagonals: p.NoDiagonals,
			shape:       shape,
			grid:        newGrid(shape),
			closer:      Side((cells - 1) & 1),
			windows:     make([]state, cells*int(directions)),
			threats:     [2]bitset{newBitset(cells), newBitset(cells)},
			heights:     make([]int32, shape.Cols),
		}
		if p.mostWindows > 0 {
			p.transitions = newTransitions(p.n, p.closer)
		}
	}
	clear(p.threats[0])
	clear(p.threats[1])
	clear(p.heights)
	p.moves = p.moves[:0]
	p.tally = tally{}
	for col := range p.cols {
		for row := range p.rows {
			p.emptyWindows(row, col)
		}
		p.count(col, +1)
	}
}

// emptyWindows sets up the windows that start at a cell of the empty board.
func (p *Position) emptyWindows(row, col int) {
	for dir := range directions {
		if !p.fits(row, col, dir) || p.NoDiagonals && dir >= rising {
			continue
		}
		oddGaps := (p.n + p.parity(row)) / 2
		if dir == across {
			oddGaps = p.n * p.parity(row)
		}
		p.windows[p.window(row, col, dir)] = p.state(pattern{lie: p.lie(row, dir), gaps: p.n, oddGaps: oddGaps})
		for side := range Side(2) {
			p.live[side]++
			if p.n == 1 {
				p.threats[side].add(p.cell(row, col))
			}
		}
	}
}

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
