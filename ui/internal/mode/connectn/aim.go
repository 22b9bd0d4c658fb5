package connectn

import (
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// isWide reports whether a column's number can have two digits.
func isWide(shape board.Shape) bool { return shape.Cols > 9 }

// aim turns keys and the mouse into a choice of column, for every page that has a board.
type aim struct {
	typed    string // the digits of a column, on a wide board, where a digit cannot drop at once
	pointing bool   // the mouse, not a key, moved it last
}

// move returns where msg takes a cursor from col, and whether it chose that column.
func (a *aim) move(msg tea.Msg, shape board.Shape, col int) (to int, chosen bool) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		typed := a.typed
		*a = aim{}
		if key.Matches(msg, screen.DigitKey) {
			return a.typeDigit(typed, msg.String(), shape, col)
		}
		col, _ = screen.Jump(msg, col, shape.Cols)
		return (col + shape.Cols + screen.Step(msg)) % shape.Cols, key.Matches(msg, connectn.Keys().Drop)
	case screen.PointerMsg:
		if msg.Scroll() != 0 {
			*a = aim{}
			return max(0, min(col+msg.Scroll(), shape.Cols-1)), false
		}
		if pointed, onBoard := msg.Target.(draw.Column); onBoard {
			*a = aim{pointing: true}
			return int(pointed), msg.Action == screen.Click
		}
	}
	return col, false
}

// typeDigit adds a digit to a column's number, or starts anew with it if that would be
// off the board.
func (a *aim) typeDigit(typed, digit string, shape board.Shape, col int) (to int, chosen bool) {
	for _, digits := range []string{typed + digit, digit} {
		if n, _ := strconv.Atoi(digits); n >= 1 && n <= shape.Cols {
			if isWide(shape) {
				a.typed = digits
			}
			return n - 1, !isWide(shape)
		}
	}
	return col, false
}

// picker is an aim with a cursor of its own, for a board that has no model.
type picker struct {
	aim
	col int
}

// update moves the picker as msg says, and reports whether that chose the column.
func (p *picker) update(msg tea.Msg, shape board.Shape) (chosen bool) {
	p.col, chosen = p.move(msg, shape, p.col)
	return chosen
}
