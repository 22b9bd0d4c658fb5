package engine

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/search"
	"dropline/connectn/solver"
)

const (
	lineWork = 100 * millisecond

	// lineNodes is spent on the line behind a move that is already chosen.
	lineNodes = 20_000
)

// Line returns the columns of best play that starts with col. Where the solver
// can prove it, as it always can on the standard board, it runs to the end of the
// game. Otherwise it is what a search expects, as far as that sees.
func (e *Engine) Line(ctx context.Context, b *board.Board, col int) ([]int, error) {
	if err := e.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer e.release()
	if !b.CanDrop(col) {
		return nil, fmt.Errorf("column %d cannot be played", col+1)
	}
	after := b.Clone()
	if err := after.Drop(col); err != nil || after.Over() {
		return []int{col}, err
	}
	rest, err := e.provenLine(ctx, after)
	if err != nil {
		rest, err = e.expectedLine(ctx, after)
	}
	if err != nil {
		return nil, err
	}
	return append([]int{col}, rest...), nil
}

func (e *Engine) provenLine(ctx context.Context, b *board.Board) ([]int, error) {
	switch {
	case b.Shape() == board.Standard():
		return e.solver.Line(ctx, b)
	case !solver.Tuned(b.Shape()):
		return nil, solver.ErrBudget
	}
	scout := e.freshScout()
	ctx, stop := withinNodes(ctx, scout.Nodes, 2*scoutNodes(b))
	defer stop()
	return scout.Line(ctx, b)
}

func (e *Engine) expectedLine(ctx context.Context, b *board.Board) ([]int, error) {
	if err := e.field.Sync(ctx, b); err != nil {
		return nil, err
	}
	lines, err := e.searcher.Rank(ctx, &e.field, e.expertly(search.Request{Work: lineWork}))
	if err != nil {
		return nil, err
	}
	return e.searcher.Variation(lines[0].Col), nil
}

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
			if ok, err = p.achieves(ctx, col, score); ok {
				return col, true
			}
		}
	}
	return 0, false
}
