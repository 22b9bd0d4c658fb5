package bitboard

// The steps of the standard board, as constants: shifting by a constant is
// several times cheaper than by a variable.
const (
	stepUp      = 1
	stepFalling = 6
	stepAcross  = 7
	stepRising  = 8
)

// maxShift is more than any step. Saying so spares each shift a test.
const maxShift = 64

// threats returns the cells that would complete a group for the owner of pieces.
// The caller masks out those that are filled or off the board.
func (g *geometry) threats(pieces cells) cells {
	if g.standard {
		return pieces<<stepUp&(pieces<<(2*stepUp))&(pieces<<(3*stepUp)) |
			gapsInFour(pieces, stepFalling) | gapsInFour(pieces, stepAcross) | gapsInFour(pieces, stepRising)
	}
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

// hasSidewaysGroup reports whether pieces hold a group that is not vertical.
func (g *geometry) hasSidewaysGroup(pieces cells) bool {
	if g.standard {
		return fours(pieces, stepFalling)|fours(pieces, stepAcross)|fours(pieces, stepRising) != 0
	}
	if g.four {
		across := g.across
		return fours(pieces, across) != 0 || fours(pieces, across-1)|fours(pieces, across+1) != 0
	}
	for _, d := range g.directions {
		if d.step != stepUp && runs(pieces, d.step, g.shape.N) != 0 {
			return true
		}
	}
	return false
}

// hasUncutGroup reports whether mine hold a group that does not lie directly
// on a group of theirs, which would be complete first.
func (g *geometry) hasUncutGroup(mine, theirs cells) bool {
	if g.standard {
		return fours(mine, stepAcross)&^(fours(theirs, stepAcross)<<1) != 0 ||
			fours(mine, stepFalling)&^(fours(theirs, stepFalling)<<1)|
				fours(mine, stepRising)&^(fours(theirs, stepRising)<<1)|fours(mine, stepUp) != 0
	}
	if g.four {
		across := g.across
		return hasUncutFour(mine, theirs, across) || hasUncutFour(mine, theirs, across-1) ||
			hasUncutFour(mine, theirs, across+1) || fours(mine, stepUp) != 0
	}
	for _, d := range g.directions {
		if runs(mine, d.step, g.shape.N)&^(runs(theirs, d.step, g.shape.N)<<1) != 0 {
			return true
		}
	}
	return false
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
