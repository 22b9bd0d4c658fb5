// Package term runs a model, on a terminal through Bubble Tea or headless in a small
// loop of its own, and turns the input of either into single keys. It also has the
// rest of what is asked of a terminal: the clipboard, a status line and job control.
package term

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"
)

// RunFull runs the model on a terminal until it quits or ctx ends. The model may return
// tea.Suspend, Copy and SetMouse.
func RunFull(ctx context.Context, model MouseUser, in, out *os.File) error {
	if err := claimTerminal(ctx, in); err != nil {
		return err
	}
	s := &session{in: in, out: out, wantsMouse: model.WantsMouse}
	s.open(ctx, model, &KeyReader{File: in})
	return s.run(ctx)
}

// RunClassic runs the model on a terminal until it quits or ctx ends. The keys go
// through the decoder of headless play, so that the same keys give the same log.
func RunClassic(ctx context.Context, model tea.Model, in, out *os.File) error {
	if err := claimTerminal(ctx, in); err != nil {
		return err
	}
	s := &session{in: in, out: out, wantsMouse: func() bool { return false }}
	if err := s.makeRaw(); err != nil {
		return err
	}
	defer s.makeCooked()

	// Bubble Tea gets an empty input: with none at all, it crashes after a stop.
	s.open(ctx, model, strings.NewReader(""), tea.WithoutBracketedPaste())
	go func() {
		defer s.program.Quit()
		for decoder := NewDecoder(foregroundReader(in), true); ; {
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
	defer onStop(func() { s.program.Send(stopMsg{}) })()
	var err error
	ended := make(chan struct{})
	go func() { // A goroutine that suspend can end.
		defer close(ended)
		_, err = s.program.Run()
	}()
	<-ended
	return cmp.Or(context.Cause(ctx), s.failure, err)
}

// MouseUser is a model that can do without the mouse, so that the terminal selects text.
type MouseUser interface {
	tea.Model
	WantsMouse() bool
}

// SetMouse is the command that has the model asked again whether it wants the mouse. It
// carries no wish itself, so that it does not matter in which order two of them finish.
func SetMouse() tea.Msg { return mouseMsg{} }

type (
	mouseMsg struct{}
	// stopMsg is a SIGTSTP from outside.
	stopMsg struct{}
)

// session is a model's terminal. It serves the messages that are meant for the
// terminal, inside Bubble Tea's loop and so one at a time.
type session struct {
	program *tea.Program
	in      *os.File // nil if the terminal is another machine's
	out     io.Writer
	cooked  *term.State // set while the session itself keeps the terminal raw

	wantsMouse func() bool
	clicks     Clicks
	failure    error
}

func (s *session) open(ctx context.Context, model tea.Model, keys io.Reader, options ...tea.ProgramOption) {
	if s.wantsMouse() {
		options = append(options, tea.WithMouseAllMotion())
	}
	filter := func(_ tea.Model, msg tea.Msg) tea.Msg { return s.filter(ctx, msg) }
	s.program = tea.NewProgram(model, append(options,
		tea.WithInput(keys), tea.WithOutput(s.out), tea.WithAltScreen(), tea.WithoutSignalHandler(), tea.WithFilter(filter))...)
}

// filter returns what Bubble Tea should see in place of msg, which may be nothing.
func (s *session) filter(ctx context.Context, msg tea.Msg) tea.Msg {
	switch event := msg.(type) {
	case tea.MouseMsg:
		return s.clicks.Hear(event, time.Now())
	case CopyMsg:
		if s.in == nil { // The clipboard here is not that user's.
			return nil
		}
		return event.Send(s.out)
	case tea.SuspendMsg:
		return s.suspend(ctx, stopJob)
	case stopMsg:
		return s.suspend(ctx, stopProcess)
	case mouseMsg:
		return s.setMouse()
	default:
		return msg
	}
}

func (s *session) setMouse() tea.Msg {
	if s.wantsMouse() {
		return tea.EnableMouseAllMotion()
	}
	return tea.DisableMouse()
}

// suspend hands the terminal back, stops, and takes the terminal again. If the
// program is ended meanwhile, it leaves Bubble Tea's loop on the spot: a quit would
// draw over the shell, and be stopped again for setting the terminal's modes.
func (s *session) suspend(ctx context.Context, stop func()) tea.Msg {
	if s.in == nil || !resumable() {
		return nil
	}
	s.failure = s.stepAside(ctx, stop)
	if s.failure != nil {
		runtime.Goexit()
	}
	return s.setMouse()
}

func (s *session) stepAside(ctx context.Context, stop func()) error {
	if err := s.program.ReleaseTerminal(); err != nil {
		return err
	}
	wasRaw := s.makeCooked()
	stop()
	if err := awaitForeground(ctx, s.in); err != nil {
		return err
	}
	if wasRaw {
		if err := s.makeRaw(); err != nil {
			return err
		}
	}
	return s.program.RestoreTerminal()
}

// A process that touches the terminal from the background is stopped by the system,
// and cannot then act on the signal that should end it. So it waits for its turn instead.

// foregroundPoll is how often a process in the background looks whether it has the
// terminal again. No signal says so when a running job is brought forward.
const foregroundPoll = 50 * time.Millisecond

// claimTerminal returns once the terminal is this process's to use, or with the cause of
// ctx's end. Started in the background, it stops as any full-screen program does.
func claimTerminal(ctx context.Context, terminal *os.File) error {
	if inBackground(terminal) && resumable() {
		stopJob()
	}
	return awaitForeground(ctx, terminal)
}

// awaitForeground is claimTerminal without the stop.
func awaitForeground(ctx context.Context, terminal *os.File) error {
	for ctx.Err() == nil && inBackground(terminal) {
		time.Sleep(foregroundPoll)
	}
	return context.Cause(ctx)
}
