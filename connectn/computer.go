package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"
)

// ComputerMoveMsg brings back the move that a search chose.
type ComputerMoveMsg struct {
	col    int
	search context.Context
}

// Stale reports whether the search was called off, by an undo or by Stop.
// Update ignores a stale move.
func (msg ComputerMoveMsg) Stale() bool { return msg.search == nil || msg.search.Err() != nil }

// Thinking reports whether the game is waiting for the computer's move.
func (m *Model) Thinking() bool { return m.cancelSearch != nil }

// Stop calls off the computer's search. Call it when leaving a game.
func (m *Model) Stop() {
	if m.cancelSearch != nil {
		m.cancelSearch()
		m.cancelSearch = nil
	}
}

// think returns the search for the computer's move, if one is due and not yet
// under way.
func (m *Model) think() tea.Cmd {
	level := m.levelAt(m.board.Played())
	if level == Human || m.board.Over() || m.Thinking() {
		return nil
	}
	search, cancel := context.WithCancel(context.Background())
	m.cancelSearch = cancel
	position, config := m.board.Clone(), m.config
	return func() tea.Msg {
		col, err := config.Engine.Move(search, position, level, config.Seed)
		if err != nil { // The game is not over, so the search was called off.
			return nil
		}
		return ComputerMoveMsg{col: col, search: search}
	}
}
