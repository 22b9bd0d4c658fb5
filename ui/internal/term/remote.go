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

// Remote returns the program of a model on a terminal at the far end of a line, which quits
// when the input ends. Nothing that the model asks for reaches this machine's clipboard or jobs.
func Remote(ctx context.Context, model MouseUser, line io.ReadWriter) *tea.Program {
	s := &session{out: line, wantsMouse: model.WantsMouse}
	s.open(ctx, model, &remoteKeys{line: line, ended: func() { s.program.Quit() }, speller: KeyReader{pasteLimit: maxRemotePaste}})
	return s.program
}

// remoteKeys is a KeyReader that has no file, and keeps a pace.
type remoteKeys struct {
	line    io.Reader
	speller KeyReader
	ended   func()
}

func (r *remoteKeys) Read(p []byte) (int, error) {
	n, err := r.speller.readFrom(r.line, p)
	time.Sleep(time.Duration(max(1, n)) * bytePace) // What is left out of a paste takes its time too.
	if err != nil {
		r.ended()
	}
	return n, err
}
