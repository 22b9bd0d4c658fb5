package network

import (
	"math/bits"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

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
const Rows = features + matrices*Width

// index counts through the combinations of some properties.
type index int

// by adds a property that has so many values.
func (i index) by(value, values int) index { return i*index(values) + index(value) }

// in returns the feature or the matrix of a kind that has these properties.
func (i index) in(kind uint16) uint16 { return kind + uint16(i) }

// The boards that the network knows. The largest just fits in a word.
const (
	minRows, maxRows = 6, 7
	minCols, maxCols = 7, 9
	groupLength      = 4
)

// Knows reports whether the network can evaluate boards of a shape.
func Knows(s board.Shape) bool {
	return s.N == groupLength && minRows <= s.Rows && s.Rows <= maxRows && minCols <= s.Cols && s.Cols <= maxCols
}

// shapeNumber numbers the shapes that the network knows, from 0.
func shapeNumber(s board.Shape) int {
	return int(index(s.Rows-minRows).by(s.Cols-minCols, maxCols-minCols+1))
}

// geometry is what a shape fixes. A set of cells has a bit for each, counting up
// each column in turn.
//
// Rows count from the top, which is what decides whom a threat favours. Left and
// right are seen only as outwards and inwards, so a mirror image looks the same.
type geometry struct {
	board.Shape
	slopes [3]slope // across, rising and falling; the run on a column stands for its own windows
}

// slope holds the windows that run one way, each known by its leftmost cell.
type slope struct {
	stride  uint   // from the bit of one cell of a window to that of the next
	starts  uint64 // the cells that have a window
	windows [64]window
}

// window is the cells of a possible group.
type window struct {
	col uint16

	// gaps has what each cell, if it is empty, shows its column. It is indexed by the
	// cells that hold pieces, and is for the closer's; the other player's are fillings on.
	gaps [1 << groupLength][groupLength]feature
}

var geometries = func() (all [shapes]func() *geometry) {
	for rows := minRows; rows <= maxRows; rows++ {
		for cols := minCols; cols <= maxCols; cols++ {
			shape := board.Shape{Rows: rows, Cols: cols, N: groupLength}
			all[shapeNumber(shape)] = sync.OnceValue(func() *geometry { return newGeometry(shape) })
		}
	}
	return all
}()

func newGeometry(shape board.Shape) *geometry {
	g := &geometry{Shape: shape}
	for i, rise := range [...]int{0, 1, -1} {
		s := &g.slopes[i]
		s.stride = uint(g.Rows + rise)
		for cell := range (g.Cols - groupLength + 1) * g.Rows {
			row, col := cell%g.Rows, cell/g.Rows
			if last := row + (groupLength-1)*rise; 0 <= last && last < g.Rows {
				s.starts |= 1 << cell
				s.windows[cell] = g.window(g.Rows-1-max(row, last), col, rise)
			}
		}
	}
	return g
}

// window describes the one whose highest cell has so many rows above it.
func (g *geometry) window(above, col, rise int) window {
	w := window{col: uint16(col)}
	for filled := range uint8(len(w.gaps)) {
		for gap := range groupLength {
			if filled == 0 || filled>>gap&1 != 0 {
				continue
			}
			left, right, margin := col+gap, g.Cols-1-col-gap, g.margin(col+gap)
			plain := gapFeature(above, rise, margin, gap, filled)
			mirrored := gapFeature(above, -rise, margin, groupLength-1-gap, bits.Reverse8(filled)>>(8-groupLength))
			w.gaps[filled][gap] = plain
			if right < left || right == left && mirrored < plain {
				w.gaps[filled][gap] = mirrored
			}
		}
	}
	return w
}

// gapFeature is for a window whose cells are counted inwards.
func gapFeature(above, rise, margin, gap int, filled uint8) feature {
	track := above
	if rise != 0 {
		track += maxRows + diagonals*max(rise, 0)
	}
	stand := [margins]int{0, 1, 3, 6, 10}[margin] + gap
	others := filled&(1<<gap-1) | filled>>(gap+1)<<gap
	return index(track).by(stand, stands).by(0, roles).by(int(others)-1, fillings).in(windowGap)
}

func (g *geometry) margin(col int) int { return min(col, g.Cols-1-col) }

// Input is all that the network sees of a position, in a form that is cheap to keep.
type Input struct {
	pieces [roles]uint64
	shape  uint8
	mover  uint8 // as a role
}

// InputOf returns the input for a position whose shape the network Knows.
func InputOf(f *search.Position) Input {
	closer := f.Closer()
	return Input{[roles]uint64{f.Pieces(closer), f.Pieces(closer.Other())}, uint8(shapeNumber(f.Shape())), uint8(f.Turn() ^ closer)}
}

// featureList is the features that one vector starts from. It has room for a gap of
// every window through a column, and for the claims besides.
type featureList struct {
	seen  [128]feature
	count uint
}

func (s *featureList) see(f feature) { s.seeIf(f, 1) }

// seeIf takes 0 or 1, as a branch here would often be mispredicted.
func (s *featureList) seeIf(f feature, present uint64) {
	s.seen[s.count%uint(len(s.seen))] = f
	s.count += uint(present)
}

func (s *featureList) features() []feature { return s.seen[:s.count] }

// claim holds the empty cells that a player has a use for, by how much.
type claim struct {
	once, twice uint64 // in one window, or several, that lack two pieces at most
	threats     uint64 // in one that lacks only that piece
}

// strength returns 0 for a cell without a claim, and 3 for a threat.
func (c *claim) strength(cell uint) int {
	return int(max(c.once>>cell&1+c.twice>>cell&1, c.threats>>cell&1*(strengths-1)))
}

// extractor finds the features of a position.
type extractor struct {
	*geometry
	Input
	room   [maxCols]int // empty cells
	claims [roles]claim
	lists  [vectors]featureList
}

func (e *extractor) look(p Input) {
	e.geometry = geometries[p.shape]()
	e.Input = p
	e.claims = [roles]claim{}
	for i := range e.lists {
		e.lists[i].count = 0
	}
	for role := range roles {
		for i := range e.slopes {
			e.seeWindows(&e.slopes[i], role)
		}
	}
	taken := p.pieces[0] | p.pieces[1]
	for col := range e.Cols {
		e.room[col] = e.Rows - bits.OnesCount64(e.column(taken, col))
		if e.room[col] > 0 {
			e.seeColumn(col)
			e.seeClaims(col)
		}
	}
	e.lists[wholeBoard].see(e.turn().by((e.Cells()-bits.OnesCount64(taken))/4, phases).in(boardStage))
	e.lists[firstHidden].see(e.turn().in(boardShape))
}

// turn numbers the combinations of a shape and the role to move.
func (e *extractor) turn() index { return index(e.shape).by(int(e.mover), roles) }

// column returns the cells of a set that are in col, from bit 0 up.
func (e *extractor) column(cells uint64, col int) uint64 {
	return cells >> (uint(col*e.Rows) % 64) & (1<<(uint(e.Rows)%64) - 1)
}

// seeWindows shows the columns the gaps of each window that holds pieces of one
// role alone, and notes that role's claims.
func (e *extractor) seeWindows(s *slope, role int) {
	own := e.pieces[role]
	stride := s.stride % 16
	a, b, c, d := own, own>>stride, own>>(2*stride), own>>(3*stride)
	enemy := e.pieces[role^1] | e.pieces[role^1]>>stride
	live := s.starts & (a | b | c | d) &^ (enemy | enemy>>(2*stride))

	for rest := live; rest != 0; rest &= rest - 1 {
		start := bits.TrailingZeros64(rest) % 64
		w := &s.windows[start]
		filled := a>>start&1 | b>>start&1<<1 | c>>start&1<<2 | d>>start&1<<3
		columns := (*[groupLength]featureList)(e.lists[w.col:])
		gaps := &w.gaps[filled]
		offset := feature(role * fillings)
		columns[0].seeIf(gaps[0]+offset, ^filled&1)
		columns[1].seeIf(gaps[1]+offset, ^filled>>1&1)
		columns[2].seeIf(gaps[2]+offset, ^filled>>2&1)
		columns[3].seeIf(gaps[3]+offset, ^filled>>3&1)
	}

	claim := &e.claims[role]
	twos := live & (a&b | c&d | (a|b)&(c|d))
	threes := live & (a&b&(c|d) | c&d&(a|b))
	for range groupLength {
		claim.once, claim.twice = claim.once|twos&^own, claim.twice|claim.once&twos
		claim.threats |= threes &^ own
		twos, threes = twos<<stride, threes<<stride
	}
}

func (e *extractor) seeColumn(col int) {
	s := &e.lists[col]
	room := e.room[col]
	margin := e.margin(col)
	s.see(index(e.shape).by(margin, margins).by(int(e.mover), roles).by(room-1, maxRows).in(columnPlace))

	run := func(role int) int {
		return bits.LeadingZeros64(^(e.column(e.pieces[role], col) << uint(64-e.Rows+room)))
	}
	closers, others := run(0), run(1)
	s.see(index(margin).by(room-1, maxRows).by(closers+min(others, 1)*(groupLength-1)+others, runs).in(columnTop))
}

// seeClaims sees each claimed cell of a column in its company: with how far it is
// from being played, with the claims just above it, and with the threats below.
func (e *extractor) seeClaims(col int) {
	s := &e.lists[col]
	bottom := uint(col * e.Rows)
	on := func(row int) int {
		cell := (bottom + uint(row)) % 64
		return e.claims[0].strength(cell)*strengths + e.claims[1].strength(cell)
	}
	threats := [roles]uint64{e.column(e.claims[0].threats, col), e.column(e.claims[1].threats, col)}
	for rest := e.column(e.claims[0].once|e.claims[1].once, col); rest != 0; rest &= rest - 1 {
		row := bits.TrailingZeros64(rest)
		kind := index(on(row))
		room := e.room[col]
		above := e.Rows - 1 - row
		s.see(kind.by(room*(room-1)/2+above, maxRows*(maxRows+1)/2).in(claimDepth))
		if rest>>row&2 != 0 {
			s.see(kind.by(on(row+1), claims).by(above&1, parities).in(claimStack))
		}
		if closers, others := undercut(threats[0], row), undercut(threats[1], row); closers+others > 0 {
			s.see(kind.by(closers, undercuts).by(others, undercuts).by(above&1, parities).in(claimUndercut))
		}
	}
}

// undercut says how the lowest of a column's threats lies to a row above it.
func undercut(threats uint64, row int) int {
	if lowest := bits.TrailingZeros64(threats); lowest < row {
		return 1 + (row-lowest)&1
	}
	return 0
}
