// Package coach says why a move of ConnectN is good or bad, and reviews games.
//
// It names an idea only where it has found that pattern on the board, or in a
// proven line of play. Where the solver is out of reach it falls back on the
// engine's estimates, and says so.
//
// Columns and rows count from 0, except in text.
package coach

import (
	"context"
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/internal/tactics"
	"dropline/connectn/solver"
)

// Coach judges moves on a board of any shape. It is safe for concurrent use, and
// serves one call at a time.
//
// No method changes the board that it is given, and each returns its context's
// error soon after that is cancelled.
type Coach struct {
	busy    chan struct{} // a lock that a context can interrupt
	engine  *engine.Engine
	solvers map[solver.Options]*solver.Solver
}

// New returns a coach that asks e about positions that it cannot solve. It
// allocates no table until a search needs one.
func New(e *engine.Engine) *Coach {
	return &Coach{busy: make(chan struct{}, 1), engine: e, solvers: map[solver.Options]*solver.Solver{}}
}

// Hint returns the best move that the coach can find, as Played and Best, and
// explains it. It fails if the game is over.
func (c *Coach) Hint(ctx context.Context, b *board.Board) (Ply, error) {
	if b.Over() {
		return Ply{}, solver.ErrFinished
	}
	l, err := c.begin(ctx, b)
	if err != nil {
		return Ply{}, err
	}
	defer c.end()
	l.hint = true
	return l.judge(ctx, tactics.AnyColumn)
}

// Judge compares the move col with the best one on the board before, and explains
// it. It fails if the move is illegal.
func (c *Coach) Judge(ctx context.Context, before *board.Board, col int) (Ply, error) {
	return c.judge(ctx, before, col, true)
}

func (c *Coach) judge(ctx context.Context, before *board.Board, col int, solve bool) (Ply, error) {
	if !before.CanDrop(col) {
		return Ply{}, before.Clone().Drop(col)
	}
	l, err := c.begin(ctx, before)
	if err != nil {
		return Ply{}, err
	}
	defer c.end()
	l.unsolved = !solve
	return l.judge(ctx, col)
}

// begin waits for the coach to be free. Unless it fails, the caller must call end.
func (c *Coach) begin(ctx context.Context, b *board.Board) (*lesson, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case c.busy <- struct{}{}:
		return newLesson(b, c.solverFor(b.Shape()), c.engine), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *Coach) end() { <-c.busy }

// solverFor returns a solver whose patience suits a shape: endless on the
// standard board, some seconds on a smaller one, and a moment on the rest.
func (c *Coach) solverFor(shape board.Shape) *solver.Solver {
	options := solver.Options{Threads: 1, TableBytes: 16 << 20}
	switch {
	case shape == board.Standard():
		options = solver.Options{TableBytes: 48 << 20}
	case shape.Cells() < board.Standard().Cells() && shape.Cols <= 9:
		options.MaxNodes = 20_000_000
	case shape.Cols*(shape.Rows+1) <= 64: // Nodes are cheapest on a board that fits a word.
		options.MaxNodes = 2_000_000
	case shape.Cols <= 1000:
		options.MaxNodes = 100_000
	default:
		options.MaxNodes = 2000
	}
	if c.solvers[options] == nil {
		c.solvers[options] = solver.New(options)
	}
	return c.solvers[options]
}

func outOfReach(err error) bool { return errors.Is(err, solver.ErrBudget) }
