// Package engine plays ConnectN at four levels and coaches a player, on a board
// of any shape.
//
// On small boards, the master and the coach rely on the exact solver. Everything
// else comes from a search whose budget is counted in work done and not in time,
// so that it gives the same answers on any machine.
//
// Columns count from 0, except in the text of a hint.
package engine

import (
	"context"
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/search"
	"dropline/connectn/solver"
)

var errFinished = errors.New("the game is already over")

// Engine is an opponent and a coach. It is safe for concurrent use, and serves
// one call at a time.
//
// No method changes the board that it is given. Each fails if the game is over,
// and returns its context's error soon after that is cancelled, even while it
// waits for its turn.
type Engine struct {
	busy     chan struct{} // a lock that a context can interrupt
	field    field.Field
	searcher search.Searcher
	solver   *solver.Solver // takes as long as it needs
	scout    *solver.Solver // gives up on hard positions
}

// New returns an engine. It allocates no table until a search needs one.
func New() *Engine {
	return &Engine{
		busy:   make(chan struct{}, 1),
		solver: solver.New(solver.Options{}),
		scout:  solver.New(solver.Options{Threads: 1, TableBytes: scoutBytes, MaxNodes: scoutNodes}),
	}
}

// acquire waits for the engine to be free and sets its field to b. Unless it
// fails, the caller must call release.
func (e *Engine) acquire(ctx context.Context, b *board.Board) error {
	if b.Over() {
		return errFinished
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case e.busy <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	err := e.field.Sync(ctx, b)
	if err != nil {
		e.release()
	}
	return err
}

func (e *Engine) release() { <-e.busy }
