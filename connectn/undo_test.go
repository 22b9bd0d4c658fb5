package connectn_test

import (
	"context"
	"errors"
	"testing"

	"dropline/connectn"
	"dropline/connectn/board"
)

func TestAMoveChosenAgainLeavesNothingToRedo(t *testing.T) {
	m := newGame(t, board.Standard(), connectn.Config{})
	press(m, "134uu3r")
	if m.Board().Notation() != "13" {
		t.Errorf("the moves are %q, want 13", m.Board().Notation())
	}
}

type playerFunc func() (int, error)

func (f playerFunc) Move(context.Context, *board.Board) (int, error) { return f() }

func TestAPlayerThatFailsStopsTheGameUntilAnUndo(t *testing.T) {
	for want, player := range map[string]playerFunc{
		"it crashed":                        func() (int, error) { return 0, errors.New("it crashed") },
		"there is no column 8, only 1 to 7": func() (int, error) { return 7, nil },
	} {
		m := newGame(t, board.Standard(), connectn.Config{Seats: [2]connectn.Player{1: player}})
		_, again := m.Update(press(m, "4")())
		press(m, "5")
		if m.Err() == nil || m.Err().Error() != want || again != nil || m.Board().Notation() != "4" {
			t.Errorf("the error is %v and the moves are %q; want %q", m.Err(), m.Board().Notation(), want)
		}
		press(m, "u3")
		if m.Err() != nil || !m.Thinking() {
			t.Errorf("after an undo the error is %v", m.Err())
		}
	}
}
