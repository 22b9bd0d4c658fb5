// Package connectn is Connect Four on any board, with any number in a row to
// win, as a Bubble Tea model: a cursor, drops, undo and computer players. The
// model's View is the classic frame. The rules are in package board.
package connectn

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// Human is the level of a player whose moves come from the keys.
const Human engine.Level = 0

// Config says how a game is played. The zero value is a game between two
// people.
type Config struct {
	// Players holds the level of player 1 and of player 2.
	Players [2]engine.Level
	// Seed fixes the computer's choices.
	Seed uint64
	// Engine lets games share their search tables. It may be nil.
	Engine *engine.Engine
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
	board  *board.Board
	cursor int
	undone []int // the moves that redo replays, last first

	cancelSearch context.CancelFunc // nil unless the computer is thinking
}

// New returns a game that goes on from start, which it takes over.
func New(start *board.Board, config Config) *Model {
	if config.Engine == nil {
		config.Engine = engine.New()
	}
	return &Model{config: config, board: start}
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
			m.Stop()
			m.play(msg.col)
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
	if m.aim(col) && m.levelAt(m.board.Played()) == Human {
		m.play(col)
	}
}

func (m *Model) play(col int) {
	if m.board.Drop(col) == nil {
		m.undone = m.undone[:0]
	}
}

// levelAt returns who makes the i-th move, counting from 0.
func (m *Model) levelAt(i int) engine.Level { return m.config.Players[i%2] }

// undo returns to the last turn that a person had, if there was one.
func (m *Model) undo() {
	for turn := m.board.Played() - 1; turn >= max(0, m.board.Played()-2); turn-- {
		if m.levelAt(turn) != Human {
			continue
		}
		m.Stop()
		for m.board.Played() > turn {
			col, _ := m.board.Undo()
			m.undone = append(m.undone, col)
		}
		return
	}
}

// redo replays undone moves up to a person's next turn.
func (m *Model) redo() {
	for len(m.undone) > 0 {
		last := len(m.undone) - 1
		_ = m.board.Drop(m.undone[last]) // It was legal here before.
		m.undone = m.undone[:last]
		if m.levelAt(m.board.Played()) == Human {
			return
		}
	}
}
