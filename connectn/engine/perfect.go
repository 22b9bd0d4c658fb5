package engine

import (
	"context"
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// variedMoves is how long the master gives up a little speed for a varied opening.
const variedMoves = 8

var errNoMove = errors.New("the solver found no move that keeps the score of the position")

// perfectionist chooses a move with the solver. It has one that keeps the outcome
// as early as it can, and then a better and better one, so that it can be stopped
// at any point. If it is not, its choice owes nothing to what the solver remembers.
type perfectionist struct {
	prover
	moves []int // those that do not lose at once, the most promising first
	adopt func(Finding)
}

func (p perfectionist) choose(ctx context.Context) error {
	outcome, err := p.outcome(ctx)
	if err != nil {
		return err
	}
	if outcome == Loss {
		p.adopt(proven(p.moves[0], Loss, 0)) // There is nothing to keep.
	} else if err := p.keep(ctx, outcome); err != nil {
		return err
	}
	if outcome == Win {
		return p.hurry(ctx)
	}
	return p.setTrap(ctx, outcome)
}

// keep adopts any move that keeps the outcome. The proof of one is in the table,
// so no other is searched for long.
func (p perfectionist) keep(ctx context.Context, outcome Outcome) error {
	for nodes := int64(peekNodes); nodes > 0 && ctx.Err() == nil; nodes *= 8 {
		for _, col := range p.moves {
			brief, stop := withinNodes(ctx, p.solver.Nodes, nodes)
			keeps, _ := p.achieves(brief, col, int(outcome))
			stop()
			if keeps {
				p.adopt(proven(col, outcome, 0))
				return nil
			}
		}
	}
	return errors.Join(ctx.Err(), errNoMove)
}

// hurry adopts the quickest win.
func (p perfectionist) hurry(ctx context.Context) error {
	target, err := p.solver.Solve(ctx, p.board)
	if err != nil {
		return err
	}
	if p.board.Played() < min(variedMoves, solver.BookMoves(p.board.Shape())) {
		target = max(target-1, 1)
	}
	for _, col := range p.moves {
		if ok, err := p.achieves(ctx, col, target); err != nil {
			return err
		} else if ok {
			return p.adoptBest(ctx, col)
		}
	}
	return errNoMove
}

// setTrap adopts, of the moves that keep a draw or a loss, the one after which the
// opponent is likeliest to go wrong.
func (p perfectionist) setTrap(ctx context.Context, outcome Outcome) error {
	var trickiest []int
	most := -1.0
	for _, col := range p.moves {
		if outcome == Draw {
			if draws, err := p.achieves(ctx, col, 0); err != nil {
				return err
			} else if !draws {
				continue
			}
		}
		share, err := p.pitfalls(ctx, col, -outcome, most)
		switch {
		case err != nil:
			return err
		case share > most:
			trickiest, most = []int{col}, share
			p.adopt(proven(col, outcome, 0))
		case share == most:
			trickiest = append(trickiest, col)
		}
	}
	return p.adoptBest(ctx, trickiest...)
}

// adoptBest adopts the first of the moves that score highest, with its score.
func (p perfectionist) adoptBest(ctx context.Context, cols ...int) error {
	best := -board.MaxCells
	for _, col := range cols {
		score, err := p.solver.SolveMove(ctx, p.board, col)
		if err != nil {
			return err
		}
		if score > best {
			best = score
			p.adopt(solved(p.board, col, score))
		}
	}
	return nil
}
