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
	taken     atomic.Bool // by a helper, or by the review, which may not need it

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

// workAhead has some helpers run the estimates of a game that nobody has taken, from a move
// on, until stop is called. A review goes back from the last move, and needs estimates only
// once the solver gives up, so the two seldom want the same one.
func workAhead(ctx context.Context, game *board.Board, estimates []estimate, from, helpers int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for range helpers {
		running.Go(func() {
			var own estimator
			for i := from; i < len(estimates) && ctx.Err() == nil; i++ {
				if !estimates[i].taken.Swap(true) {
					_, _ = estimates[i].get(ctx, &own, game.UpTo(i)) // The review gets the error too.
				}
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}
