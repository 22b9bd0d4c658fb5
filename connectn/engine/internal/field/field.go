// Package field is a ConnectN position built for searching. It keeps the state
// of every window (the N cells of a possible group) and every threat (an empty cell that would
// complete one), so a move costs O(N) and an evaluation O(1) on any board.
//
// A field never holds a won game: a caller that can win stops there.
package field

import (
	"slices"

	"dropline/connectn/board"
)

// Side is a player: 0 for the one who moves first, 1 for the other.
type Side uint8

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// View is how a field sees the board. It must not change after the first Sync.
type View struct {
	// NoDiagonals hides every diagonal window, and with it the wins there.
	NoDiagonals bool
}

// Field is a position. The zero value is ready for Sync.
type Field struct {
	View

	shape board.Shape
	grid
	machine
	closer Side // who would fill the last cell of the board
	loaded bool // false after an interrupted Sync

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
func (f *Field) Shape() board.Shape { return f.shape }

// Turn returns the side to move.
func (f *Field) Turn() Side { return Side(len(f.moves) & 1) }

// Closer returns the side that would fill the last cell. That, and not who began,
// decides whom the threats on each row favour.
func (f *Field) Closer() Side { return f.closer }

// Empty returns the number of empty cells.
func (f *Field) Empty() int { return f.rows*f.cols - len(f.moves) }

// Key returns a hash of the pieces.
func (f *Field) Key() uint64 { return f.key }

// Pieces returns side's pieces on a board of up to 64 cells, as bits that count up
// each column in turn.
func (f *Field) Pieces(side Side) uint64 { return f.pieces[side] }

// Height returns the number of pieces in col.
func (f *Field) Height(col int) int { return int(f.heights[col]) }

// Open reports whether col has room for a piece.
func (f *Field) Open(col int) bool { return int(f.heights[col]) < f.rows }

// OpenColumns returns the number of columns with room for a piece.
func (f *Field) OpenColumns() int { return int(f.open) }

// Alive reports whether some window holds no piece of side's opponent.
func (f *Field) Alive(side Side) bool { return f.live[side] > 0 }

// Drawn reports whether neither side has room left for a group.
func (f *Field) Drawn() bool { return f.live == [2]int32{} }

// LastMove returns the column played last, or the middle one on an empty board.
func (f *Field) LastMove() int {
	if len(f.moves) == 0 {
		return f.cols / 2
	}
	return int(f.moves[len(f.moves)-1])
}

// MoveCost returns the most windows that pass through one cell, to which the
// time that Drop, Undo and Appeal take is proportional.
func (f *Field) MoveCost() int { return f.mostWindows }

// Appeal rates a move in an open column by the windows that it builds and
// blocks, and reports whether it brings a window within one piece of a win.
func (f *Field) Appeal(col int) (appeal int, threatens bool) {
	row := int(f.heights[col])
	steps := f.steps[f.Turn()][f.parity(row)]
	var sum int32
	var threat uint8
	for _, w := range f.through(row, col) {
		step := &steps[f.windows[w]]
		sum += int32(step.appeal)
		threat |= step.threat
	}
	return int(sum), threat != 0
}

// Spoils reports whether a move in an open column blocks a window in which the
// opponent is two pieces from a win.
func (f *Field) Spoils(col int) bool {
	row := int(f.heights[col])
	steps := f.steps[f.Turn().Other()][f.parity(row)]
	return slices.ContainsFunc(f.through(row, col), func(w window) bool { return steps[f.windows[w]].threat != 0 })
}

// Drop plays in an open column. The move must not win.
func (f *Field) Drop(col int) {
	side, row := f.Turn(), int(f.heights[col])
	f.frames = append(f.frames, frame{f.tally, len(f.newThreats)})
	f.place(f.cell(row, col), side)
	f.moves = append(f.moves, int32(col))
	f.raise(col)

	steps := f.steps[side][f.parity(row)]
	var gain, blocked int32
	for _, w := range f.through(row, col) {
		old := f.windows[w]
		step := &steps[old]
		f.oldStates = append(f.oldStates, old)
		f.windows[w] = step.next
		gain += int32(step.gain)
		blocked += int32(step.blocks)
		if step.threat != 0 {
			f.addThreat(side, w)
		}
	}
	f.material += gain
	f.live[side.Other()] -= blocked
}

// Undo takes back the last Drop.
func (f *Field) Undo() {
	col := f.LastMove()
	f.moves = f.moves[:len(f.moves)-1]
	f.heights[col]--

	windows := f.through(int(f.heights[col]), col)
	kept := len(f.oldStates) - len(windows)
	for i, old := range f.oldStates[kept:] {
		f.windows[windows[i]] = old
	}
	f.oldStates = f.oldStates[:kept]

	last := &f.frames[len(f.frames)-1]
	for _, cell := range f.newThreats[last.threatCount:] {
		f.threats[f.Turn()].remove(int(cell))
	}
	f.newThreats = f.newThreats[:last.threatCount]
	f.tally = last.tally
	f.frames = f.frames[:len(f.frames)-1]
}

func (t *tally) place(cell int, side Side) {
	t.key ^= pieceKey(cell, side)
	t.pieces[side] |= 1 << uint(cell)
}

// pieceKey stands in for a table of random numbers, which on a large board would
// take longer to fill than to search. It is the output function of SplitMix64.
func pieceKey(cell int, side Side) uint64 {
	z := (2*uint64(cell) + uint64(side) + 1) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
