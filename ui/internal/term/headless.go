package term

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// EndOfInputMsg tells a headless screen that no key will follow.
type EndOfInputMsg struct{}

// Model is a model that says when it is over.
type Model interface {
	tea.Model
	Done() bool
}

// Pipe is the input of a program that another program may be waiting on.
type Pipe struct {
	In io.Reader
	// Flush, unless nil, writes out all output so far. It is called before every wait.
	Flush func() error
}

// RunHeadless feeds the model the keys of a pipe until it is done or ctx ends. Bubble
// Tea's own loop cannot do this: it opens /dev/tty, loses input and never ends at
// the end of it.
//
// Every command runs to its end before the next key is read, one at a time: the
// parts of a batch in their order, then the commands that their messages led to. So
// no command may wait for a later one. tea.Sequence, whose message is private, is not served.
func RunHeadless(ctx context.Context, model Model, pipe Pipe, classic bool) error {
	decoder := NewDecoder(pipe.Reader(ctx), classic)
	pending := []tea.Cmd{model.Init()}
	for !model.Done() {
		var msg tea.Msg
		var err error
		pending = slices.DeleteFunc(pending, func(cmd tea.Cmd) bool { return cmd == nil })
		switch {
		case ctx.Err() != nil:
			err = context.Cause(ctx)
		case len(pending) > 0:
			cmd := pending[0]
			pending = pending[1:]
			msg, err = await(ctx, pipe, func() (tea.Msg, error) { return cmd(), nil })
		default:
			msg, err = decoder.Next()
		}
		if errors.Is(err, io.EOF) {
			msg = EndOfInputMsg{}
		} else if err != nil {
			return err
		}
		if batch, ok := msg.(tea.BatchMsg); ok {
			pending = slices.Concat(batch, pending)
		} else if msg != nil {
			_, cmd := model.Update(msg)
			pending = append(pending, cmd)
		}
	}
	return nil
}

// await flushes the output, then waits for work or the end of ctx.
func await[T any](ctx context.Context, pipe Pipe, work func() (T, error)) (none T, err error) {
	if pipe.Flush != nil {
		if err := pipe.Flush(); err != nil {
			return none, err
		}
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

// Open is os.Open, but gives up when ctx ends: a named pipe waits for its writer.
func Open(ctx context.Context, path string) (*os.File, error) {
	return await(ctx, Pipe{}, func() (*os.File, error) { return os.Open(path) })
}

// Reader returns the pipe's input as a reader that flushes before each read, and
// gives up when ctx ends. Its first error is final.
func (p Pipe) Reader(ctx context.Context) io.Reader {
	return bufio.NewReaderSize(&pipeReader{ctx: ctx, pipe: p}, 64<<10)
}

type pipeReader struct {
	ctx  context.Context
	pipe Pipe
	err  error
}

func (r *pipeReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = await(r.ctx, r.pipe, func() (int, error) { return r.pipe.In.Read(p) })
	}
	return n, r.err
}
