package screen

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"
)

// Job is one piece of background work and its result. An answer to work that was
// since restarted or dropped is never accepted. The zero Job is idle.
type Job[T any] struct {
	work   context.Context // nil unless running; it also identifies the answer
	cancel context.CancelFunc
	result *T
	err    error
}

type answerMsg[T any] struct {
	work   context.Context
	result *T
	err    error
}

// Start drops what the job had and returns the command that runs work, which
// must not touch anything that Update changes.
func (j *Job[T]) Start(work func(context.Context) (T, error)) tea.Cmd {
	j.Drop()
	ctx, cancel := context.WithCancel(context.Background())
	j.work, j.cancel = ctx, cancel
	return func() tea.Msg {
		result, err := work(ctx)
		if err != nil {
			return answerMsg[T]{work: ctx, err: err}
		}
		return answerMsg[T]{work: ctx, result: &result}
	}
}

// Accept returns the result, and keeps it, if msg brings the one that the job is
// waiting for. Otherwise it returns nil.
func (j *Job[T]) Accept(msg tea.Msg) *T {
	answer, ok := msg.(answerMsg[T])
	if !ok || answer.work != j.work {
		return nil
	}
	j.Drop()
	j.result, j.err = answer.result, answer.err
	return j.result
}

// Drop calls off the work and forgets the result.
func (j *Job[T]) Drop() {
	if j.cancel != nil {
		j.cancel()
	}
	*j = Job[T]{}
}

// Running reports whether an answer is awaited.
func (j *Job[T]) Running() bool { return j.work != nil }

// Result returns the accepted result, or nil.
func (j *Job[T]) Result() *T { return j.result }

// Err returns why the work failed, once that answer was accepted.
func (j *Job[T]) Err() error { return j.err }
