package connectn_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/engine"
)

func newGame(t *testing.T, shape board.Shape, config connectn.Config) *connectn.Model {
	t.Helper()
	start, err := board.New(shape)
	if err != nil {
		t.Fatal(err)
	}
	return connectn.New(start, config)
}

// press types keys, and returns the search that the last one started.
func press(m *connectn.Model, keys string) (search tea.Cmd) {
	for _, r := range keys {
		_, search = m.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return search
}

func TestFrames(t *testing.T) {
	blank := strings.Repeat(" ", 15)
	for _, test := range []struct {
		name, keys string
		classic    bool
		want       []string
	}{
		{"opening", "", false, []string{"X  ", "***", "***", blank}},
		{"wrap left", "a", false, []string{"  X", "***", "***", blank}},
		{"wrap right", "sks", false, []string{"X  ", "***", "***", blank}},
		{"the piece stays after a drop", "s ", false, []string{" O ", "***", "*X*", blank}},
		{"a full column keeps the turn", "   ", false, []string{"X  ", "O**", "X**", blank}},
		{"a digit drops", "39", false, []string{"  O", "***", "**X", blank}},
		{"a win shows the winner's piece", "11223", false, []string{"  X", "OO*", "XXX", "Player 1 won!  "}},
		{"keys do nothing after the end", "11223a3", false, []string{"  X", "OO*", "XXX", "Player 1 won!  "}},
		{"a tie", "123123", false, []string{"  O", "OXO", "XOX", "Tie Game       "}},
		{"undo leaves the cursor", "13u", false, []string{"  O", "***", "X**", blank}},
		{"undo reopens a won game", "11223u", false, []string{"  X", "OO*", "XX*", blank}},
		{"redo", "13uuurrr", false, []string{"  X", "***", "X*O", blank}},
		{"a new move ends redo", "13u2r", false, []string{" X ", "***", "XO*", blank}},
		{"classic ignores the rest", " 3uAS", true, []string{"O  ", "***", "X**", blank}},
	} {
		m := newGame(t, board.Shape{Rows: 2, Cols: 3, N: 3}, connectn.Config{Classic: test.classic})
		press(m, test.keys)
		if m.View() != strings.Join(test.want, "\n") {
			t.Errorf("%s: after %q the frame is\n%s\nwant\n%s", test.name, test.keys, m.View(), strings.Join(test.want, "\n"))
		}
	}
}

var easy = connectn.Computer{Engine: engine.New(), Level: engine.Easy}

var againstEasy = connectn.Config{Seats: [2]connectn.Player{1: easy}}

func TestUndoAndRedoGoBetweenThePlayersOwnTurns(t *testing.T) {
	m := newGame(t, board.Standard(), againstEasy)
	m.Update(press(m, "4")())
	m.Update(press(m, "4")())
	whole := m.Board().Notation()
	if search := press(m, "u"); search != nil || m.Board().Notation() != whole[:2] {
		t.Errorf("undo from %s gives %s", whole, m.Board().Notation())
	}
	if search := press(m, "r"); search != nil || m.Board().Notation() != whole {
		t.Errorf("redo gives %s, want %s", m.Board().Notation(), whole)
	}
}

func TestTheComputersFirstMoveCannotBeUndone(t *testing.T) {
	m := newGame(t, board.Standard(), connectn.Config{Seats: [2]connectn.Player{easy}})
	m.Update(m.Init()())
	press(m, "u")
	if m.Board().Played() != 1 || m.Thinking() {
		t.Errorf("after undo the moves are %q", m.Board().Notation())
	}
}

func TestThePlayerCannotMoveForTheComputer(t *testing.T) {
	m := newGame(t, board.Standard(), againstEasy)
	press(m, "45 ")
	if m.Board().Notation() != "4" || m.Cursor() != 4 {
		t.Errorf("the moves are %q and the cursor is at %d", m.Board().Notation(), m.Cursor())
	}
}

func TestAStaleAnswerIsNeverPlayed(t *testing.T) {
	m := newGame(t, board.Standard(), againstEasy)
	stale := press(m, "4")()
	fresh := press(m, "u1")
	m.Update(stale)
	if m.Board().Notation() != "1" || !m.Thinking() {
		t.Fatalf("a stale answer made the moves %q", m.Board().Notation())
	}
	answer := fresh()
	m.Update(answer)
	m.Update(answer)
	if m.Board().Played() != 2 {
		t.Errorf("an answer sent twice made the moves %q", m.Board().Notation())
	}
}

func TestAnEndMsgEndsOnlyAGameThatGoesOn(t *testing.T) {
	resigned := board.Loss(board.X, board.Resigned)
	m := newGame(t, board.Standard(), againstEasy)
	reply := press(m, "4")()
	for _, msg := range []tea.Msg{connectn.EndMsg(resigned), reply, connectn.EndMsg(board.Loss(board.O, board.TimedOut))} {
		m.Update(msg)
	}
	if press(m, "u1"); m.Ending() != resigned || m.Board().Notation() != "4" || m.Thinking() {
		t.Errorf("after resigning, the game is %q and its ending %+v", m.Board().Notation(), m.Ending())
	}

	for moves, want := range map[string]board.Ending{"11223": {Cause: board.Connected, Winner: board.X}, "123123": {Cause: board.Filled}} {
		m := newGame(t, board.Shape{Rows: 2, Cols: 3, N: 3}, connectn.Config{})
		press(m, moves)
		if m.Update(connectn.EndMsg(resigned)); m.Ending() != want {
			t.Errorf("%s ends as %+v, want %+v", moves, m.Ending(), want)
		}
	}
}
