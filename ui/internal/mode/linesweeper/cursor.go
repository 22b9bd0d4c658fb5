package linesweeper

import (
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// maxDigits is one more than any position has, so a longer number stays wrong.
const maxDigits = 7

const flaggedNote = "That position is flagged. Press f to take the flag off."

var (
	moveKey   = screen.Bind("←→", "move")
	revealKey = screen.Bind("space", "reveal", " ", "enter")
	flagKey   = screen.Bind("f", "flag", "f")
)

// cursor picks a position: by the arrows, by its number, or with the mouse.
type cursor struct {
	at       int
	typed    string // the digits of a position
	pointing bool   // the mouse put it there
}

// take returns the position that is picked, which may be off the line if typed.
func (c *cursor) take() int {
	position, err := strconv.Atoi(c.typed)
	c.typed = ""
	if err != nil {
		return c.at
	}
	return position
}

// press takes a digit, Backspace or a key that moves.
func (c *cursor) press(msg tea.KeyMsg, length int) {
	switch {
	case key.Matches(msg, screen.DigitKey) && len(c.typed) < maxDigits:
		c.retype(c.typed+msg.String(), length)
	case msg.Type == tea.KeyBackspace && c.typed != "":
		c.retype(c.typed[:len(c.typed)-1], length)
	default:
		c.move(msg, length)
	}
}

func (c *cursor) retype(digits string, length int) {
	c.typed, c.pointing = digits, false
	if position, _ := strconv.Atoi(digits); position >= 1 && position <= length {
		c.at = position
	}
}

func (c *cursor) move(msg tea.KeyMsg, length int) {
	index, moved := screen.Jump(msg, c.at-1, length)
	if step := screen.Step(msg); step != 0 {
		index, moved = (index+length+step)%length, true
	}
	if moved {
		*c = cursor{at: index + 1}
	}
}

// point follows the mouse and its wheel. It returns the key that a click on the
// line stands for, if it was one.
func (c *cursor) point(msg screen.PointerMsg, length int) (pressed tea.KeyMsg, clicked bool) {
	position, onLine := msg.Target.(draw.Position)
	switch {
	case msg.Scroll() != 0:
		*c = cursor{at: max(1, min(c.at+msg.Scroll(), length))}
	case onLine && msg.Action == screen.Hover && c.typed != "": // A stray mouse leaves a typed number alone.
	case onLine:
		*c = cursor{at: int(position), pointing: true}
		if msg.Action == screen.RightClick {
			return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(flagKey.Keys()[0])}, true
		}
		return tea.KeyMsg{Type: tea.KeySpace}, msg.Action == screen.Click
	}
	return pressed, false
}

func (c *cursor) show(scene *draw.LineScene) {
	scene.Focus, scene.Cursor, scene.Still = c.at, true, c.pointing
}
