//go:build unix

package term_test

import (
	"bufio"
	"context"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/creack/pty"

	"dropline/ui/internal/term"
)

// selector starts without the mouse, switches it at the key m, and copies at a
// double click.
type selector struct {
	script
	mouse bool
}

func (s *selector) View() string     { return "ready" }
func (s *selector) WantsMouse() bool { return s.mouse }

func (s *selector) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, pressed := msg.(tea.KeyMsg); pressed && key.String() == "m" {
		s.mouse = !s.mouse
		return s, term.SetMouse
	}
	if _, double := msg.(term.DoubleClickMsg); double {
		return s, term.Copy("4453")
	}
	_, cmd := s.script.Update(msg)
	return s, cmd
}

func TestAModelSwitchesTheMouseHearsADoubleClickAndCopies(t *testing.T) {
	t.Setenv("TMUX", "")
	t.Setenv("SSH_CONNECTION", "set") // The real clipboard is left alone.
	user, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer user.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	model := &selector{script: script{commands: map[string]tea.Cmd{"q": tea.Quit}}}
	ended := make(chan error, 1)
	go func() {
		defer terminal.Close()
		ended <- term.RunFull(ctx, model, terminal, terminal)
	}()

	const mouseOn, mouseOff, click = "\x1b[?1003h", "\x1b[?1003l", "\x1b[<0;5;5M\x1b[<0;5;5m"
	output := bufio.NewReader(user)
	for _, step := range []struct{ key, want string }{
		{"", "ready"}, {"m", mouseOn}, {click + click, "]52;c;NDQ1Mw==\a"}, {"m", mouseOff}, {"q", "\x1b[?1049l"},
	} {
		_, _ = user.WriteString(step.key)
		var got strings.Builder
		for !strings.HasSuffix(got.String(), step.want) {
			b, err := output.ReadByte()
			got.WriteByte(b)
			if err != nil || step.want != mouseOn && strings.HasSuffix(got.String(), mouseOn) {
				t.Fatalf("after %q, got %q, want %q", step.key, got.String(), step.want)
			}
		}
	}
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
