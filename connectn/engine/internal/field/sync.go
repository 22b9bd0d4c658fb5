package field

import (
	"context"

	"dropline/connectn/board"
)

// pollCells is how many cells load handles between looks at its context.
const pollCells = 1 << 12

// Sync makes f hold the position on b, which must not be won. Following a game
// costs only its new moves; anything else costs one pass over the board. The
// result is the same either way.
func (f *Field) Sync(ctx context.Context, b *board.Board) error {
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
func (f *Field) forget() {
	f.frames, f.oldStates, f.newThreats = f.frames[:0], f.oldStates[:0], f.newThreats[:0]
}

func (f *Field) leadsTo(b *board.Board) bool {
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

func (f *Field) load(ctx context.Context, b *board.Board) (err error) {
	f.reset(b.Shape())
	if f.worth == nil && f.mostWindows > 0 {
		f.machine, err = newMachine(ctx, f.n, f.closer)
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

func (f *Field) reset(shape board.Shape) {
	if f.shape != shape {
		cells := shape.Cells()
		*f = Field{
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

func (f *Field) note(c *census, b *board.Board, row, col, sign int) {
	if row < int(f.heights[col]) {
		c.pieces[b.At(row, col)-board.X] += sign
	} else {
		c.oddGaps += sign * f.parity(row)
	}
}

// loadWindows loads every line of the board that runs in one direction.
func (f *Field) loadWindows(ctx context.Context, b *board.Board, dir direction) error {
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
func (f *Field) loadLine(ctx context.Context, b *board.Board, row, col int, dir direction) error {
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

func (f *Field) loadWindow(w window, where lie, c *census) {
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
