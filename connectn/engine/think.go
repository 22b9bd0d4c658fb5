package engine

import (
	"context"
	"math"
	"time"

	"dropline/connectn/board"
)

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
		work = min(work, fastestMachine*millisecond*float64(l.Time)/float64(time.Millisecond))
	}
	if l.Nodes > 0 {
		work = min(work, mostPerNode*float64(l.Nodes))
	}
	return int(work)
}

// Thought is the move that the engine would play, and what it expects of it.
type Thought struct {
	Finding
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

	t := e.newThinker(b, styles[level], seed)
	t.limits, t.start, t.info, t.wantsLine = limits, start, info, true
	limited, stop := until(ctx, t.overLimit)
	defer stop()
	t.think(limited)
	t.report()
	if limits.Infinite {
		<-ctx.Done()
	}
	return t.best, nil
}
