package judge

import (
	"context"
	"sync"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
)

// estimator holds what the searches of one goroutine reuse.
type estimator struct {
	position search.Position
	searcher search.Searcher
	network  network.Network
}

// search ranks the moves of b, with the network if that knows the shape.
func (e *estimator) search(ctx context.Context, b *board.Board, req search.Request) ([]search.Line, error) {
	if err := e.position.Sync(ctx, b); err != nil {
		return nil, err
	}
	req.Work = network.Work(b.Shape(), req.Work)
	req.Evaluate = e.network.Evaluator(b.Shape())
	return e.searcher.Rank(ctx, &e.position, req)
}

// estimate is the search that scores a move and the best one. Whoever needs it first
// runs it, and the result is the same whoever that is.
type estimate struct {
	col, work int

	once  sync.Once
	lines []search.Line
	err   error
}

// get returns the moves of the position before, with the best one first.
func (e *estimate) get(ctx context.Context, by *estimator, before *board.Board) ([]search.Line, error) {
	e.once.Do(func() {
		e.lines, e.err = by.search(ctx, before, search.Request{Work: e.work, Include: []int{e.col}})
	})
	return e.lines, e.err
}

// gameEstimates holds an estimate for each move of a game. A review goes back from the
// last move, and needs them only once the solver gives up. So other cores can meanwhile
// go forward from the first.
type gameEstimates struct {
	game      *board.Board
	estimates []estimate
	next      atomic.Int64 // the first move that no helper has taken
	reviewed  atomic.Int64 // the earliest move that the review has come to
}

func newGameEstimates(game *board.Board, skip int) *gameEstimates {
	g := &gameEstimates{game: game, estimates: make([]estimate, game.Played())}
	for i := range g.estimates {
		g.estimates[i].col = game.Move(i)
		g.estimates[i].work = reviewEffort(game.Shape()).work
	}
	g.next.Store(int64(skip))
	g.reviewed.Store(int64(game.Played()))
	return g
}

// take returns the estimate of the move that the review has come to.
func (g *gameEstimates) take(index int) *estimate {
	g.reviewed.Store(int64(index))
	return &g.estimates[index]
}

// workAhead has some helpers run the estimates until they meet the review, or until stop
// is called.
func (g *gameEstimates) workAhead(ctx context.Context, helpers int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for range helpers {
		running.Go(func() { g.help(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func (g *gameEstimates) help(ctx context.Context) {
	var own estimator
	for ctx.Err() == nil {
		index := g.next.Add(1) - 1
		if index >= g.reviewed.Load() {
			return
		}
		_, _ = g.estimates[index].get(ctx, &own, g.game.UpTo(int(index))) // The review gets the error too.
	}
}
