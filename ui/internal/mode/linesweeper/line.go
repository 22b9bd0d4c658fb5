package linesweeper

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// The most room that a page takes, however large the window, and the rows for its text.
const textWidth, tallestPage, textRows = 76, 28, 7

const (
	cluesMean = "A number counts the mines right beside it, one position left and right."
	stakes    = "A safe position earns a point. A mine ends the round with 0."
)

// stage is the layout that the pages share: a line, and words under it.
type stage struct {
	view  draw.LineView
	pager draw.Pager
}

// drawLine draws a scene at the top of c, as large as leaves textRows, and
// returns the room for the text.
func (s *stage) drawLine(c draw.Canvas, scene draw.LineScene, textRows int) draw.Canvas {
	layout := draw.FitLine(scene, c.Width(), c.Height()-textRows)
	scrolls := layout.Shown < scene.Length
	scene.Cursor = scene.Cursor || scrolls // It shows where on a long line the view is.
	height := min(layout.Height, c.Height()-2)
	s.view.Draw(c.Sub((c.Width()-layout.Width)/2, 0, layout.Width, height), layout, scene)
	if height+textRows <= c.Height() {
		height++ // A row of air.
	} else if scene.Label == nil && !scrolls && height == layout.Height {
		height-- // The row of labels is empty.
	}
	return textColumn(c.Below(height))
}

func textColumn(c draw.Canvas) draw.Canvas {
	return c.Centre(min(textWidth, c.Width()-2), c.Height())
}

// drawText centres the first of some wordings that fits, or else scrolls the last.
func (s *stage) drawText(c draw.Canvas, wordings ...string) {
	for i, text := range wordings {
		if lipgloss.Height(text) <= c.Height() || i == len(wordings)-1 {
			s.pager.Draw(c, draw.Plain.Gloss().Width(c.Width()).Align(lipgloss.Center).Render(text))
			return
		}
	}
}

// scroll takes a key that scrolls the text. Any other brings back its top.
func (s *stage) scroll(msg tea.Msg) {
	switch pressed, isKey := msg.(tea.KeyMsg); {
	case pressed.Type == tea.KeyUp, pressed.Type == tea.KeyDown:
		s.pager.Move(screen.ScrollBy(pressed))
	case isKey:
		s.pager = draw.Pager{}
	}
}

// maxDigits is one more than any position has, so a longer number stays wrong.
const maxDigits = 7

var (
	moveKey   = screen.Bind("←→", "move")
	revealKey = screen.Bind("space", "reveal", " ", "enter")
	flagKey   = screen.Bind("f", "flag", "f")
	zerosKey  = screen.Bind("z", "zeros", "z")
	bankKey   = screen.Bind("b", "bank", "b")
)

var lineKeys = []screen.Term{
	{Name: "←→ a s j k", Means: "move; home, end, pgup and pgdn jump"},
	{Name: "space, enter", Means: "reveal the position under the cursor, or one whose number you have typed"},
	{Name: "z", Means: "reveal every position beside a 0"},
	{Name: "f", Means: "flag a position, which keeps it from being revealed"},
	{Name: "mouse", Means: "click to reveal, right-click to flag"},
}

// cursor picks a position: by the arrows, by its number, or with the mouse.
type cursor struct {
	at       int
	typed    string // the digits of a position
	pointing bool   // the mouse put it there
}

// The moves that are no position to reveal, as both a round and a puzzle take them.
const (
	noMove = -1 - iota
	besideZeros
	flag // of the position under the cursor
	bank
	goOn
)

// pick follows a key or the mouse, and returns the move that it makes. A position may be
// off the line, if it was typed.
func (c *cursor) pick(msg tea.Msg, length int) (move int) {
	if pointer, isPointer := msg.(screen.PointerMsg); isPointer {
		return c.point(pointer, length)
	}
	pressed, isKey := msg.(tea.KeyMsg)
	typed := c.typed
	switch {
	case !isKey:
	case key.Matches(pressed, screen.DigitKey) && len(typed) < maxDigits:
		c.retype(typed+pressed.String(), length)
	case pressed.Type == tea.KeyBackspace && typed != "":
		c.retype(typed[:len(typed)-1], length)
	case key.Matches(pressed, revealKey):
		c.typed = ""
		if position, err := strconv.Atoi(typed); err == nil {
			return position
		}
		return c.at
	case keyMoves[pressed.String()] != 0:
		c.typed = ""
		return keyMoves[pressed.String()]
	case screen.Step(pressed) != 0:
		*c = cursor{at: 1 + (c.at-1+length+screen.Step(pressed))%length}
	default:
		if index, jumped := screen.Jump(pressed, c.at-1, length); jumped {
			*c = cursor{at: index + 1}
		}
	}
	return noMove
}

var keyMoves = map[string]int{"z": besideZeros, "f": flag, "b": bank, "g": goOn}

// message returns what a picked move is to the model, or nil if a round has no such move.
func (c *cursor) message(move int) tea.Msg {
	switch move {
	case noMove, goOn:
		return nil
	case besideZeros:
		return linesweeper.ZerosMsg{}
	case flag:
		return linesweeper.FlagMsg{Position: c.at}
	case bank:
		return linesweeper.BankMsg{}
	default:
		return linesweeper.RevealMsg{Position: move}
	}
}

func (c *cursor) retype(digits string, length int) {
	*c = cursor{at: c.at, typed: digits}
	if position, _ := strconv.Atoi(digits); position >= 1 && position <= length {
		c.at = position
	}
}

func (c *cursor) point(msg screen.PointerMsg, length int) (move int) {
	position, onLine := msg.Target.(draw.Position)
	strays := msg.Action == screen.Hover && c.typed != "" // That leaves a typed number alone.
	switch {
	case msg.Scroll() != 0:
		*c = cursor{at: max(1, min(c.at+msg.Scroll(), length))}
	case onLine && !strays:
		*c = cursor{at: int(position), pointing: true}
		if msg.Action == screen.Click {
			return c.at
		}
		if msg.Action == screen.RightClick {
			return flag
		}
	}
	return noMove
}

// prompt returns what has been typed, styled.
func (c *cursor) prompt() string {
	return draw.Strong.Render("Position "+c.typed) + draw.Faint.Render(" • enter reveals")
}

func (c *cursor) show(scene *draw.LineScene) {
	scene.Focus = c.at
	scene.Cursor = true
	scene.Still = c.pointing
}

// lastOf returns the last of some reveals, or else the first position.
func lastOf(reveals []int) int {
	if len(reveals) == 0 {
		return 1
	}
	return reveals[len(reveals)-1]
}

// labelRisks puts the chance of a mine under each hidden cell.
func labelRisks(scene *draw.LineScene, risks []float64) {
	at := scene.At
	scene.Label = func(position, width int) string {
		if risks == nil || at(position) != linesweeper.Hidden {
			return ""
		}
		switch risk := risks[position-1]; risk {
		case 0:
			return draw.Good.Render(draw.FirstToFit(width, "safe", "0%", "0"))
		case 1:
			return draw.Bad.Render(draw.FirstToFit(width, "mine", "*"))
		default:
			percent := coach.Percent(risk)
			return draw.FirstToFit(width, percent, strings.TrimSuffix(percent, "%"))
		}
	}
}
