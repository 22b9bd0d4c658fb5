package engine

import (
	"context"
	"math"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

const (
	// shortlistWork is spent on the order in which moves are put to the solver.
	shortlistWork = 2 * millisecond

	// afterScoutWork is what a reply has left for a search once the solver has used
	// up a full budget.
	afterScoutWork = 120 * millisecond
)

// small reports whether the solver finds the outcome of any position of a shape
// within a second. Width and a longer group cost it far more than height.
func small(shape board.Shape) bool {
	const widest, mostIfWide = 9, 32
	standard := board.Standard()
	return shape.N <= standard.N && shape.Cells() < standard.Cells() &&
		(shape.Cols <= standard.Cols || shape.Cols <= widest && shape.Cells() <= mostIfWide)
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
		half, stop := withinNodes(ctx, t.scout.Nodes, limits.Nodes/2)
		defer stop()
		t.proveOrSearch(ctx, half, t.freshScout(), limits.work())
	default:
		t.usualMove(ctx)
	}
}

// usualMove is the master's move without limits, which depends on no earlier call:
// either the solver runs to the end, or it starts afresh on one thread.
func (t *thinker) usualMove(ctx context.Context) {
	b, work := t.board, t.style.work
	if b.Shape() == board.Standard() {
		t.proveOrSearch(ctx, ctx, t.solver, expertWork(b.Shape(), work))
		return
	}
	if solver.Tuned(b.Shape()) && inReach(b) {
		work = afterScoutWork
	}
	limit, mustProve := t.scout.Nodes()+scoutNodes(b), small(b.Shape())
	budget, stop := until(ctx, func() bool { return t.scout.Nodes() >= limit && (t.best.Proven || !mustProve) })
	defer stop()
	t.proveOrSearch(ctx, budget, t.freshScout(), expertWork(b.Shape(), work))
}

// ponder gives the solver and the search ever longer turns, until one has a proof.
func (t *thinker) ponder(ctx context.Context) {
	work := expertWork(t.board.Shape(), t.style.work)
	for nodes := scoutNodes(t.board); !t.best.Proven && ctx.Err() == nil; nodes *= 2 {
		turn, stop := withinNodes(ctx, t.solver.Nodes, nodes)
		t.proveOrSearch(ctx, turn, t.solver, work)
		stop()
		work = min(work, math.MaxInt/4) * 2
	}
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
	shortlist := search.Request{Work: expertWork(t.board.Shape(), shortlistWork), Every: true, Bonus: t.luck.bonus(search.Unit / 4)}
	lines, err := t.searcher.Rank(ctx, &t.field, t.expertly(shortlist))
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
