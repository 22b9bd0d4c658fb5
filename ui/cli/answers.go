package cli

import (
	"context"
	"fmt"
	"io"
	"iter"
	"sync/atomic"
	"time"

	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/term"
)

// waitForCompany is how long the first input waits to see whether it is one of many.
const waitForCompany = 2 * time.Millisecond

// answer is what a command makes of one input.
type answer struct {
	json any
	text func(io.Writer)
}

// answerer answers inputs, one at a time. Its error is a whole message. Cores gain more from
// an input each than from sharing one, so only an input that is alone should take them all.
type answerer func(ctx context.Context, in batch.Input, alone bool) (answer, error)

// refusal stands in for the JSON of an answer.
type refusal struct {
	Error string `json:"error"`
	Index int    `json:"index"`
}

// answers prints the answers of solve, review and odds.
type answers struct {
	asJSON      bool
	gap         string // stands between two answers in text
	workers     int    // 0 means one for each core
	progress    *term.StatusLine
	newAnswerer func() answerer
}

// task is an input on its way to be answered.
type task struct {
	batch.Input
	answer
	first bool // whether all before it were answered when it came
}

// print answers the inputs on several cores, and prints the answers in order. It goes on
// past an input that is refused, and returns how many there were in all.
func (a answers) print(ctx context.Context, inputs iter.Seq[batch.Input]) (count int, err error) {
	out := newOutput()
	var doubts batch.Doubts
	refused := 0
	show := func(done task) error {
		count++
		if done.Err != nil {
			refused++
			done.json = refusal{done.Err.Error(), done.Index}
			_ = out.complain(done.Err.Error()) // The output repeats its failure.
		} else if message, ok := doubts.Message(done.Input); ok {
			_ = out.complain(message)
		}
		if a.asJSON {
			return batch.WriteJSON(out, done.json, done.Fields...)
		}
		if done.Err == nil {
			if count-refused > 1 {
				fmt.Fprint(out, a.gap)
			}
			done.text(out)
		}
		return out.failed()
	}
	err = a.run(ctx, inputs, batch.Job[task, task]{
		Emit:  func(done task) error { return a.progress.Aside(func() error { return show(done) }) },
		Flush: func() error { return a.progress.Aside(out.flush) },
	})
	if err == nil && refused > 0 {
		return count, errReported
	}
	return count, failure(err)
}

// run has a job emit each input with its answer.
func (a answers) run(ctx context.Context, inputs iter.Seq[batch.Input], job batch.Job[task, task]) error {
	var unanswered atomic.Int64
	job.Workers = a.workers
	job.NewWorker = func() func(context.Context, task) task {
		answerOf := a.newAnswerer()
		return func(ctx context.Context, t task) task {
			defer unanswered.Add(-1)
			if t.Index == 1 {
				time.Sleep(waitForCompany)
			}
			if t.Err == nil {
				t.answer, t.Err = answerOf(ctx, t.Input, t.first && unanswered.Load() == 1)
			}
			return t
		}
	}
	return job.Run(ctx, func(yield func(task) bool) {
		inputs(func(in batch.Input) bool { return yield(task{Input: in, first: unanswered.Add(1) == 1}) })
	})
}
