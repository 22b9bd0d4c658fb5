package bitboard

import (
	"dropline/connectn/board"
)

// keys are the key of a position, and that of its mirror image.
type keys struct {
	key, mirrorKey uint64
}

// position is a board as the player to move sees it.
type position struct {
	mine, filled            cells
	myThreats, theirThreats cells // empty cells that would complete a group
	keys
	left int // empty cells
}

func (g *geometry) position(b *board.Board) position {
	p := position{left: g.shape.Cells()}
	for i := range b.Played() {
		move := g.playable(p.filled) & g.column[b.Move(i)*(g.shape.Rows+1)]
		g.play(&p, &p, move)
	}
	return p
}

// play sets next, which may be p, to the position after a move.
func (g *geometry) play(next, p *position, move cells) {
	mover := p.mine | move
	filled := p.filled | move
	owner := uint(p.left) & 1
	added := &g.keys[index(move)]
	next.key = p.key + added.key<<owner
	next.mirrorKey = p.mirrorKey + added.mirrorKey<<owner
	next.mine, next.filled = filled^mover, filled
	next.myThreats = p.theirThreats &^ move
	next.left = p.left - 1
	next.theirThreats = g.threats(mover) & (g.all ^ filled)
}

// id is the same for a position and its mirror image.
func (p *position) id() uint64 { return min(p.key, p.mirrorKey) }

// safeMoves returns the moves that do not let the opponent win at once.
func (g *geometry) safeMoves(p *position) cells {
	moves := g.playable(p.filled)
	if blocks := moves & p.theirThreats; blocks != 0 {
		if several(blocks) {
			return 0
		}
		moves = blocks
	}
	return moves &^ (p.theirThreats >> 1)
}

// direction is one of the four ways that a group can run.
type direction struct {
	step   uint  // the distance in bits between neighbours
	starts cells // the first cell of every group
}

// geometry is what follows from the shape of a board.
type geometry struct {
	shape      board.Shape
	four       bool // whether groups are of four, and short enough for one shift to span them
	sparse     bool
	across     uint        // the step between neighbours in a row
	directions []direction // those with room for a group

	all    cells
	bottom cells
	spare  cells // the bit above each column
	upper  cells // the top row, and every second row below it

	column [wordBits]cells // the column of each cell
	keys   [wordBits]keys  // what a piece of X in each cell adds to a position's
}

// isSparse reports whether groups are so long that most pieces soon lie in no open one.
func isSparse(shape board.Shape) bool { return shape.N > 4 }

func newGeometry(shape board.Shape) *geometry {
	g := &geometry{shape: shape, sparse: isSparse(shape)}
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

	for _, step := range stepsOf(shape) {
		g.directions = append(g.directions, direction{step, runs(g.all, step, shape.N)})
	}
	return g
}

// stepsOf returns the step of each direction that has room for a group.
func stepsOf(shape board.Shape) (steps []uint) {
	across := uint(shape.Rows + 1)
	if shape.N <= shape.Rows {
		steps = append(steps, stepUp)
	}
	if shape.N <= shape.Cols {
		steps = append(steps, across)
	}
	if shape.N <= min(shape.Rows, shape.Cols) {
		steps = append(steps, across-1, across+1)
	}
	return steps
}

// playable returns the lowest empty cell of each column that has one.
func (g *geometry) playable(filled cells) cells { return (filled + g.bottom) & g.all }

// upTo returns the cells of each column as far as its lowest ceiling, or the
// whole column if it has none.
func (g *geometry) upTo(ceilings cells) cells {
	ceilings |= g.spare
	return (ceilings ^ (ceilings - g.bottom)) & g.all
}

// stepUp is the step between neighbours in a column.
const stepUp = 1

// maxShift is more than any step. Saying so spares each shift a test.
const maxShift = 64

// threats returns the cells that would complete a group for the owner of pieces.
// The caller masks out those that are filled or off the board.
func (g *geometry) threats(pieces cells) cells {
	if g.four {
		across := g.across
		return pieces<<stepUp&(pieces<<(2*stepUp))&(pieces<<(3*stepUp)) |
			gapsInFour(pieces, across-1) | gapsInFour(pieces, across) | gapsInFour(pieces, across+1)
	}
	var threats cells
	for _, d := range g.directions {
		threats |= gaps(pieces, d, g.shape.N)
	}
	return threats
}

func gapsInFour(pieces cells, step uint) cells {
	step %= maxShift
	before, after := pieces<<step, pieces>>step
	twoBefore, twoAfter := (pieces&before)<<step, (pieces&after)>>step
	return twoBefore&(twoBefore<<step|after) | twoAfter&(twoAfter>>step|before)
}

// gaps returns the cells of the groups of n, in one direction, that lack at most
// one piece.
func gaps(pieces cells, d direction, n int) cells {
	step := d.step % maxShift
	// Grow runs a cell at a time: whole marks where the unbroken ones start, and
	// gapped where those start that lack at most one piece.
	whole, gapped := pieces, pieces|^pieces
	for range n - 1 {
		gapped = gapped>>step&pieces | whole>>step
		whole = whole >> step & pieces
	}
	return spread(gapped&d.starts, step, n)
}

// spread returns all the cells of the runs of n that begin at starts.
func spread(starts cells, step uint, n int) cells {
	for range n - 1 {
		starts |= starts << (step % maxShift)
	}
	return starts
}

// hasSidewaysGroup reports whether mine hold a group that is not vertical. One that lies
// directly on a group of theirs does not count, as that would be complete first.
func (g *geometry) hasSidewaysGroup(mine, theirs cells) bool {
	if g.four {
		across := g.across
		return hasUncutFour(mine, theirs, across) || hasUncutFour(mine, theirs, across-1) || hasUncutFour(mine, theirs, across+1)
	}
	for _, d := range g.directions {
		if d.step != stepUp && runs(mine, d.step, g.shape.N)&^(runs(theirs, d.step, g.shape.N)<<1) != 0 {
			return true
		}
	}
	return false
}

// hasUncutGroup is hasSidewaysGroup with the vertical groups too.
func (g *geometry) hasUncutGroup(mine, theirs cells) bool {
	return g.hasSidewaysGroup(mine, theirs) || runs(mine, stepUp, g.shape.N) != 0
}

func hasUncutFour(mine, theirs cells, step uint) bool {
	groups := fours(mine, step)
	return groups != 0 && groups&^(fours(theirs, step)<<1) != 0
}

func fours(pieces cells, step uint) cells {
	pairs := pieces & (pieces >> (step % maxShift))
	return pairs & (pairs >> (2 * step % maxShift))
}

// runs returns the first cell of each run of n pieces along step.
func runs(pieces cells, step uint, n int) cells {
	for range n - 1 {
		pieces &= pieces >> (step % maxShift)
	}
	return pieces
}

// tableKey returns the key under which p is remembered.
func (g *geometry) tableKey(p *position) uint64 {
	if g.sparse {
		return g.openGroupsKey(p)
	}
	return p.id()
}

// openGroupsKey returns a hash of all that matters to the rest of the game: the groups
// that each player can still make, the heights of the columns that those need,
// and how many moves are left. Many positions share such a key, and so a score.
func (g *geometry) openGroupsKey(p *position) uint64 {
	hash := uint64(p.left)
	var needed cells
	for _, d := range g.directions {
		mine, theirs := p.mine|(g.all^p.filled), g.all^p.mine
		for range g.shape.N - 1 { // One loop is quicker than runs for each.
			mine &= mine >> (d.step % maxShift)
			theirs &= theirs >> (d.step % maxShift)
		}
		hash = mixIn(mixIn(hash, mine), theirs)
		needed |= spread(mine|theirs, d.step, g.shape.N)
	}
	// Adding all carries into the spare bit of each column that has a needed cell.
	tops := (needed&^p.filled + g.all) & g.spare
	return mixIn(hash, (p.filled+g.bottom)&(tops-tops>>g.shape.Rows))
}
