package driver

import (
	"cmp"
	"context"
	"os"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/term/jobs"
	"dropline/ui/internal/term/keys"
)

// Full runs the model on a terminal until it quits or ctx ends. The model may be
// a MouseUser, and may return tea.Suspend and clipboard.Copy.
func Full(ctx context.Context, model tea.Model, in, out *os.File) error {
	if err := jobs.Claim(ctx, in); err != nil {
		return err
	}
	s := &session{Model: model, in: in, out: out, mouseable: true}
	options := []tea.ProgramOption{tea.WithInput(&keys.Terminal{File: in})}
	if s.mouse = s.wantsMouse(); s.mouse {
		options = append(options, tea.WithMouseAllMotion())
	}
	s.open(ctx, options...)
	return s.run(ctx)
}

// Classic runs the model on a terminal until it quits or ctx ends. The keys go
// through the decoder of headless play, so that the same keys give the same log.
func Classic(ctx context.Context, model tea.Model, in, out *os.File) error {
	if err := jobs.Claim(ctx, in); err != nil {
		return err
	}
	s := &session{Model: model, in: in, out: out}
	if err := s.makeRaw(); err != nil {
		return err
	}
	defer s.makeCooked()

	// Bubble Tea gets an empty input: with none at all, it crashes after a stop.
	s.open(ctx, tea.WithInput(strings.NewReader("")), tea.WithoutBracketedPaste())
	go func() {
		defer s.program.Quit()
		for decoder := keys.NewDecoder(jobs.Keyboard(in), true); ; {
			msg, err := decoder.Next()
			if err != nil {
				return
			}
			s.program.Send(msg)
		}
	}()
	return s.run(ctx)
}

// makeRaw does for classic mode what Bubble Tea does where it reads the keys.
func (s *session) makeRaw() (err error) {
	s.cooked, err = term.MakeRaw(s.in.Fd())
	return err
}

// makeCooked undoes makeRaw, and reports whether there was anything to undo.
func (s *session) makeCooked() bool {
	if s.cooked == nil {
		return false
	}
	_ = term.Restore(s.in.Fd(), s.cooked) // It fails only if the terminal is gone.
	s.cooked = nil
	return true
}

// run ends the program as a quit would, which restores the terminal. Bubble Tea's
// own tea.WithContext can hang instead.
func (s *session) run(ctx context.Context) error {
	defer context.AfterFunc(ctx, s.program.Quit)()
	defer jobs.OnStop(func() { s.program.Send(stopMsg{}) })()
	var err error
	ended := make(chan struct{})
	go func() { // A goroutine that suspend can end.
		defer close(ended)
		_, err = s.program.Run()
	}()
	<-ended
	return cmp.Or(context.Cause(ctx), s.failure, err)
}
