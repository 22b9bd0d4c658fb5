package engine

import (
	"context"
	"math"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/search"
	"dropline/connectn/solver"
)

// shortlistWork is spent on the order in which moves are put to the solver.
const shortlistWork = 2 * millisecond

// solvable reports whether the solver is quick enough on a shape to be given no
// budget: on the standard one, and on most smaller ones. Width and a longer group
// cost it far more than height.
func solvable(shape board.Shape) bool {
	standard := board.Standard()
	if shape.Rows == standard.Rows && shape.Cols == standard.Cols {
		return shape.N <= standard.N
	}
	return solver.Tuned(shape) && shape.Cells() <= 36 && shape.Cols <= standard.Cols
}

// master plays what the solver proves best, and searches where it proves nothing.
func (t *thinker) master(ctx context.Context) {
	switch limits := t.limits; {
	case limits.Depth > 0:
		t.search(ctx, search.Request{Work: limits.work(), Depth: limits.Depth})
	case limits.Infinite:
		t.ponder(ctx)
	case limits.Time > 0:
		half, stop := until(ctx, func() bool { return time.Since(t.start) >= limits.Time/2 })
		defer stop()
		if !inReach(t.board) {
			half, stop = withinNodes(half, t.solver.Nodes, scoutNodes(t.board))
			defer stop()
		}
		t.proveOrSearch(ctx, half, t.solver, limits.work())
	case limits.Nodes > 0:
		t.scoutOrSearch(ctx, max(limits.Nodes/2, 1), limits.work())
	case solvable(t.board.Shape()):
		t.proveOrSearch(ctx, ctx, t.solver, t.style.work)
	default:
		t.scoutOrSearch(ctx, scoutNodes(t.board), t.style.work)
	}
}

// ponder gives the solver and the search ever longer turns, until one has a proof.
func (t *thinker) ponder(ctx context.Context) {
	work := t.style.work
	for nodes := scoutNodes(t.board); !t.best.Proven && ctx.Err() == nil; nodes *= 2 {
		turn, stop := withinNodes(ctx, t.solver.Nodes, nodes)
		t.proveOrSearch(ctx, turn, t.solver, work)
		stop()
		work = min(work, math.MaxInt/4) * 2
	}
}

// scoutOrSearch is proveOrSearch with the same result whatever was asked before.
func (t *thinker) scoutOrSearch(ctx context.Context, nodes int64, work int) {
	scout := t.freshScout()
	budget, stop := withinNodes(ctx, scout.Nodes, nodes)
	defer stop()
	t.proveOrSearch(ctx, budget, scout, work)
}

// proveOrSearch asks a solver until proving ends, and then searches unless the
// solver has come up with a move.
func (t *thinker) proveOrSearch(ctx, proving context.Context, with *solver.Solver, work int) {
	if solver.Tuned(t.board.Shape()) && t.prove(proving, with) {
		return
	}
	t.search(ctx, search.Request{Work: work})
}

func (t *thinker) prove(ctx context.Context, with *solver.Solver) (proved bool) {
	lines, err := t.searcher.Rank(ctx, &t.field, search.Request{Work: shortlistWork, Every: true, Bonus: t.luck.bonus(field.Unit / 4)})
	if err != nil {
		return false
	}
	p := perfectionist{prover: newProver(with, t.board)}
	p.adopt = func(f Finding) { t.best.Finding, proved = f, true }
	for _, col := range t.everyMove(lines) {
		if !t.field.Blunder(col) {
			p.moves = append(p.moves, col)
		}
	}
	if len(p.moves) == 0 {
		return false
	}
	if t.best.Depth == 0 {
		t.play(p.moves[0]) // in case there is no time for more
	}
	_ = p.choose(ctx) // If it was stopped, the move that it adopted last will do.
	if proved {
		t.best.Depth, t.best.Line = t.field.Empty(), nil
		if t.best.Exact {
			t.best.Depth = solver.Plies(t.board, t.best.Score)
		}
		if t.wantsLine {
			t.best.Line = p.line(ctx, t.best.Col)
		}
	}
	return proved
}

// everyMove returns the columns of the lines, and then the other open ones.
func (t *thinker) everyMove(lines []search.Line) []int {
	cols := make([]int, len(lines))
	for i, line := range lines {
		cols[i] = line.Col
	}
	for col := range t.board.Shape().Cols {
		if t.field.Open(col) && !slices.Contains(cols, col) {
			cols = append(cols, col)
		}
	}
	return cols
}
