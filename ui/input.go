package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// pressAll presses each key that one message holds. boxed is that message as it
// came, since boxing it again would allocate for every key of a pipe.
func (m *Model) pressAll(msg tea.KeyMsg, boxed tea.Msg) tea.Cmd {
	if term.SingleKey(msg) {
		return m.press(msg.Type, boxed)
	}
	var cmds []tea.Cmd
	for _, key := range term.SplitKeys(msg) {
		cmds = append(cmds, m.press(key.Type, key))
	}
	return tea.Batch(cmds...)
}

func (m *Model) press(kind tea.KeyType, key tea.Msg) tea.Cmd {
	switch {
	case m.done:
	case kind == tea.KeyCtrlC && !m.env.Headless: // In a pipe it is a character like any other.
		m.end(nil)
	case kind == tea.KeyCtrlZ && m.env.Full():
		m.emit()
		return tea.Suspend
	case m.waiting():
		m.typedAhead = append(m.typedAhead, key)
	default:
		return m.play(key)
	}
	return nil
}

func (m *Model) waiting() bool {
	return m.loading || m.top().waiter != nil && m.top().waiter.Waiting()
}

// catchUp plays the keys that came while the screen was waiting.
func (m *Model) catchUp() tea.Cmd {
	var cmds []tea.Cmd
	for len(m.typedAhead) > 0 && !m.done && !m.waiting() {
		cmds = append(cmds, m.play(m.typedAhead[0]))
		m.typedAhead = m.typedAhead[1:]
	}
	return tea.Batch(cmds...)
}

var buttonActions = map[tea.MouseButton]screen.Action{
	tea.MouseButtonLeft:       screen.Click,
	tea.MouseButtonRight:      screen.RightClick,
	tea.MouseButtonWheelUp:    screen.WheelUp,
	tea.MouseButtonWheelLeft:  screen.WheelUp,
	tea.MouseButtonWheelDown:  screen.WheelDown,
	tea.MouseButtonWheelRight: screen.WheelDown,
}

func (m *Model) point(mouse tea.MouseMsg, repeated bool) tea.Cmd {
	pointer := screen.PointerMsg{Target: m.window.TargetAt(mouse.X, mouse.Y)}
	action, known := buttonActions[mouse.Button]
	switch {
	case m.loading:
		return nil
	case mouse.Action == tea.MouseActionMotion:
		return m.deliver(pointer)
	case mouse.Action != tea.MouseActionPress || !known:
		return nil
	}
	pointer.Action = action
	if repeated {
		pointer.Action = screen.ClickAgain
	}
	if pointer.Scroll() != 0 || repeated {
		return m.deliver(pointer)
	}
	return m.play(pointer)
}
