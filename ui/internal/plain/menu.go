// Package plain has the screens of classic and headless play, which show the
// classic frame and nothing more.
package plain

import (
	"io"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

// longestChoice bounds what the menu keeps of an endless line.
const longestChoice = 20

// Menu is the menu as a typed question.
type Menu struct {
	sitting *sitting.Sitting
	typed   []rune
	refused bool
}

// NewMenu returns the menu.
func NewMenu(s *sitting.Sitting) *Menu { return &Menu{sitting: s} }

// Init prints the menu.
func (m *Menu) Init() tea.Cmd {
	transcribe(m.sitting, replay.MenuEntries+replay.MenuPrompt)
	return nil
}

// Update takes the player's choice.
func (m *Menu) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case screen.EndOfInputMsg:
		if len(m.typed) > 0 {
			if route := m.choose(); route != nil {
				return route, nil
			}
		}
		transcribe(m.sitting, "\n")
		return screen.Quit{}, nil
	case tea.KeyMsg:
		switch {
		case msg.Type == tea.KeyRunes && len(m.typed) < longestChoice:
			m.typed = append(m.typed, []rune(canvas.Clean(string(msg.Runes)))...)
		case msg.Type == tea.KeyBackspace && len(m.typed) > 0:
			m.typed = m.typed[:len(m.typed)-1]
		case msg.Type == tea.KeyEnter && len(m.typed) > 0:
			return m.choose(), nil
		}
	}
	return nil, nil
}

const refusal = "That is not on the menu: enter 1 or 2, or q to quit.\n"

func (m *Menu) choose() screen.Route {
	choice := string(m.typed)
	transcribe(m.sitting, choice+"\n")
	switch strings.ToLower(choice) {
	case "1":
		return screen.Play{Game: m.sitting.NewConnectN(board.Standard())}
	case "2":
		return screen.Play{Game: m.sitting.NewLinesweeper(0, 0)}
	case "q":
		return screen.Quit{}
	}
	m.typed, m.refused = nil, true
	transcribe(m.sitting, refusal+replay.MenuPrompt)
	return nil
}

// Draw shows the classic frame.
func (m *Menu) Draw(c canvas.Canvas) { drawTail(c, string(m.AppendFrame(nil))) }

// AppendFrame appends the menu and what has been typed.
func (m *Menu) AppendFrame(dst []byte) []byte {
	dst = append(dst, replay.MenuEntries...)
	if m.refused {
		dst = append(dst, refusal...)
	}
	return append(append(dst, replay.MenuPrompt...), string(m.typed)...)
}

// Close leaves nothing behind.
func (m *Menu) Close() string { return "" }

func transcribe(s *sitting.Sitting, text string) {
	if s.Transcript != nil {
		_, _ = io.WriteString(s.Transcript, text) // The error comes back from the next flush.
	}
}
