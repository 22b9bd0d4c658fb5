package bitboard

import "dropline/connectn/board"

// direction is one of the four ways that a group can run.
type direction struct {
	step   uint  // the distance in bits between neighbours
	starts cells // the first cell of every group
}

// geometry is what follows from the shape of a board.
type geometry struct {
	shape      board.Shape
	standard   bool
	four       bool        // whether groups are of four, and short enough for one shift to span them
	across     uint        // the step between neighbours in a row
	directions []direction // those with room for a group

	all    cells
	bottom cells
	spare  cells // the bit above each column
	upper  cells // the top row, and every second row below it

	column [wordBits]cells // the column of each cell
	keys   [wordBits]keys  // what a piece of X in each cell adds to a position's
}

func newGeometry(shape board.Shape) *geometry {
	g := &geometry{shape: shape, standard: shape == board.Standard()}
	stride := shape.Rows + 1
	g.across = uint(stride)
	g.four = shape.N == 4 && 3*(stride+1) < maxShift
	for col := range shape.Cols {
		g.bottom |= only(col * stride)
		for row := range shape.Rows {
			i := col*stride + row
			g.column[i] = only(col*stride+shape.Rows) - only(col*stride)
			g.keys[i] = keys{keyOf(i), keyOf((shape.Cols-1-col)*stride + row)}
			if (shape.Rows-row)%2 == 1 {
				g.upper |= only(i)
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
	return g
}

func (g *geometry) addDirection(step int) {
	g.directions = append(g.directions, direction{uint(step), runs(g.all, uint(step), g.shape.N)})
}

// playable returns the lowest empty cell of each column that has one.
func (g *geometry) playable(filled cells) cells { return (filled + g.bottom) & g.all }

// upTo returns the cells of each column as far as its lowest ceiling, or the
// whole column if it has none.
func (g *geometry) upTo(ceilings cells) cells {
	ceilings |= g.spare
	return (ceilings ^ (ceilings - g.bottom)) & g.all
}
