package page

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// Scripts rely on the typed menu, so its words never change.
const (
	typedEntries = "dropline\n1  ConnectN     Connect Four on any board\n2  Linesweeper  Minesweeper on a line\n"
	prompt       = "Which game would you like to play? "
	refusal      = "That is not on the menu: enter 1 or 2, or q to quit.\n"

	// MenuFrame is the classic frame of the menu, and of every screen that is no game.
	MenuFrame = typedEntries + prompt
)

// longestChoice bounds what the menu keeps of an endless line.
const longestChoice = 20

// question is the menu of classic and headless play: a typed question.
type question struct {
	screen.Still
	env     *screen.Env
	modes   mode.Table
	typed   []rune
	refused bool
}

// Init prints the menu.
func (m *question) Init() tea.Cmd {
	m.env.Transcribe(MenuFrame)
	return nil
}

// Update takes the player's choice.
func (m *question) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case term.EndOfInputMsg:
		if len(m.typed) > 0 {
			if route := m.choose(); route != nil {
				return route, nil
			}
		}
		m.env.Transcribe("\n")
		return screen.Quit{}, nil
	case tea.KeyMsg:
		switch {
		case msg.Type == tea.KeyRunes && len(m.typed) < longestChoice:
			m.typed = append(m.typed, []rune(draw.Clean(string(msg.Runes)))...)
		case msg.Type == tea.KeyBackspace && len(m.typed) > 0:
			m.typed = m.typed[:len(m.typed)-1]
		case msg.Type == tea.KeyEnter && len(m.typed) > 0:
			return m.choose(), nil
		}
	}
	return nil, nil
}

func (m *question) choose() screen.Route {
	choice := string(m.typed)
	m.env.Transcribe(choice + "\n")
	switch strings.ToLower(choice) {
	case "1":
		return screen.Instead{Route: m.modes[0].Start()}
	case "2":
		return screen.Instead{Route: m.modes[1].Start()}
	case "q":
		return screen.Quit{}
	}
	m.typed, m.refused = nil, true
	m.env.Transcribe(refusal + prompt)
	return nil
}

// Draw shows the classic frame.
func (m *question) Draw(c draw.Canvas) { c.WriteEnd(string(m.AppendFrame(nil))) }

// AppendFrame appends the menu and what has been typed.
func (m *question) AppendFrame(dst []byte) []byte {
	dst = append(dst, typedEntries...)
	if m.refused {
		dst = append(dst, refusal...)
	}
	return append(append(dst, prompt...), string(m.typed)...)
}
