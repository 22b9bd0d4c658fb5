package engine_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// calls holds each method of an engine, reduced to its error.
var calls = map[string]func(context.Context, *engine.Engine, *board.Board) error{
	"Move": func(ctx context.Context, e *engine.Engine, b *board.Board) error {
		_, err := e.Move(ctx, b, engine.Master, 1)
		return err
	},
	"Verdicts": func(ctx context.Context, e *engine.Engine, b *board.Board) error {
		_, err := e.Verdicts(ctx, b)
		return err
	},
	"Hint": func(ctx context.Context, e *engine.Engine, b *board.Board) error {
		_, err := e.Hint(ctx, b)
		return err
	},
	"Judge": func(ctx context.Context, e *engine.Engine, b *board.Board) error {
		_, err := e.Judge(ctx, b, 0)
		return err
	},
}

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
		for name, call := range calls {
			if call(t.Context(), engine.New(), b) == nil {
				t.Errorf("%s answered after %s", name, b.Notation())
			}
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
	for name, call := range calls {
		for _, n := range []int32{1, 2, 3, 20, 40, 45, 50} {
			e := engine.New()
			ctx, cancel := context.WithCancel(t.Context())
			if err := call(watch(ctx, n, cancel), e, b); !errors.Is(err, context.Canceled) {
				t.Errorf("%s cancelled at check %d returned %v", name, n, err)
			}
			if got := move(t, e, b, engine.Hard, 1); got != want || b.Notation() != "5546" {
				t.Errorf("after %s was cancelled at check %d, hard played %d after %s, want %d", name, n, got, b.Notation(), want)
			}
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

func TestVerdictsCoverAHugeBoard(t *testing.T) {
	skipIfShort(t)
	b := position(t, shapeOf(2, 100_000, 3), "1,50000,2")
	for _, v := range verdicts(t, engine.New(), b) {
		if lost := (engine.Verdict{Col: v.Col, Outcome: engine.Loss, Proven: true, Moves: 1}); (v == lost) != (v.Col != 2) {
			t.Fatalf("only column 2 blocks, but got %+v", v)
		}
	}
}
