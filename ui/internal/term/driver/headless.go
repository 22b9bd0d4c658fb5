// Package driver runs a model: on a terminal through Bubble Tea, or headless in a
// small loop of its own.
package driver

import (
	"cmp"
	"context"
	"errors"
	"io"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/screen"
	"dropline/ui/internal/term/keys"
)

// Model is a model that says when it is over.
type Model interface {
	tea.Model
	Done() bool
}

// Pipe is the input of a program that another program may be waiting on.
type Pipe struct {
	In io.Reader
	// Flush writes out all output so far. It is called before every wait.
	Flush func() error
}

// Headless feeds the model the keys of a pipe until it is done or ctx ends. Each
// command runs to its end before the next key is read, so commands must come one
// at a time. Bubble Tea's own loop cannot do this: it opens /dev/tty, loses input
// and never ends at the end of it.
func Headless(ctx context.Context, model Model, pipe Pipe, classic bool) error {
	decoder := keys.NewDecoder(pipe.Reader(ctx), classic)
	for cmd := model.Init(); !model.Done(); {
		var msg tea.Msg
		var err error
		switch {
		case ctx.Err() != nil:
			err = context.Cause(ctx)
		case cmd != nil:
			msg, err = await(ctx, pipe, cmd)
		default:
			msg, err = decoder.Next()
		}
		if errors.Is(err, io.EOF) {
			msg = screen.EndOfInputMsg{}
		} else if err != nil {
			return err
		}
		_, cmd = model.Update(msg)
	}
	return nil
}

// await flushes the output, then waits for work or the end of ctx.
func await[T any](ctx context.Context, pipe Pipe, work func() T) (result T, err error) {
	if err := pipe.Flush(); err != nil {
		return result, err
	}
	done := make(chan T, 1)
	go func() { done <- work() }()
	select {
	case result = <-done:
		return result, nil
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
}

// Reader returns the pipe's input as a reader that flushes before each read, and
// gives up when ctx ends. Its first error is final.
func (p Pipe) Reader(ctx context.Context) io.Reader { return &pipeReader{ctx: ctx, pipe: p} }

type pipeReader struct {
	ctx  context.Context
	pipe Pipe
	err  error
}

func (r *pipeReader) Read(p []byte) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	type outcome struct {
		n   int
		err error
	}
	read, err := await(r.ctx, r.pipe, func() outcome {
		n, err := r.pipe.In.Read(p)
		return outcome{n, err}
	})
	r.err = cmp.Or(err, read.err)
	return read.n, r.err
}
