package network

import "dropline/connectn/engine/internal/lanes"

// feature is something to be seen in a position, as the number of its row of weights.
type feature = uint16

// How many values each property of a feature can have.
const (
	roles    = 2 // the closer, or the other player
	shapes   = (maxRows - minRows + 1) * (maxCols - minCols + 1)
	margins  = (maxCols + 1) / 2 // columns to the nearer edge
	parities = 2
	phases   = 16 // empty cells on the board, in fours

	// A window lies along a row, or rises or falls inwards from one.
	diagonals = maxRows - groupLength + 1
	tracks    = maxRows + 2*diagonals

	// A stand is a margin, with how many cells of a window lie further out.
	stands = 1 + 2 + 3 + 4 + 4

	// The other cells of a gap's window hold a piece or not, and are not all empty.
	fillings = 1<<(groupLength-1) - 1

	// A column's top pieces are a run of one player's, of up to three.
	runs = 1 + roles*(groupLength-1)

	// A cell's claims are both players' uses for it; see claim.
	strengths = 4
	claims    = strengths * strengths

	// A player's lowest threat under a cell is none, or an even or odd way down.
	undercuts = 3
)

// The kinds of feature. Each is the first of a block, which has one for every
// combination of its properties.
const (
	columnPlace   = 0
	columnTop     = columnPlace + shapes*margins*roles*maxRows
	windowGap     = columnTop + margins*maxRows*runs
	claimDepth    = windowGap + tracks*stands*roles*fillings
	claimStack    = claimDepth + claims*maxRows*(maxRows+1)/2
	claimUndercut = claimStack + claims*claims*parities
	boardStage    = claimUndercut + claims*undercuts*undercuts*parities
	boardShape    = boardStage + shapes*roles*phases
	features      = boardShape + shapes*roles
)

// The matrices, in blocks likewise. Their rows follow those of the features.
const (
	columnToBoard = 0
	boardToFirst  = columnToBoard + margins*roles
	boardToSecond = boardToFirst + shapes*roles
	firstToSecond = boardToSecond + roles
	secondToOdds  = firstToSecond + roles
	matrices      = secondToOdds + 1
)

// Rows is the number of rows of weights.
const Rows = features + matrices*lanes.Width

// index counts through the combinations of some properties.
type index int

// by adds a property that has so many values.
func (i index) by(value, values int) index { return i*index(values) + index(value) }

// in returns the feature or the matrix of a kind that has these properties.
func (i index) in(kind uint16) uint16 { return kind + uint16(i) }
