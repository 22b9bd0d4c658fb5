package screen

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Job is one piece of background work and its result. An answer to work that was
// since restarted or dropped is never accepted. The zero Job is idle.
type Job[T any] struct {
	work   context.Context // nil unless running; it also identifies the answer
	cancel context.CancelFunc
	result *T
	err    error
	more   tea.Cmd // waits for the answer after a partial one
}

type answerMsg[T any] struct {
	work   context.Context
	result *T
	err    error
	more   tea.Cmd // nil in the last answer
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

// Stream is Start for work that reports partial results. After each one that is
// accepted, the page must run More.
func (j *Job[T]) Stream(work func(ctx context.Context, report func(T)) (T, error)) tea.Cmd {
	answers := make(Latest[tea.Msg], 1)
	wait := func() tea.Msg { return <-answers }
	run := j.Start(func(ctx context.Context) (T, error) {
		return work(ctx, func(partial T) { answers.Replace(answerMsg[T]{work: ctx, result: &partial, more: wait}) })
	})
	return func() tea.Msg {
		go func() { answers.Replace(run()) }()
		return wait()
	}
}

// More returns the command that waits for the next answer, once after each partial one.
func (j *Job[T]) More() (more tea.Cmd) {
	more, j.more = j.more, nil
	return more
}

// Accept returns the result, and keeps it, if msg brings one that the job is
// waiting for. Otherwise it returns nil.
func (j *Job[T]) Accept(msg tea.Msg) *T {
	answer, ok := msg.(answerMsg[T])
	if !ok || answer.work != j.work {
		return nil
	}
	if answer.more == nil {
		j.Drop()
	}
	j.result = answer.result
	j.err = answer.err
	j.more = answer.more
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

// Latest is a channel with room for one value, whose one sender never waits.
type Latest[T any] chan T

// Replace sends a value. One that nobody came for is out of date, and is dropped.
func (l Latest[T]) Replace(value T) {
	select {
	case <-l:
	default:
	}
	l <- value
}

// Ticker is a timer that fires once for each Next, so none runs while nothing
// moves. The zero Ticker is stopped.
type Ticker struct{ wait Job[time.Time] }

// Next returns the command that ticks after a delay, in place of any earlier one.
func (t *Ticker) Next(delay time.Duration) tea.Cmd {
	return t.wait.Start(func(context.Context) (time.Time, error) { return <-time.After(delay), nil })
}

// Fired reports whether msg is the awaited tick.
func (t *Ticker) Fired(msg tea.Msg) bool { return t.wait.Accept(msg) != nil }

// Running reports whether a tick is awaited.
func (t *Ticker) Running() bool { return t.wait.Running() }

// Stop disowns the awaited tick.
func (t *Ticker) Stop() { t.wait.Drop() }
