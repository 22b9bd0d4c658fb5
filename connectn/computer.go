package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"
)

// ComputerMoveMsg brings back the move that a Player chose, or its failure.
type ComputerMoveMsg struct {
	col    int
	err    error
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

// Err returns why the Player to move failed, or nil. The game then stands still,
// until an undo.
func (m *Model) Err() error { return m.failure }

// think returns the search for the computer's move, if one is due and not yet
// under way.
func (m *Model) think() tea.Cmd {
	player := m.playerAt(m.moves.at)
	if player == nil || m.board.Over() || m.Thinking() || m.failure != nil {
		return nil
	}
	search, cancel := context.WithCancel(context.Background())
	m.cancelSearch = cancel
	position := m.board.Clone()
	return func() tea.Msg {
		col, err := player.Move(search, position)
		if search.Err() != nil {
			return nil
		}
		return ComputerMoveMsg{col: col, err: err, search: search}
	}
}

func (m *Model) answer(msg ComputerMoveMsg) {
	m.Stop()
	m.failure = msg.err
	if m.failure == nil {
		m.failure = m.moves.Play(msg.col)
	}
}
