package engine

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// prover puts questions about the moves of a position to a solver. Outcomes and
// bounds cost far less than scores, so it asks for no more than it needs.
type prover struct {
	solver *solver.Solver
	board  *board.Board // its own copy
}

func newProver(s *solver.Solver, b *board.Board) prover { return prover{s, b.Clone()} }

// outcome returns the result of best play for the side to move.
func (p prover) outcome(ctx context.Context) (Outcome, error) {
	return bestOutcome(func(target int) (bool, error) { return p.solver.AtLeast(ctx, p.board, target) })
}

// outcomeOf returns the result of a move for its player.
func (p prover) outcomeOf(ctx context.Context, col int) (Outcome, error) {
	return bestOutcome(func(target int) (bool, error) { return p.achieves(ctx, col, target) })
}

func bestOutcome(atLeast func(target int) (bool, error)) (Outcome, error) {
	for _, outcome := range [...]Outcome{Win, Draw} {
		if ok, err := atLeast(int(outcome)); ok || err != nil {
			return outcome, err
		}
	}
	return Loss, nil
}

// achieves reports whether a move that does not win at once scores at least target.
func (p prover) achieves(ctx context.Context, col, target int) (bool, error) {
	if err := p.board.Drop(col); err != nil {
		return false, err
	}
	defer p.board.Undo()
	if p.board.Over() {
		return target <= 0, nil
	}
	refuted, err := p.solver.AtLeast(ctx, p.board, 1-target)
	return err == nil && !refuted, err
}

// pitfalls returns the share of the sensible replies to a sensible move that do
// worse than the opponent's due. Once that cannot reach least, it returns less.
func (p prover) pitfalls(ctx context.Context, col int, due Outcome, least float64) (float64, error) {
	if err := p.board.Drop(col); err != nil {
		return 0, err
	}
	defer p.board.Undo()
	var replies []int
	for reply := range p.board.Shape().Cols {
		if p.sensible(reply) {
			replies = append(replies, reply)
		}
	}
	slips := len(replies)
	share := func() float64 { return float64(slips) / float64(max(len(replies), 1)) }
	for i := 0; i < len(replies) && share() >= least; i++ {
		sound, err := p.achieves(ctx, replies[i], int(due))
		if err != nil {
			return 0, err
		}
		if sound {
			slips--
		}
	}
	return share(), nil
}

// sensible reports whether a move is legal, and leaves the opponent no win in one.
func (p prover) sensible(col int) bool {
	b := p.board
	if !b.CanDrop(col) || b.Drop(col) != nil {
		return false
	}
	defer b.Undo()
	for reply := range b.Shape().Cols {
		if b.WouldWin(reply, b.Turn()) {
			return false
		}
	}
	return true
}
