package bitboard

import "dropline/connectn/board"

// cells is a set of cells. Each column takes Rows+1 bits, bottom cell first.
// The spare bit on top keeps rows and carries from running into the next column.
type cells = uint64

const wordBits = 64

// Fits reports whether boards of this shape fit in a word.
func Fits(shape board.Shape) bool { return shape.Cols*(shape.Rows+1) <= wordBits }

// direction is one of the four ways that a row can run.
type direction struct {
	step   uint  // the distance in bits between neighbours
	starts cells // the first cell of every row
}

// geometry is what follows from the shape of a board.
type geometry struct {
	shape      board.Shape
	standard   bool
	directions []direction // those with room for a row

	all    cells
	bottom cells
	spare  cells // the bit above each column
	upper  cells // the top row, and every second row below it

	column   [wordBits]cells  // the column of each cell
	mirrored [wordBits]cells  // the mirror image of each cell
	through  [wordBits]rowSet // the rows through each cell
}

func newGeometry(shape board.Shape) *geometry {
	g := &geometry{shape: shape, standard: shape == board.Standard()}
	stride := shape.Rows + 1
	for col := range shape.Cols {
		g.bottom |= g.cell(0, col)
		for row := range shape.Rows {
			i := col*stride + row
			g.column[i] = g.cell(shape.Rows, col) - g.cell(0, col)
			g.mirrored[i] = g.cell(row, shape.Cols-1-col)
			if (shape.Rows-row)%2 == 1 {
				g.upper |= g.cell(row, col)
			}
		}
	}
	g.spare = g.bottom << shape.Rows
	g.all = g.spare - g.bottom

	if shape.N <= shape.Rows {
		g.addDirection(stepUp)
	}
	if shape.N <= shape.Cols {
		g.addDirection(stride)
	}
	if shape.N <= min(shape.Rows, shape.Cols) {
		g.addDirection(stride - 1)
		g.addDirection(stride + 1)
	}
	g.numberRows()
	return g
}

func (g *geometry) addDirection(step int) {
	g.directions = append(g.directions, direction{uint(step), runs(g.all, uint(step), g.shape.N)})
}

func (g *geometry) cell(row, col int) cells { return 1 << (col*(g.shape.Rows+1) + row) }

// playable returns the lowest empty cell of each column that has one.
func (g *geometry) playable(filled cells) cells { return (filled + g.bottom) & g.all }

// upTo returns the cells of each column as far as its lowest ceiling, or the
// whole column if it has none.
func (g *geometry) upTo(ceilings cells) cells {
	ceilings |= g.spare
	return (ceilings ^ (ceilings - g.bottom)) & g.all
}
