// Package batch has what commands share that answer a series of inputs: reading
// positions, working on all cores with the answers in order, and lines of JSON.
package batch

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
)

// lead is how many inputs each worker may be ahead of the oldest unanswered one,
// so that a slow input does not leave the other cores idle.
const lead = 1024

// Job turns inputs into results on several goroutines.
type Job[In, Out any] struct {
	// Workers is the number of goroutines. 0 means one for each core.
	Workers int
	// Lead is how many inputs may be read ahead of the oldest unanswered one. 0 means many.
	Lead int
	// NewWorker returns the work of one goroutine, which may keep state of its own.
	// The work must return soon after its context ends.
	NewWorker func() func(context.Context, In) Out
	// Emit gets the results in the order of the inputs, on the goroutine of Run.
	Emit func(Out) error
	// Flush, unless nil, is called on that goroutine before every wait and at the
	// end, so that a lone input is answered at once and many share one write.
	Flush func() error
}

type task[In, Out any] struct {
	input  In
	result chan Out
}

// Run works until the inputs or ctx end, or Emit or Flush fails. The inputs are
// read on a goroutine of their own, which Run does not wait for.
func (j Job[In, Out]) Run(ctx context.Context, inputs iter.Seq[In]) error {
	workers := cmp.Or(j.Workers, runtime.GOMAXPROCS(0))
	if j.Flush == nil {
		j.Flush = func() error { return nil }
	}
	var working sync.WaitGroup
	defer working.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// A task enters inOrder first, and todo has room for all that can be in there.
	inOrder := make(chan chan Out, cmp.Or(j.Lead, lead*min(workers, 16)))
	todo := make(chan task[In, Out], cap(inOrder)+1)
	go feed(ctx, inputs, inOrder, todo)
	for range workers {
		work := j.NewWorker()
		working.Go(func() {
			for {
				next, ok, _ := receive(ctx, todo, func() error { return nil })
				if !ok {
					return
				}
				next.result <- work(ctx, next.input)
			}
		})
	}
	return cmp.Or(j.emitAll(ctx, inOrder), j.Flush())
}

func feed[In, Out any](ctx context.Context, inputs iter.Seq[In], inOrder chan<- chan Out, todo chan<- task[In, Out]) {
	defer close(inOrder)
	defer close(todo)
	for input := range inputs {
		result := make(chan Out, 1)
		select {
		case inOrder <- result:
			todo <- task[In, Out]{input, result}
		case <-ctx.Done():
			return
		}
	}
}

func (j Job[In, Out]) emitAll(ctx context.Context, inOrder <-chan chan Out) error {
	for {
		pending, ok, err := receive(ctx, inOrder, j.Flush)
		if !ok {
			return err
		}
		result, ok, err := receive(ctx, pending, j.Flush)
		if !ok {
			return err
		}
		if err := j.Emit(result); err != nil {
			return err
		}
	}
}

// receive takes a value, and calls beforeWait if none is ready. Once ctx has ended
// it gives none, since that may be the result of work that was cut short.
func receive[T any](ctx context.Context, from <-chan T, beforeWait func() error) (value T, ok bool, err error) {
	select {
	case value, ok = <-from:
	default:
		if err := beforeWait(); err != nil {
			return value, false, err
		}
		select {
		case value, ok = <-from:
		case <-ctx.Done():
		}
	}
	return value, ok && ctx.Err() == nil, context.Cause(ctx)
}
