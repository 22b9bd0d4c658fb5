// Package engine plays ConnectN at four levels or at a rating, on a board of any shape.
//
// The master asks the exact solver on every board that it is tuned for, and searches
// where it has no answer. Budgets count work done and not time, so the moves are the
// same on any machine. Only Think can be given a clock.
//
// Columns count from 0.
package engine

import (
	"context"
	"math"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

// Engine is an opponent. It is safe for concurrent use, and serves one call at a time.
//
// No method changes the board that it is given, and each fails if the game is
// over. All but Think return their context's error soon after that is cancelled,
// even while they wait for their turn.
type Engine struct {
	busy chan struct{} // a lock that a context can interrupt

	position    search.Position
	noDiagonals search.Position // the same, to a player who overlooks them
	searcher    search.Searcher
	network     network.Network

	parallel *solver.Solver // remembers, and may use every core
	serial   *solver.Solver // has one thread, so that a budget always buys the same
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
		busy:        make(chan struct{}, 1),
		noDiagonals: search.Position{NoDiagonals: true},
		parallel:    solver.New(solver.Options{Threads: options.Threads, TableBytes: options.TableBytes}),
		serial:      solver.New(solver.Options{Threads: 1, TableBytes: 16 << 20}),
	}
}

// Move returns the column that a level plays. The answer depends on the moves so
// far, the level and the seed, and on nothing else.
func (e *Engine) Move(ctx context.Context, b *board.Board, level Level, seed uint64) (col int, err error) {
	if err := level.validate(); err != nil {
		return 0, err
	}
	return e.move(ctx, b, styles[level], seed)
}

// MoveAt is Move for the adaptive level, playing at a rating. One outside
// MinRating and MaxRating counts as the nearer of them.
func (e *Engine) MoveAt(ctx context.Context, b *board.Board, rating Rating, seed uint64) (col int, err error) {
	return e.move(ctx, b, style{rating: min(max(rating, MinRating), MaxRating), adaptive: true}, seed)
}

func (e *Engine) move(ctx context.Context, b *board.Board, s style, seed uint64) (col int, err error) {
	if err := e.acquire(ctx, b); err != nil {
		return 0, err
	}
	defer e.release()
	t := e.newTurn(b, s, seed)
	t.choose(ctx)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return t.best.Col, nil
}

// Limits say how long to think. Thinking ends at the first that is reached, and
// one that is 0 does not apply.
//
// The master takes any limit in place of its own budget. The other levels never
// think for longer than they do without one. Unless Time or Infinite is set, the
// same question always gets the same move.
type Limits struct {
	Time  time.Duration
	Nodes int64 // which may be passed by a few hundred
	Depth int   // in plies, forced moves aside; it leaves the solver out

	// Infinite keeps Think from returning before its context ends.
	Infinite bool
}

// work returns more work than a search can do within the limits.
func (l Limits) work() int {
	const mostPerNode, fastestMachine = 1000, 4
	work := float64(math.MaxInt / 4)
	if l.Time > 0 {
		work = min(work, fastestMachine*search.Millisecond*float64(l.Time)/float64(time.Millisecond))
	}
	if l.Nodes > 0 {
		work = min(work, mostPerNode*float64(l.Nodes))
	}
	return int(work)
}

// Thought is the move that the engine would play, and what it expects of it.
type Thought struct {
	judge.Verdict
	Depth int   // in plies; 0 if the move took no search
	Nodes int64 // visited so far, by the search and the solver
	Line  []int // the play expected, starting with the move
}

// Think chooses a level's move within limits. Without any, it is that of Move.
//
// Ending the context tells it to move now, and is no error. It does wait for any
// other call that the engine is serving.
//
// Info, which may be nil, is told of each deeper search, and last of the result.
// It must not call the engine.
func (e *Engine) Think(ctx context.Context, b *board.Board, level Level, seed uint64, limits Limits, info func(Thought)) (Thought, error) {
	start := time.Now()
	if err := level.validate(); err != nil {
		return Thought{}, err
	}
	if err := e.acquire(context.WithoutCancel(ctx), b); err != nil {
		return Thought{}, err
	}
	defer e.release()

	t := e.newTurn(b, styles[level], seed)
	t.limits = limits
	t.start = start
	t.info = info
	t.wantsLine = true
	t.choose(solver.Until(ctx, t.overLimit))
	t.report()
	if limits.Infinite {
		<-ctx.Done()
	}
	return t.best, nil
}

// nodes returns the number of positions visited since New.
func (e *Engine) nodes() int64 { return e.searcher.Nodes() + e.parallel.Nodes() + e.serial.Nodes() }

// acquire waits for the engine to be free and sets its position to b. Unless it
// fails, the caller must call release.
func (e *Engine) acquire(ctx context.Context, b *board.Board) error {
	if b.Over() {
		return solver.ErrFinished
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case e.busy <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	err := e.position.Sync(ctx, b)
	if err != nil {
		e.release()
	}
	return err
}

func (e *Engine) release() { <-e.busy }
