// Package solve runs the solver over a series of positions, for the solve command.
package solve

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync/atomic"
	"time"

	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/status"
)

const (
	// tableBytes is shared out among the workers, which each get leastTableBytes or more.
	tableBytes, leastTableBytes = 96 << 20, 16 << 20
	// waitForCompany is how long the first position waits to see whether it is a batch.
	waitForCompany = 2 * time.Millisecond
)

// Batch says how positions are solved and reported.
type Batch struct {
	Question
	// Solver has the threads of the whole batch.
	Solver solver.Options
	// Progress shows how a long solve is going.
	Progress *status.Line
	// Print and Flush write the results, and Complain what was refused or assumed.
	Print    func(Result) error
	Flush    func() error
	Complain func(message string)
}

// job is an input, and whether all before it were solved when it came.
type job struct {
	batch.Input
	first bool
}

type outcome struct {
	batch.Input
	result Result
}

// Run solves the positions and prints them in order. It goes on past those that
// are illegal or finished, and returns their number.
//
// Threads gain more from a position each than from sharing one. So only a
// position that has no other beside it gets them all.
func (b Batch) Run(ctx context.Context, inputs iter.Seq[batch.Input]) (refused int, err error) {
	workers := cmp.Or(b.Solver.Threads, runtime.GOMAXPROCS(0))
	team, single := solver.New(b.Solver), b.Solver
	single.Threads, single.TableBytes = 1, max(tableBytes/workers, leastTableBytes)
	progress := startProgress(b.Progress)
	defer progress.stop()

	var unsolved atomic.Int64
	var doubts batch.Doubts
	err = batch.Job[job, outcome]{
		Workers: workers,
		NewWorker: func() func(context.Context, job) outcome {
			own := solver.New(single)
			return func(ctx context.Context, next job) outcome {
				defer unsolved.Add(-1)
				s := own
				if workers > 1 && next.Index == 1 {
					time.Sleep(waitForCompany)
				}
				if workers > 1 && next.first && unsolved.Load() == 1 {
					s = team
				}
				defer progress.follow(next.Input, s)()
				return b.solve(ctx, s, next.Input)
			}
		},
		Emit: func(done outcome) error {
			if done.Err != nil {
				refused++
			}
			return progress.aside(func() error { return b.report(done, &doubts) })
		},
		Flush: func() error { return progress.aside(b.Flush) },
	}.Run(ctx, func(yield func(job) bool) {
		inputs(func(input batch.Input) bool { return yield(job{input, unsolved.Add(1) == 1}) })
	})
	return refused, err
}

func (b Batch) solve(ctx context.Context, s *solver.Solver, input batch.Input) outcome {
	done := outcome{Input: input}
	if input.Err != nil {
		return done
	}
	done.result = newResult(input)
	if err := b.answer(ctx, s, input.Board, &done.result); err != nil {
		done.Err = input.Refuse(err)
	}
	return done
}

func (b Batch) report(done outcome, doubts *batch.Doubts) error {
	if done.Err != nil {
		return b.complain(done.Err.Error())
	}
	if message, ok := doubts.Message(done.Input); ok {
		if err := b.complain(message); err != nil {
			return err
		}
	}
	return b.Print(done.result)
}

// complain flushes first, so that on one terminal a message follows the rows before it.
func (b Batch) complain(message string) error {
	err := b.Flush()
	if err == nil {
		b.Complain(message)
	}
	return err
}
