// Package screen is the contract between the root model and the screens that it
// switches between.
package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw/canvas"
)

// Screen is a menu, a game or any other page.
type Screen interface {
	// Init returns the work that starts when the screen opens.
	Init() tea.Cmd
	// Update handles one message, in which a key is always a single key. It
	// returns where to go, or nil to stay. The route is not a command, because
	// commands finish late and keys typed ahead would reach the wrong screen.
	Update(tea.Msg) (Route, tea.Cmd)
	// Draw paints the screen. It changes nothing but scroll positions.
	Draw(canvas.Canvas)
	// AppendFrame appends the classic frame that stands for the screen in a log.
	AppendFrame(dst []byte) []byte
	// Close stops the screen's work, and returns what should stay on the
	// terminal if the program ends before another game does.
	Close() (parting string)
}

// EndOfInputMsg tells a headless screen that no key will follow.
type EndOfInputMsg struct{}

// PointerMsg is the mouse at work. Target is the value that the last Draw gave
// to the place under it, or nil.
type PointerMsg struct {
	Action Action
	Target any
}

// Action is what the mouse did.
type Action int

// What the mouse can do. A click is the press: the release is ignored.
const (
	Hover Action = iota
	Click
	RightClick
	WheelUp
	WheelDown
)

// Scroll returns -1 for a message that scrolls back, 1 for one that scrolls on,
// and otherwise 0.
func (msg PointerMsg) Scroll() int {
	switch msg.Action {
	case WheelUp:
		return -1
	case WheelDown:
		return 1
	default:
		return 0
	}
}
