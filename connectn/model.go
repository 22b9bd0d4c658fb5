// Package connectn is Connect Four on any board, with any number in a row to
// win, as a Bubble Tea model: a cursor, drops, undo and computer players. The
// model's View is the classic frame. The rules are in package board.
package connectn

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/engine"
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

// EndMsg ends a game that its board has not ended, as by resignation. No message changes
// the game after that.
type EndMsg board.Ending

// Model is one game of ConnectN.
type Model struct {
	config Config
	board  *board.Board
	undone []int // the columns to redo, the next one last
	cursor int

	declared     board.Ending       // by an EndMsg
	failure      error              // why the seat to move has no move
	cancelSearch context.CancelFunc // nil unless the computer is thinking
}

// New returns a game that goes on from start, which it takes over.
func New(start *board.Board, config Config) *Model {
	return &Model{config: config, board: start}
}

// Board returns the position. It is for reading: only Update may change it.
func (m *Model) Board() *board.Board { return m.board }

// Cursor returns the 0-based column that the play piece is over.
func (m *Model) Cursor() int { return m.cursor }

// Ending returns how the game has ended, if it has. A Player that fails forfeits.
func (m *Model) Ending() board.Ending {
	switch {
	case m.declared.Over():
		return m.declared
	case m.failure != nil:
		return board.Loss(m.board.Turn(), board.Forfeited)
	default:
		return m.board.Ending()
	}
}

// Init starts the computer thinking, if the first move is its own.
func (m *Model) Init() tea.Cmd { return m.think() }

// Update handles a single key or one of this package's messages.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if m.declared.Over() {
		return m, nil
	}
	switch msg := msg.(type) {
	case tea.KeyMsg:
		m.press(msg)
	case AimMsg:
		m.aim(msg.Col)
	case DropMsg:
		m.drop(msg.Col)
	case EndMsg:
		if !m.Ending().Over() {
			m.Stop()
			m.declared = board.Ending(msg)
		}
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
	if m.aim(col) && m.playerAfter(m.board.Played()) == nil {
		_ = m.play(col) // A full column changes nothing.
	}
}

// play makes a move that is chosen afresh, which leaves nothing to redo.
func (m *Model) play(col int) error {
	err := m.board.Drop(col)
	if err == nil {
		m.undone = nil
	}
	return err
}

// playerAfter returns who is to move after so many moves, or nil for a person.
func (m *Model) playerAfter(played int) Player { return m.config.Seats[played%2] }

// undo returns to the last turn that a person had, if there was one.
func (m *Model) undo() {
	turn := m.board.Played() - 1
	if turn > 0 && m.playerAfter(turn) != nil {
		turn--
	}
	if turn < 0 || m.playerAfter(turn) != nil {
		return
	}
	m.Stop()
	m.failure = nil
	for m.board.Played() > turn {
		m.undone = append(m.undone, m.board.Move(m.board.Played()-1))
		m.board.Undo()
	}
}

// redo replays undone moves up to a person's next turn.
func (m *Model) redo() {
	for last, col := range slices.Backward(m.undone) {
		_ = m.board.Drop(col) // It was legal here before.
		m.undone = m.undone[:last]
		if m.playerAfter(m.board.Played()) == nil {
			return
		}
	}
}

// KeyMap holds the keys of a game that are no move of the cursor, with their help texts.
type KeyMap struct{ Drop, Undo, Redo key.Binding }

// Keys returns the keys that a Model obeys outside classic mode.
func Keys() KeyMap {
	return KeyMap{
		Drop: key.NewBinding(key.WithKeys(" ", "enter"), key.WithHelp("space", "drop")),
		Undo: key.NewBinding(key.WithKeys("u"), key.WithHelp("u", "undo")),
		Redo: key.NewBinding(key.WithKeys("r"), key.WithHelp("r", "redo")),
	}
}

// press spells no key out, as a pipe may hold millions of them.
func (m *Model) press(msg tea.KeyMsg) {
	var letter rune
	if len(msg.Runes) == 1 {
		letter = msg.Runes[0]
	}
	switch cols, full := m.board.Shape().Cols, !m.config.Classic; {
	case msg.Alt:
	case letter == 'a', letter == 'j', full && msg.Type == tea.KeyLeft:
		m.aim((m.cursor + cols - 1) % cols)
	case letter == 's', letter == 'k', full && msg.Type == tea.KeyRight:
		m.aim((m.cursor + 1) % cols)
	case letter == ' ', msg.Type == tea.KeySpace, msg.Type == tea.KeyEnter:
		m.drop(m.cursor)
	case full && letter >= '1' && letter <= '9':
		m.drop(int(letter - '1'))
	case full && letter == 'u':
		m.undo()
	case full && letter == 'r':
		m.redo()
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
	player := m.playerAfter(m.board.Played())
	if player == nil || m.Thinking() || m.Ending().Over() {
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
		m.failure = m.play(msg.col)
	}
}
