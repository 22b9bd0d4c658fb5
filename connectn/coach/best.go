package coach

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// solveBest returns the score of b and a move that keeps it: a win in one, a
// block, or else the one nearest the middle. The solver's Line would go on to the
// end of the game, at the cost of a proof for every move.
func solveBest(ctx context.Context, s *solver.Solver, b *board.Board) (col, score int, err error) {
	score, err = s.Solve(ctx, b)
	if err != nil {
		return 0, 0, err
	}
	cols := b.Shape().Cols
	for _, piece := range []board.Piece{b.Turn(), b.Turn().Opponent()} {
		for col := range cols {
			if b.WouldWin(col, piece) {
				return col, score, nil
			}
		}
	}
	for i := range cols {
		col = fromMiddle(i, cols)
		if b.Drop(col) != nil {
			continue
		}
		refuted := false
		if !b.Over() {
			refuted, err = s.AtLeast(ctx, b, 1-score)
		}
		b.Undo()
		if !refuted {
			break
		}
	}
	return col, score, err
}

// fromMiddle returns the i-th column from the middle outwards, right before left.
func fromMiddle(i, cols int) int {
	middle := (cols - 1) / 2
	if i%2 == 1 {
		return middle + (i+1)/2
	}
	return middle - i/2
}
