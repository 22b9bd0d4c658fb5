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

// picker turns keys and the mouse into a choice of column, for every page that has
// a board.
type picker struct {
	col      int
	typed    string // the digits of col, on a wide board, where a digit cannot drop at once
	pointing bool   // the mouse, not a key, moved it last
}

// update moves the picker as msg says, and reports whether that chose the column.
func (p *picker) update(msg tea.Msg, shape board.Shape) (chosen bool) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		typed := p.typed
		p.typed, p.pointing = "", false
		if key.Matches(msg, screen.DigitKey) {
			return p.typeDigit(typed, msg.String(), shape.Cols) && !isWide(shape)
		}
		p.col, _ = screen.Jump(msg, p.col, shape.Cols)
		p.col = (p.col + shape.Cols + screen.Step(msg)) % shape.Cols
		return key.Matches(msg, connectn.Keys().Drop)
	case screen.PointerMsg:
		if col, onBoard := msg.Target.(draw.Column); msg.Scroll() != 0 {
			*p = picker{col: max(0, min(p.col+msg.Scroll(), shape.Cols-1))}
		} else if onBoard {
			*p = picker{col: int(col), pointing: true}
			return msg.Action == screen.Click
		}
	}
	return false
}

// typeDigit adds a digit to a column's number, or starts anew with it if that would be
// off the board. It reports whether the digits name a column.
func (p *picker) typeDigit(typed, digit string, cols int) bool {
	for _, digits := range []string{typed + digit, digit} {
		if n, _ := strconv.Atoi(digits); n >= 1 && n <= cols {
			p.col = n - 1
			if cols > 9 {
				p.typed = digits
			}
			return true
		}
	}
	return false
}
