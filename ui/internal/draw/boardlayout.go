package draw

import (
	"slices"

	"dropline/connectn/board"
)

// boardSize is one way to draw a cell.
type boardSize struct {
	solid          bool // a blue board with holes, and not dots between two sides
	pitchX, pitchY int  // from one cell's middle to the next
	inset          int  // from the board's edge to the first cell's middle
	playHeight     int  // of the play area; at 0 the piece shares the row of labels, and at -1 there is neither
}

// boardSizes is in order of preference.
var boardSizes = []boardSize{
	{true, 15, 7, 8, 7},
	{true, 11, 5, 6, 5},
	{true, 11, 5, 6, 1},
	{true, 7, 3, 4, 3},
	{true, 7, 3, 4, 1},
	{true, 7, 3, 4, 0},
	{true, 6, 2, 4, 1},
	{true, 4, 2, 3, 1},
	{false, 6, 2, 4, 1},
	{false, 4, 2, 3, 1},
	{false, 4, 1, 3, 1},
	{false, 3, 1, 2, 1},
	{false, 2, 1, 2, 1},
}

func (s boardSize) width(cols int) int { return 2*s.inset + (cols-1)*s.pitchX + 1 }

// height adds the play area, the row of labels and the base.
func (s boardSize) height(rows int) int { return s.playHeight + 1 + rows*s.pitchY + 1 }

// BoardLayout is how much of a board is shown, and how large.
type BoardLayout struct {
	Width, Height int
	// AllColumns is false where the board scrolls sideways.
	AllColumns bool

	size       boardSize
	rows, cols int
}

// FitBoard returns the largest layout that shows the whole board in width by height,
// or else one that scrolls.
func FitBoard(shape board.Shape, width, height int, terminal Terminal) BoardLayout {
	return fitBoard(boardSizes, shape, width, height, terminal)
}

// FitPicture is FitBoard for a scene that has no play piece and no labels.
func FitPicture(shape board.Shape, width, height int, terminal Terminal) BoardLayout {
	flush := slices.Clone(boardSizes)
	for i := range flush {
		flush[i].playHeight = -1
	}
	return fitBoard(flush, shape, width, height, terminal)
}

func fitBoard(sizes []boardSize, shape board.Shape, width, height int, terminal Terminal) BoardLayout {
	for _, s := range sizes {
		drawable := !s.solid || terminal.Solid()
		if drawable && s.width(shape.Cols) <= width && s.height(shape.Rows) <= height {
			return BoardLayout{s.width(shape.Cols), s.height(shape.Rows), true, s, shape.Rows, shape.Cols}
		}
	}
	var s boardSize
	for _, s = range sizes {
		if s.pitchY == 1 && s.width(shape.Cols) <= width {
			break
		}
	}
	const scrollRow = 1
	cols := max(1, min(shape.Cols, (width-s.width(1))/s.pitchX+1))
	rows := max(1, min(shape.Rows, height-s.height(0)-scrollRow))
	return BoardLayout{s.width(cols), s.height(rows) + scrollRow, cols == shape.Cols, s, rows, cols}
}

// Headroom returns the number of rows above the board itself.
func (l BoardLayout) Headroom() int { return l.size.playHeight + 1 }
