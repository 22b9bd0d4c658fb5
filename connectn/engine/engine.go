// Package engine plays ConnectN at four levels or at a rating, and coaches a
// player, on a board of any shape.
//
// The master and the coach ask the exact solver on every board that it is tuned
// for, and search where it has no answer. Budgets count work done and not time, so
// the answers are the same on any machine. Only Think can be given a clock.
//
// Columns count from 0, except in the text of a hint.
package engine

import (
	"context"
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

var errFinished = errors.New("the game is already over")

// Engine is an opponent and a coach. It is safe for concurrent use, and serves
// one call at a time.
//
// No method changes the board that it is given, and each fails if the game is
// over. All but Think return their context's error soon after that is cancelled,
// even while they wait for their turn.
type Engine struct {
	busy     chan struct{} // a lock that a context can interrupt
	field    search.Position
	blinkers search.Position // the same position, to a player who overlooks diagonals
	searcher search.Searcher
	network  network.Network
	solver   *solver.Solver // remembers, and may use every core
	scout    *solver.Solver // has one thread, so that a budget always buys the same
	surveys  memo
}

// Options configure the solver that an engine uses on the standard board and
// against a clock. They change its speed, and no move made without a clock.
type Options struct {
	Threads    int // 0 means one for each core
	TableBytes int // 0 means the solver's default
}

// New returns an engine. It allocates no table until a search needs one.
func New() *Engine { return NewWith(Options{}) }

// NewWith is New with options.
func NewWith(options Options) *Engine {
	return &Engine{
		busy:     make(chan struct{}, 1),
		blinkers: search.Position{View: search.View{NoDiagonals: true}},
		solver:   solver.New(solver.Options{Threads: options.Threads, TableBytes: options.TableBytes}),
		scout:    solver.New(solver.Options{Threads: 1, TableBytes: scoutBytes}),
	}
}

// freshScout returns the scout, whose proofs then owe nothing to earlier calls.
func (e *Engine) freshScout() *solver.Solver {
	e.scout.Reset()
	return e.scout
}

// expertly has a search of the field use the network, if that knows the shape.
func (e *Engine) expertly(req search.Request) search.Request {
	if network.Knows(e.field.Shape()) {
		req.Evaluate = e.network.Evaluate
	}
	return req
}

// nodes returns the number of positions visited since New.
func (e *Engine) nodes() int64 { return e.searcher.Nodes() + e.solver.Nodes() + e.scout.Nodes() }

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
