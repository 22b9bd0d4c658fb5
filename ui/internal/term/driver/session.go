package driver

import (
	"context"
	"os"
	"runtime"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/term/clipboard"
	"dropline/ui/internal/term/jobs"
	"dropline/ui/internal/term/keys"
)

// MouseUser is a model that can do without the mouse, so that the terminal selects
// text. It is asked at the start and after each Update.
type MouseUser interface {
	WantsMouse() bool
}

type (
	// mouseMsg sets the mouse as it is wanted on arrival, so that it does not matter
	// in which order two of them come.
	mouseMsg struct{}
	// stopMsg is a SIGTSTP from outside.
	stopMsg struct{}
)

// session is a model on a terminal. It serves the messages that are meant for the
// terminal, inside Bubble Tea's loop and so one at a time.
type session struct {
	tea.Model
	program *tea.Program
	in, out *os.File
	cooked  *term.State // set while the session itself keeps the terminal raw

	mouseable, mouse bool
	clicks           keys.Clicks
	failure          error
}

func (s *session) open(ctx context.Context, options ...tea.ProgramOption) {
	filter := func(_ tea.Model, msg tea.Msg) tea.Msg { return s.filter(ctx, msg) }
	s.program = tea.NewProgram(s, append(options,
		tea.WithOutput(s.out), tea.WithAltScreen(), tea.WithoutSignalHandler(), tea.WithFilter(filter))...)
}

// Update implements tea.Model.
func (s *session) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	s.Model, cmd = s.Model.Update(msg)
	if wanted := s.wantsMouse(); wanted != s.mouse {
		s.mouse = wanted
		cmd = tea.Batch(cmd, func() tea.Msg { return mouseMsg{} })
	}
	return s, cmd
}

func (s *session) wantsMouse() bool {
	user, chooses := s.Model.(MouseUser)
	return s.mouseable && (!chooses || user.WantsMouse())
}

// filter returns what Bubble Tea should see in place of msg, which may be nothing.
func (s *session) filter(ctx context.Context, msg tea.Msg) tea.Msg {
	switch event := msg.(type) {
	case tea.MouseMsg:
		return s.clicks.Hear(event, time.Now())
	case clipboard.Msg:
		event.Send(s.out)
		return nil
	case tea.SuspendMsg:
		return s.suspend(ctx, jobs.StopJob)
	case stopMsg:
		return s.suspend(ctx, jobs.StopProcess)
	case mouseMsg:
		return s.setMouse()
	default:
		return msg
	}
}

func (s *session) setMouse() tea.Msg {
	if s.mouse {
		return tea.EnableMouseAllMotion()
	}
	return tea.DisableMouse()
}

// suspend hands the terminal back, stops, and takes the terminal again. If the
// program is ended meanwhile, it leaves Bubble Tea's loop on the spot: a quit would
// draw over the shell, and be stopped again for setting the terminal's modes.
func (s *session) suspend(ctx context.Context, stop func()) tea.Msg {
	if !jobs.Resumable() {
		return nil
	}
	if s.failure = s.stepAside(ctx, stop); s.failure != nil {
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
	if err := jobs.AwaitForeground(ctx, s.in); err != nil {
		return err
	}
	if wasRaw {
		if err := s.makeRaw(); err != nil {
			return err
		}
	}
	return s.program.RestoreTerminal()
}
