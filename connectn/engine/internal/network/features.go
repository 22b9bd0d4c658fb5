package network

// Feature is something to be seen in a position, as an index into the weights.
type Feature uint16

// How many values each property of a feature can have. A greater one counts as
// the last.
const (
	roles    = 2 // the closer, or the other player
	turns    = 2 // whether that player is to move
	parities = 2
	slopes   = 3 // up, across, diagonal
	fills    = 3 // pieces in a window, less one
	odds     = 4 // gaps in a window that are on odd rows
	ready    = 4 // gaps in a window that can be played at once
	depths   = 8 // empty cells under a window's gaps, or under a cell
	margins  = 4 // columns to the nearer edge
	places   = (maxRows - minRows + 1) * maxRows
	claims   = 3 // see claim
	beneath  = 4 // see seeClaims
	verdicts = 24
	phases   = 8
)

// The kinds of feature. Each is the first of a block, which has one for every
// combination of its properties.
const (
	windowPlace  = 0
	windowMargin = windowPlace + roles*slopes*fills*places*odds
	windowDepth  = windowMargin + roles*slopes*fills*margins
	windowTempo  = windowDepth + roles*slopes*fills*depths*odds
	piecePlace   = windowTempo + roles*slopes*fills*turns*ready*depths
	claimCompany = piecePlace + roles*places*margins
	claimDepth   = claimCompany + roles*parities*claims*(claims+1)*beneath
	claimPlace   = claimDepth + roles*parities*claims*turns*depths
	fieldVerdict = claimPlace + roles*claims*places*margins
	stage        = fieldVerdict + verdicts

	// Features is the number of features.
	Features = stage + roles*parities*parities*phases
)

// index counts through the combinations of some properties.
type index int

// by adds a property that has so many values.
func (i index) by(value, values int) index { return i*index(values) + index(min(value, values-1)) }

// in returns the feature of a kind that has these properties.
func (i index) in(kind Feature) Feature { return kind + Feature(i) }
