package search

import (
	"context"

	"dropline/connectn/board"
)

// Side is a player: 0 for the one who moves first, 1 for the other.
type Side uint8

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// View is how a position sees the board. It must not change after the first Sync.
type View struct {
	// NoDiagonals hides every diagonal window, and with it the wins there.
	NoDiagonals bool
}

// Position is a board built for searching. It keeps the state of every window (the N
// cells of a possible group) and every threat (an empty cell that would complete one),
// so a move costs O(N) and an evaluation O(1) on any board.
//
// It never holds a won game: a caller that can win stops there. The zero value is
// ready for Sync.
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

// Height returns the number of pieces in col.
func (p *Position) Height(col int) int { return int(p.heights[col]) }

// Open reports whether col has room for a piece.
func (p *Position) Open(col int) bool { return int(p.heights[col]) < p.rows }

// OpenColumns returns the number of columns with room for a piece.
func (p *Position) OpenColumns() int { return int(p.open) }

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

// MoveCost returns the most windows that pass through one cell, to which the
// time that Drop, Undo and Appeal take is proportional.
func (p *Position) MoveCost() int { return p.mostWindows }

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
	p.place(p.cell(row, col), side)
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

// Sync makes p hold the position on b, which must not be won. Following a game
// costs only its new moves; anything else costs one pass over the board. The
// result is the same either way.
func (p *Position) Sync(ctx context.Context, b *board.Board) error {
	if !p.leadsTo(b) || b.Played()-len(p.moves) > 2+b.Shape().Cells()/(p.mostWindows+8) {
		return p.load(ctx, b)
	}
	for i := len(p.moves); i < b.Played(); i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.Drop(b.Move(i))
		p.forget()
	}
	return nil
}

// forget drops what Undo would need.
func (p *Position) forget() {
	p.frames, p.oldStates, p.newThreats = p.frames[:0], p.oldStates[:0], p.newThreats[:0]
}

func (p *Position) leadsTo(b *board.Board) bool {
	if !p.loaded || p.shape != b.Shape() || len(p.moves) > b.Played() {
		return false
	}
	for i, col := range p.moves {
		if int(col) != b.Move(i) {
			return false
		}
	}
	return true
}

func (p *Position) load(ctx context.Context, b *board.Board) (err error) {
	p.reset(b.Shape())
	if p.worth == nil && p.mostWindows > 0 {
		p.transitions, err = newTransitions(ctx, p.n, p.closer)
		if err != nil {
			return err
		}
	}
	for i := range b.Played() {
		col := b.Move(i)
		p.place(p.cell(int(p.heights[col]), col), p.Turn())
		p.heights[col]++
		p.moves = append(p.moves, int32(col))
		if i%pollCells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	for dir := range directions {
		if p.NoDiagonals && dir >= rising {
			break
		}
		if err := p.loadWindows(ctx, b, dir); err != nil {
			return err
		}
	}
	for col := range p.cols {
		if col%pollCells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		p.count(col, +1)
	}
	p.loaded = true
	return nil
}

func (p *Position) reset(shape board.Shape) {
	if p.shape != shape {
		cells := shape.Cells()
		*p = Position{
			View:    p.View,
			shape:   shape,
			grid:    newGrid(shape),
			closer:  Side((cells - 1) & 1),
			windows: make([]state, cells*int(directions)),
			threats: [2]bitset{newBitset(cells), newBitset(cells)},
			heights: make([]int32, shape.Cols),
		}
	}
	clear(p.threats[0])
	clear(p.threats[1])
	clear(p.heights)
	p.moves = p.moves[:0]
	p.tally = tally{}
	p.loaded = false
	p.forget()
}

// census counts what lies in a window.
type census struct {
	pieces  [2]int
	oddGaps int
}

func (p *Position) note(c *census, b *board.Board, row, col, sign int) {
	if row < int(p.heights[col]) {
		c.pieces[b.At(row, col)-board.X] += sign
	} else {
		c.oddGaps += sign * p.parity(row)
	}
}

// loadWindows loads every line of the board that runs in one direction.
func (p *Position) loadWindows(ctx context.Context, b *board.Board, dir direction) error {
	stride := strides[dir]
	for col := range p.cols {
		for row := range p.rows {
			if p.cell(row, col)%pollCells == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if !p.fits(row, col, dir) || p.fits(row-stride.Row, col-stride.Col, dir) {
				continue
			}
			if err := p.loadLine(ctx, b, row, col, dir); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadLine slides a window from a cell to the edge, so that its cost does not grow with N.
func (p *Position) loadLine(ctx context.Context, b *board.Board, row, col int, dir direction) error {
	stride := strides[dir]
	var c census
	for i := range p.n - 1 {
		p.note(&c, b, row+i*stride.Row, col+i*stride.Col, +1)
	}
	for i := 0; p.fits(row, col, dir); i++ {
		if i%pollCells == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		p.note(&c, b, row+(p.n-1)*stride.Row, col+(p.n-1)*stride.Col, +1)
		p.loadWindow(p.window(row, col, dir), p.lie(row, dir), &c)
		p.note(&c, b, row, col, -1)
		row, col = row+stride.Row, col+stride.Col
	}
	return nil
}

func (p *Position) loadWindow(w window, where lie, c *census) {
	now := dead
	for side := range Side(2) {
		if c.pieces[side.Other()] > 0 {
			continue
		}
		p.live[side]++
		gaps := p.n - c.pieces[side]
		if now == dead {
			now = p.state(pattern{where, side, gaps, c.oddGaps})
		}
		if gaps == 1 {
			p.threats[side].add(p.cell(p.gap(w)))
		}
	}
	p.windows[w] = now
	p.material += int32(p.worth[now])
}
