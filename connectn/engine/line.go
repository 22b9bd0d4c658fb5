package engine

import "context"

// lineNodes is spent on the line behind a move that is already chosen.
const lineNodes = 20_000

// line returns best play that starts with col, as far as it is quick to prove.
func (p prover) line(ctx context.Context, col int) []int {
	ctx, stop := withinNodes(ctx, p.solver.Nodes, lineNodes)
	defer stop()
	b := p.board.Clone()
	for next, ok := col, true; ok && b.Drop(next) == nil && !b.Over(); {
		next, ok = prover{p.solver, b}.best(ctx)
	}
	return b.Moves()[p.board.Played():]
}

// best returns a move that keeps the score, or false if it was stopped.
func (p prover) best(ctx context.Context) (col int, ok bool) {
	b := p.board
	for col := range b.Shape().Cols {
		if b.WouldWin(col, b.Turn()) {
			return col, true
		}
	}
	score, err := p.solver.Solve(ctx, b)
	for col := 0; err == nil && col < b.Shape().Cols; col++ {
		if b.CanDrop(col) {
			ok, err = p.achieves(ctx, col, score)
			if ok {
				return col, true
			}
		}
	}
	return 0, false
}
