// Package screen is the contract between the root model and its screens, and what
// they all use: routes, background jobs, common keys, and the header and footer
// around a page.
package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw/canvas"
)

// Screen is a menu, a game or any other page. None of its methods may wait, read
// or write: that is for commands, and for the keeper.
type Screen interface {
	// Init returns the work that starts when the screen opens.
	Init() tea.Cmd
	// Update handles one message, in which a key is a single key or a paste. It
	// returns where to go, or nil to stay. The route is not a command, because
	// commands finish late and keys typed ahead would reach the wrong screen.
	Update(tea.Msg) (Route, tea.Cmd)
	// Draw lays the screen out, at the end of each Update. It changes nothing but
	// what is scrolled into view.
	Draw(canvas.Canvas)
	// Close stops the screen's work, and returns what should stay on the
	// terminal if the program ends before another game does.
	Close() (parting string)
}

// Framed is a screen that has a classic frame for the log. Any other is logged as
// the screen beneath it.
type Framed interface {
	AppendFrame(dst []byte) []byte
}

// Waiter is a screen that cannot always take a key at once. Keys are held for it.
type Waiter interface {
	Waiting() bool
}

// MoveMsg is a move that was worked out in the background. Like a key, it gets a
// frame in the log, unless it is stale.
type MoveMsg interface {
	Stale() bool
}

// Still is embedded by a screen that does no background work.
type Still struct{}

// Init has nothing to start.
func (Still) Init() tea.Cmd { return nil }

// Close leaves nothing behind.
func (Still) Close() string { return "" }

// EndOfInputMsg tells a headless screen that no key will follow.
type EndOfInputMsg struct{}

// UncoveredMsg tells a screen that it is on top again.
type UncoveredMsg struct{}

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
	ClickAgain // the second half of a double click, which makes no move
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
