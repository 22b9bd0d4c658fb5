package engine_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

func TestNewAllocatesNoTable(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	e := engine.New()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(e)
	if size := after.TotalAlloc - before.TotalAlloc; size > 1<<17 {
		t.Errorf("New allocated %d bytes", size)
	}
}

func TestFinishedGamesAreRefused(t *testing.T) {
	for _, b := range []*board.Board{position(t, board.Standard(), "1212121"), position(t, shapeOf(1, 2, 2), "12")} {
		if _, err := engine.New().Move(t.Context(), b, engine.Master, 1); err == nil {
			t.Errorf("the master moved after %s", b.Notation())
		}
	}
}

// watched is a context that runs a function the n-th time that it is asked for its error.
type watched struct {
	context.Context
	n  atomic.Int32
	do func()
}

func watch(ctx context.Context, n int32, do func()) *watched {
	w := &watched{Context: ctx, do: do}
	w.n.Store(n)
	return w
}

func (w *watched) Err() error {
	if w.n.Add(-1) == 0 {
		w.do()
	}
	return w.Context.Err()
}

func TestCancellingLeavesNoTrace(t *testing.T) {
	b := position(t, nine, "5546")
	want := move(t, engine.New(), b, engine.Hard, 1)
	for _, n := range []int32{1, 2, 3, 20, 40, 45, 50} {
		e := engine.New()
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := e.Move(watch(ctx, n, cancel), b, engine.Master, 1); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at check %d, the master returned %v", n, err)
		}
		if got := move(t, e, b, engine.Hard, 1); got != want || b.Notation() != "5546" {
			t.Errorf("after a cancel at check %d, hard played %d after %s, want %d", n, got, b.Notation(), want)
		}
	}
}

func TestAQueuedCallCanBeCancelled(t *testing.T) {
	e, b := engine.New(), position(t, nine, "")
	var queued error
	whileBusy := watch(t.Context(), 2, func() {
		ctx, cancel := context.WithCancel(t.Context())
		_, queued = e.Move(lateCancel{ctx, cancel}, b, engine.Easy, 1)
	})
	if _, err := e.Move(whileBusy, b, engine.Medium, 1); err != nil || !errors.Is(queued, context.Canceled) {
		t.Errorf("the running call returned %v, and the queued one %v", err, queued)
	}
}

// lateCancel is a context that is cancelled as soon as somebody waits on it.
type lateCancel struct {
	context.Context
	cancel func()
}

func (c lateCancel) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

func TestConcurrentCalls(t *testing.T) {
	shared := engine.New()
	var group sync.WaitGroup
	for i := range 8 {
		b := position(t, shapeOf(6+i, 9, 5), "554")
		want := move(t, engine.New(), b, engine.Hard, 1)
		group.Go(func() {
			if got, err := shared.Move(t.Context(), b, engine.Hard, 1); got != want || err != nil {
				t.Errorf("on %v got %d, %v, want %d", b.Shape(), got, err, want)
			}
		})
	}
	group.Wait()
}

func TestExtremeShapes(t *testing.T) {
	side := 1000
	if testing.Short() {
		side = 100
	}
	e, random := engine.New(), rand.New(rand.NewPCG(6, 6))
	for _, b := range []*board.Board{
		position(t, shapeOf(1, 1, 1), ""),
		position(t, shapeOf(1, 1, 2), ""),
		position(t, shapeOf(side, side, 1), ""),
		position(t, shapeOf(side, side, side), "1,2"),
		position(t, shapeOf(side, side, math.MaxInt), "1,2"),
		position(t, shapeOf(side*side, 1, 4), "111"),
		position(t, shapeOf(1, side*side, 4), "1,2"),
		position(t, shapeOf(1, side*side, side*side/2), "1,2"),
		randomPosition(t, shapeOf(side, side, 30), side*side/2, random),
	} {
		for _, level := range levels[:3] {
			if col := move(t, e, b, level, 1); !b.CanDrop(col) {
				t.Errorf("%v on %v played column %d", level, b.Shape(), col)
			}
		}
	}
}

// think returns the result of Think, and checks all that is said on the way.
func think(ctx context.Context, tb testing.TB, e *engine.Engine, b *board.Board, level engine.Level, limits engine.Limits) engine.Thought {
	tb.Helper()
	var last engine.Thought
	result, err := e.Think(ctx, b, level, 1, limits, func(next engine.Thought) {
		after := b.Clone()
		for _, col := range next.Line {
			drop(tb, after, col)
		}
		if next.Line[0] != next.Col || next.Nodes < last.Nodes {
			tb.Errorf("%v on %v said %+v after %+v", level, b.Shape(), next, last)
		}
		last = next
	})
	if err != nil || !reflect.DeepEqual(result, last) {
		tb.Fatalf("%v on %v returned %+v, %v, having said %+v", level, b.Shape(), result, err, last)
	}
	return result
}

func TestThinkWithoutLimitsIsMove(t *testing.T) {
	e, random := engine.New(), rand.New(rand.NewPCG(8, 8))
	for range 10 {
		b := randomPosition(t, board.Standard(), 20+random.IntN(20), random)
		for _, level := range levels {
			if got, want := think(t.Context(), t, e, b, level, engine.Limits{}).Col, move(t, e, b, level, 1); got != want {
				t.Errorf("%v after %s thought of %d, but plays %d", level, b.Notation(), got, want)
			}
		}
	}
}

func TestThinkKeepsToNodesAndDepth(t *testing.T) {
	for _, b := range []*board.Board{position(t, nine, "55"), position(t, shapeOf(7, 8, 4), "45"), position(t, shapeOf(40, 40, 5), "20,")} {
		e := engine.New()
		got := think(t.Context(), t, e, b, engine.Master, engine.Limits{Nodes: 30_000})
		if got.Nodes < 15_000 || got.Nodes > 31_000 || got.Proven {
			t.Errorf("on %v, 30,000 nodes gave %+v", b.Shape(), got)
		}
		if again := think(t.Context(), t, e, b, engine.Master, engine.Limits{Nodes: 30_000}); !reflect.DeepEqual(got, again) {
			t.Errorf("on %v got %+v, and then %+v", b.Shape(), got, again)
		}
		for level, want := range map[engine.Level]int{engine.Easy: 0, engine.Medium: 2, engine.Hard: 3, engine.Master: 3} {
			if got := think(t.Context(), t, e, b, level, engine.Limits{Depth: 3}); got.Depth != want {
				t.Errorf("%v on %v searched to depth %d, want %d", level, b.Shape(), got.Depth, want)
			}
		}
	}
}

func TestThinkWithNoTimeStillPlaysSensibly(t *testing.T) {
	e, random := engine.New(), rand.New(rand.NewPCG(9, 9))
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for range 50 {
		b := quietPosition(t, shapeOf(6, 7+random.IntN(20), 4), 24, random)
		for _, thought := range []engine.Thought{
			think(stopped, t, e, b, engine.Master, engine.Limits{Infinite: true}),
			think(t.Context(), t, e, b, engine.Master, engine.Limits{Time: time.Nanosecond}),
			think(t.Context(), t, e, b, engine.Hard, engine.Limits{Nodes: 1}),
		} {
			after := b.Clone()
			drop(t, after, thought.Col)
			if after.Wins(after.Turn()) != nil {
				t.Errorf("on %v after %s, %+v loses at once", b.Shape(), b.Notation(), thought)
			}
		}
	}
}

func TestInfiniteThoughtEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	got, err := engine.New().Think(ctx, position(t, shapeOf(12, 12, 5), ""), engine.Master, 1, engine.Limits{Infinite: true}, func(so engine.Thought) {
		if so.Depth == 5 {
			cancel()
		}
	})
	if err != nil || got.Depth != 5 {
		t.Errorf("got %+v, %v", got, err)
	}

	ctx, cancel = context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	think(ctx, t, engine.New(), position(t, board.Standard(), "121212"), engine.Master, engine.Limits{Infinite: true})
	if ctx.Err() == nil {
		t.Error("a win in one was played before the stop")
	}
}

func TestThinkGivesTheSolversScoreAndLine(t *testing.T) {
	b := position(t, board.Standard(), "644444667766677722222521743331111331")
	got := think(t.Context(), t, engine.NewWith(engine.Options{Threads: 1, TableBytes: 1 << 20}), b, engine.Master, engine.Limits{Time: time.Minute})
	if got.Col != 2 || !got.Exact || got.Score != 2 || got.Moves != 2 || got.Depth != 3 || len(got.Line) != 3 {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkClock reports how long the master takes when it is given 20 ms a move,
// in games against itself on a new engine. Run it with -benchtime 300x.
func BenchmarkClock(b *testing.B) {
	for _, shape := range []board.Shape{board.Standard(), shapeOf(7, 9, 4), shapeOf(30, 30, 6)} {
		b.Run(shape.String(), func(b *testing.B) {
			var m match
			for len(m.replies) < b.N {
				e, game := engine.New(), randomPosition(b, shape, 4, rand.New(rand.NewPCG(uint64(len(m.replies)), 0)))
				for !game.Over() && game.Played() < longestGame {
					m.replies = append(m.replies, timed(func() {
						drop(b, game, think(b.Context(), b, e, game, engine.Master, engine.Limits{Time: 20 * time.Millisecond}).Col)
					}))
				}
			}
			m.reportReplies(b)
		})
	}
}
