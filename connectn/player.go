package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// A Player chooses the moves of a seat that no person holds: a level of the
// engine, or an outside program.
type Player interface {
	// Move returns a 0-based column for the side to move on b, which it may
	// change. It gives up with the context's error once that ends.
	Move(ctx context.Context, b *board.Board) (col int, err error)
}

// Computer is the engine at one level, as a Player.
type Computer struct {
	Engine *engine.Engine
	Level  engine.Level
	// Rating is how well engine.Adaptive plays. If 0, it is the starting rating.
	Rating engine.Rating
	// Seed fixes its choices.
	Seed uint64
}

// Move plays at the rating, for the adaptive level, and otherwise at the level.
func (c Computer) Move(ctx context.Context, b *board.Board) (col int, err error) {
	if c.Level == engine.Adaptive && c.Rating != 0 {
		return c.Engine.MoveAt(ctx, b, c.Rating, c.Seed)
	}
	return c.Engine.Move(ctx, b, c.Level, c.Seed)
}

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
