package main

import (
	"math/bits"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
)

const (
	rows, cols, groupSize = 6, 7, 4

	columnBits = rows + 1
	moveBits   = 3
)

// position is a standard board, small enough to keep by the million.
type position struct {
	mine, theirs uint64 // the cells of the player to move, and of the other
	moves        uint64 // the last move is in the lowest bits
}

// groupsThrough holds the cells of each group through each cell.
var groupsThrough = func() (through [cols * columnBits][]uint64) {
	for cell := range through {
		col, row := cell/columnBits, cell%columnBits
		for _, step := range [...]struct{ col, row int }{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			lastCol, lastRow := col+(groupSize-1)*step.col, row+(groupSize-1)*step.row
			if lastCol >= cols || lastRow < 0 || max(row, lastRow) >= rows {
				continue
			}
			var group uint64
			for k := range groupSize {
				group |= 1 << (cell + k*(step.col*columnBits+step.row))
			}
			for rest := group; rest != 0; rest &= rest - 1 {
				member := bits.TrailingZeros64(rest)
				through[member] = append(through[member], group)
			}
		}
	}
	return through
}()

func (p position) played() int { return bits.OnesCount64(p.mine | p.theirs) }

// landing returns the cell where a piece dropped in col would land.
func (p position) landing(col int) (cell int, open bool) {
	height := bits.TrailingZeros64(^((p.mine | p.theirs) >> (col * columnBits)))
	return col*columnBits + height, height < rows
}

func (p position) play(col int) position {
	cell, _ := p.landing(col)
	return position{p.theirs, p.mine | 1<<cell, p.moves<<moveBits | uint64(col)}
}

// index returns the number of p in the book.
func (p position) index() int {
	x, o := p.mine, p.theirs
	if p.played()%2 == 1 {
		x, o = o, x
	}
	index, _ := book.Index(book.KeyOf(x, o)) // No game is followed further than the book goes.
	return index
}

func (p position) board() *board.Board {
	b, _ := board.New(board.Standard())
	for i := p.played() - 1; i >= 0; i-- {
		_ = b.Drop(int(p.moves >> (moveBits * i) % (1 << moveBits)))
	}
	return b
}

// completes reports whether an empty cell would give pieces a whole group.
func completes(pieces uint64, cell int) bool {
	for _, group := range groupsThrough[cell] {
		if group&^pieces == 1<<cell {
			return true
		}
	}
	return false
}
