// Package field is a ConnectN position built for searching. It keeps the state
// of every window (the N cells of a possible group) and every threat (an empty cell that would
// complete one), so a move costs O(N) and an evaluation O(1) on any board.
//
// A field never holds a won game: a caller that can win stops there.
package search

import (
	"context"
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

// Position is a position. The zero value is ready for Sync.
type Position struct {
	View

	shape board.Shape
	grid
	transitions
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
func (f *Position) Shape() board.Shape { return f.shape }

// Turn returns the side to move.
func (f *Position) Turn() Side { return Side(len(f.moves) & 1) }

// Closer returns the side that would fill the last cell. That, and not who began,
// decides whom the threats on each row favour.
func (f *Position) Closer() Side { return f.closer }

// Empty returns the number of empty cells.
func (f *Position) Empty() int { return f.rows*f.cols - len(f.moves) }

// Key returns a hash of the pieces.
func (f *Position) Key() uint64 { return f.key }

// Pieces returns side's pieces on a board of up to 64 cells, as bits that count up
// each column in turn.
func (f *Position) Pieces(side Side) uint64 { return f.pieces[side] }

// Height returns the number of pieces in col.
func (f *Position) Height(col int) int { return int(f.heights[col]) }

// Open reports whether col has room for a piece.
func (f *Position) Open(col int) bool { return int(f.heights[col]) < f.rows }

// OpenColumns returns the number of columns with room for a piece.
func (f *Position) OpenColumns() int { return int(f.open) }

// Alive reports whether some window holds no piece of side's opponent.
func (f *Position) Alive(side Side) bool { return f.live[side] > 0 }

// Drawn reports whether neither side has room left for a group.
func (f *Position) Drawn() bool { return f.live == [2]int32{} }

// LastMove returns the column played last, or the middle one on an empty board.
func (f *Position) LastMove() int {
	if len(f.moves) == 0 {
		return f.cols / 2
	}
	return int(f.moves[len(f.moves)-1])
}

// MoveCost returns the most windows that pass through one cell, to which the
// time that Drop, Undo and Appeal take is proportional.
func (f *Position) MoveCost() int { return f.mostWindows }

// Appeal rates a move in an open column by the windows that it builds and
// blocks, and reports whether it brings a window within one piece of a win.
func (f *Position) Appeal(col int) (appeal int, threatens bool) {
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
func (f *Position) Spoils(col int) bool {
	row := int(f.heights[col])
	steps := f.steps[f.Turn().Other()][f.parity(row)]
	return slices.ContainsFunc(f.through(row, col), func(w window) bool { return steps[f.windows[w]].threat != 0 })
}

// Drop plays in an open column. The move must not win.
func (f *Position) Drop(col int) {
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
func (f *Position) Undo() {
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

// pollCells is how many cells load handles between looks at its context.
const pollCells = 1 << 12

// Sync makes f hold the position on b, which must not be won. Following a game
// costs only its new moves; anything else costs one pass over the board. The
// result is the same either way.
func (f *Position) Sync(ctx context.Context, b *board.Board) error {
	if !f.leadsTo(b) || b.Played()-len(f.moves) > 2+b.Shape().Cells()/(f.mostWindows+8) {
		return f.load(ctx, b)
	}
	for i := len(f.moves); i < b.Played(); i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.Drop(b.Move(i))
		f.forget()
	}
	return nil
}

// forget drops what Undo would need.
func (f *Position) forget() {
	f.frames, f.oldStates, f.newThreats = f.frames[:0], f.oldStates[:0], f.newThreats[:0]
}

func (f *Position) leadsTo(b *board.Board) bool {
	if !f.loaded || f.shape != b.Shape() || len(f.moves) > b.Played() {
		return false
	}
	for i, col := range f.moves {
		if int(col) != b.Move(i) {
			return false
		}
	}
	return true
}

func (f *Position) load(ctx context.Context, b *board.Board) (err error) {
	f.reset(b.Shape())
	if f.worth == nil && f.mostWindows > 0 {
		f.transitions, err = newTransitions(ctx, f.n, f.closer)
		if err != nil {
			return err
		}
	}
	for i := range b.Played() {
		col := b.Move(i)
		f.place(f.cell(int(f.heights[col]), col), f.Turn())
		f.heights[col]++
		f.moves = append(f.moves, int32(col))
		if i%pollCells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for dir := range directions {
		if f.NoDiagonals && dir >= rising {
			break
		}
		if err := f.loadWindows(ctx, b, dir); err != nil {
			return err
		}
	}
	for col := range f.cols {
		if col%pollCells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		f.count(col, +1)
	}
	f.loaded = true
	return nil
}

func (f *Position) reset(shape board.Shape) {
	if f.shape != shape {
		cells := shape.Cells()
		*f = Position{
			View:    f.View,
			shape:   shape,
			grid:    newGrid(shape),
			closer:  Side((cells - 1) & 1),
			windows: make([]state, cells*int(directions)),
			threats: [2]bitset{newBitset(cells), newBitset(cells)},
			heights: make([]int32, shape.Cols),
		}
	}
	clear(f.threats[0])
	clear(f.threats[1])
	clear(f.heights)
	f.moves, f.tally, f.loaded = f.moves[:0], tally{}, false
	f.forget()
}

// census counts what lies in a window.
type census struct {
	pieces  [2]int
	oddGaps int
}

func (f *Position) note(c *census, b *board.Board, row, col, sign int) {
	if row < int(f.heights[col]) {
		c.pieces[b.At(row, col)-board.X] += sign
	} else {
		c.oddGaps += sign * f.parity(row)
	}
}

// loadWindows loads every line of the board that runs in one direction.
func (f *Position) loadWindows(ctx context.Context, b *board.Board, dir direction) error {
	stride := strides[dir]
	for col := range f.cols {
		for row := range f.rows {
			if f.cell(row, col)%pollCells == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if !f.fits(row, col, dir) || f.fits(row-stride.Row, col-stride.Col, dir) {
				continue
			}
			if err := f.loadLine(ctx, b, row, col, dir); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadLine slides a window from a cell to the edge, so that its cost does not grow with N.
func (f *Position) loadLine(ctx context.Context, b *board.Board, row, col int, dir direction) error {
	stride := strides[dir]
	var c census
	for i := range f.n - 1 {
		f.note(&c, b, row+i*stride.Row, col+i*stride.Col, +1)
	}
	for i := 0; f.fits(row, col, dir); i++ {
		if i%pollCells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		f.note(&c, b, row+(f.n-1)*stride.Row, col+(f.n-1)*stride.Col, +1)
		f.loadWindow(f.window(row, col, dir), f.lie(row, dir), &c)
		f.note(&c, b, row, col, -1)
		row, col = row+stride.Row, col+stride.Col
	}
	return nil
}

func (f *Position) loadWindow(w window, where lie, c *census) {
	now := dead
	for side := range Side(2) {
		if c.pieces[side.Other()] > 0 {
			continue
		}
		f.live[side]++
		gaps := f.n - c.pieces[side]
		if now == dead {
			now = f.state(pattern{where, side, gaps, c.oddGaps})
		}
		if gaps == 1 {
			f.threats[side].add(f.cell(f.gap(w)))
		}
	}
	f.windows[w] = now
	f.material += int32(f.worth[now])
}
