// Package connectn is Connect Four on any board, with any number in a row to
// win, as a Bubble Tea model: a cursor, drops, undo and computer players. The
// model's View is the classic frame. The rules are in package board.
package connectn

import (
	"context"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/key"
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

// KeyMap holds the keys of a game outside classic mode, with their help texts.
type KeyMap struct {
	Left, Right, Drop, Column, Undo, Redo key.Binding
}

// Keys returns the keys that a Model obeys outside classic mode.
func Keys() KeyMap { return fullKeys }

var classicKeys = KeyMap{
	Left:  key.NewBinding(key.WithKeys("a", "j")),
	Right: key.NewBinding(key.WithKeys("s", "k")),
	Drop:  key.NewBinding(key.WithKeys(" ", "enter")),
}

var fullKeys = KeyMap{
	Left:   key.NewBinding(key.WithKeys("a", "j", "left"), key.WithHelp("←", "left")),
	Right:  key.NewBinding(key.WithKeys("s", "k", "right"), key.WithHelp("→", "right")),
	Drop:   key.NewBinding(key.WithKeys(" ", "enter"), key.WithHelp("space", "drop")),
	Column: key.NewBinding(key.WithKeys("1", "2", "3", "4", "5", "6", "7", "8", "9"), key.WithHelp("1-9", "drop there")),
	Undo:   key.NewBinding(key.WithKeys("u"), key.WithHelp("u", "undo")),
	Redo:   key.NewBinding(key.WithKeys("r"), key.WithHelp("r", "redo")),
}

// action is what a key does to the game.
type action func(m *Model, key string)

// actions gives each key of a map its action. A pipe may hold millions of keys, and
// one look-up is quicker than trying each binding.
func (k KeyMap) actions() map[string]action {
	step := func(by int) action {
		return func(m *Model, _ string) { m.aim((m.cursor + m.board.Shape().Cols + by) % m.board.Shape().Cols) }
	}
	actions := map[string]action{}
	for binding, does := range map[*key.Binding]action{
		&k.Left:   step(-1),
		&k.Right:  step(1),
		&k.Drop:   func(m *Model, _ string) { m.drop(m.cursor) },
		&k.Column: func(m *Model, digit string) { m.drop(int(digit[0] - '1')) },
		&k.Undo:   func(m *Model, _ string) { m.undo() },
		&k.Redo:   func(m *Model, _ string) { m.redo() },
	} {
		for _, name := range binding.Keys() {
			actions[name] = does
		}
	}
	return actions
}

var classicActions, fullActions = classicKeys.actions(), fullKeys.actions()

func nameOf(msg tea.KeyMsg) string {
	if len(msg.Runes) == 1 && msg.Runes[0] < utf8.RuneSelf && !msg.Alt {
		return string([]byte{byte(msg.Runes[0])}) // Unlike String, this allocates nothing.
	}
	return msg.String()
}

func (m *Model) press(msg tea.KeyMsg) {
	actions, name := fullActions, nameOf(msg)
	if m.config.Classic {
		actions = classicActions
	}
	if does := actions[name]; does != nil {
		does(m, name)
	}
}

// View returns the classic frame: the play area, the board and the
// announcement, with no newline at the end.
func (m *Model) View() string { return string(m.AppendFrame(nil)) }

// AppendFrame appends the classic frame to dst, which spares a log an
// allocation for every key.
func (m *Model) AppendFrame(dst []byte) []byte {
	return append(m.appendBoard(dst), m.Announcement()...)
}

// Studying is the announcement of a board that is studied and not played. It is as long as any other.
const Studying = "Study          "

// AppendStudyFrame appends the classic frame of such a board.
func AppendStudyFrame(dst []byte, b *board.Board, cursor int) []byte {
	m := Model{board: b, cursor: cursor}
	return append(m.appendBoard(dst), Studying...)
}

func (m *Model) appendBoard(dst []byte) []byte {
	shape := m.board.Shape()
	playArea := len(dst)
	for range shape.Cols {
		dst = append(dst, ' ')
	}
	dst[playArea+m.cursor] = m.PlayPiece().String()[0]
	dst = append(dst, '\n')
	for row := shape.Rows - 1; row >= 0; row-- {
		for col := range shape.Cols {
			dst = append(dst, m.board.At(row, col).String()[0])
		}
		dst = append(dst, '\n')
	}
	return dst
}

// PlayPiece returns the piece above the board: that of the player to move or,
// at the end, of the player who moved last.
func (m *Model) PlayPiece() board.Piece {
	if m.board.Over() {
		return m.board.Turn().Opponent()
	}
	return m.board.Turn()
}

// Announcement returns the last line of the classic frame, which is always 15
// characters long.
func (m *Model) Announcement() string {
	switch {
	case m.board.Winner() == board.X:
		return "Player 1 won!  "
	case m.board.Winner() == board.O:
		return "Player 2 won!  "
	case m.board.Over():
		return "Tie Game       "
	default:
		return "               "
	}
}
