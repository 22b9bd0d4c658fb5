package term_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/term"
)

// script answers each message with the command under its name.
type script struct {
	commands map[string]tea.Cmd
	heard    []string
	done     bool
}

func (s *script) Init() tea.Cmd { return s.commands["init"] }
func (s *script) View() string  { return "" }
func (s *script) Done() bool    { return s.done }

func (s *script) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	name, _ := msg.(string)
	if key, pressed := msg.(tea.KeyMsg); pressed {
		name = key.String()
	}
	_, s.done = msg.(term.EndOfInputMsg)
	s.heard = append(s.heard, name)
	return s, s.commands[name]
}

func say(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

func TestHeadlessRunsEveryCommandInOrderBeforeTheNextKey(t *testing.T) {
	model := &script{commands: map[string]tea.Cmd{
		"init": tea.Batch(say("a"), say("b")),
		"1":    tea.Batch(say("c"), tea.Batch(say("d"), say(nil), say(tea.BatchMsg{nil, say("e")})), say("f")),
		"c":    tea.Batch(say("g"), say("h")),
	}}
	pipe := term.Pipe{In: strings.NewReader("12"), Flush: func() error { return nil }}
	err := term.RunHeadless(t.Context(), model, pipe, false)
	if got, want := strings.Join(model.heard, " "), "a b 1 c d e f g h 2 "; err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}
