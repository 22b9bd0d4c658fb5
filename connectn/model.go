// Package connectn is Connect Four on any board, with any number in a row to
// win, as a Bubble Tea model: a cursor, drops, undo and computer players. The
// model's View is the classic frame. The rules are in package board.
package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
)

// Config says how a game is played. The zero value is a game between two
// people.
type Config struct {
	// Seats holds who moves for player 1 and for player 2, or nil for a person.
	Seats [2]Player
	// Classic ignores every key but a, j, s, k, space and Enter.
	Classic bool
}

// AimMsg moves the play piece over a 0-based column.
type AimMsg struct{ Col int }

// DropMsg moves the play piece over a 0-based column and drops it.
type DropMsg struct{ Col int }

// Model is one game of ConnectN.
type Model struct {
	config Config
	moves  *Tree
	board  *board.Board // the tree's
	cursor int

	failure      error              // why the seat to move has no move
	cancelSearch context.CancelFunc // nil unless the computer is thinking
}

// New returns a game that goes on from start, which it takes over.
func New(start *board.Board, config Config) *Model {
	return &Model{config: config, moves: NewTree(start), board: start}
}

// Board returns the position. It is for reading: only Update may change it.
func (m *Model) Board() *board.Board { return m.board }

// Cursor returns the 0-based column that the play piece is over.
func (m *Model) Cursor() int { return m.cursor }

// Init starts the computer thinking, if the first move is its own.
func (m *Model) Init() tea.Cmd { return m.think() }

// Update handles a single key or one of this package's messages.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		m.press(msg)
	case AimMsg:
		m.aim(msg.Col)
	case DropMsg:
		m.drop(msg.Col)
	case ComputerMoveMsg:
		if !msg.Stale() {
			m.answer(msg)
		}
	}
	return m, m.think()
}

// aim reports whether the play piece could be moved over col.
func (m *Model) aim(col int) bool {
	if m.board.Over() || col < 0 || col >= m.board.Shape().Cols {
		return false
	}
	m.cursor = col
	return true
}

func (m *Model) drop(col int) {
	if m.aim(col) && m.playerAt(m.moves.at) == nil {
		_ = m.moves.Play(col) // A full column changes nothing.
	}
}

// playerAt returns who moves from a position, or nil for a person.
func (m *Model) playerAt(node *Node) Player { return m.config.Seats[node.played%2] }

// undo returns to the last turn that a person had, if there was one.
func (m *Model) undo() {
	node := m.moves.at
	for range m.config.Seats {
		node = node.parent
		if node == nil {
			return
		}
		if m.playerAt(node) == nil {
			m.Stop()
			m.failure = nil
			m.moves.GoTo(node)
			return
		}
	}
}

// redo replays undone moves up to a person's next turn.
func (m *Model) redo() {
	for m.moves.at.undone != nil {
		m.moves.GoTo(m.moves.at.undone)
		if m.playerAt(m.moves.at) == nil {
			return
		}
	}
}
