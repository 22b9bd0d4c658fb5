package term

import (
	"context"
	"io"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	// bytePace bounds a flood of keys, well above what a hand on a mouse sends.
	bytePace = 250 * time.Microsecond
	// maxRemotePaste is enough for a name.
	maxRemotePaste = 256
)

// RunRemote runs the model on a terminal at the far end of a line, until it quits, the input
// ends or ctx does. Nothing that the model asks for reaches this machine's clipboard or jobs.
func RunRemote(ctx context.Context, model tea.Model, line io.ReadWriter, sizes <-chan tea.WindowSizeMsg) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	s := &session{Model: model, out: line, mouseable: true}
	s.open(ctx, &remoteKeys{line: line, ended: end, speller: KeyReader{pasteLimit: maxRemotePaste}})
	go func() {
		defer s.program.Quit()
		for {
			select {
			case size := <-sizes:
				s.program.Send(size)
			case <-ctx.Done():
				return
			}
		}
	}()
	_, err := s.program.Run()
	return err
}

// remoteKeys is a KeyReader that has no file, and keeps a pace.
type remoteKeys struct {
	line    io.Reader
	speller KeyReader
	ended   func()
}

func (r *remoteKeys) Read(p []byte) (int, error) {
	n, err := r.speller.readFrom(r.line, p)
	time.Sleep(time.Duration(n) * bytePace)
	if err != nil {
		r.ended()
	}
	return n, err
}
