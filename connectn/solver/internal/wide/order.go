package wide

import "dropline/connectn/board"

// rankedMoves is how many moves are tried in order of merit. When these have all
// failed the rest most likely will, and a million columns take long to sort.
const rankedMoves = 16

// move is a column that needs search, and a guess at how good it is.
type move struct {
	col, rating int32
}

// rate prefers forcing moves, then those that lengthen or block long runs, and
// then the centre.
func (p *position) rate(col int, forcing bool) int32 {
	const longestRun, forcingBonus, centreSteps = 100, 16, 16

	row, merit := p.Height(col), 0
	for _, piece := range [...]board.Piece{board.X, board.O} {
		weight := 1
		if piece == p.Turn() {
			weight = 2
		}
		merit += min(p.run(row, col, -1, 0, piece), longestRun)
		for _, slope := range slopes {
			run := min(p.run(row, col, slope, 1, piece)+p.run(row, col, -slope, -1, piece), longestRun)
			merit += weight * run * run
		}
	}
	if forcing {
		merit += forcingBonus
	}
	return int32(merit*centreSteps + 2*centreSteps*min(col, p.shape.Cols-1-col)/p.shape.Cols)
}

// bringBestToFront swaps the move with the highest rating into first place.
func bringBestToFront(moves []move) {
	best := 0
	for i, m := range moves {
		if m.rating > moves[best].rating {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
}
