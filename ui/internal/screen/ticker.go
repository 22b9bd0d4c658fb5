package screen

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Ticker is a timer that fires once for each Next, so none runs while nothing
// moves. The zero Ticker is stopped.
type Ticker struct {
	awaited *tickMsg
}

// tickMsg is told apart by its address, which needs it to have a size.
type tickMsg struct{ _ byte }

// Next returns the command that ticks after a delay, in place of any earlier one.
func (t *Ticker) Next(delay time.Duration) tea.Cmd {
	tick := new(tickMsg)
	t.awaited = tick
	return tea.Tick(delay, func(time.Time) tea.Msg { return tick })
}

// Fired reports whether msg is the awaited tick.
func (t *Ticker) Fired(msg tea.Msg) bool {
	tick, ok := msg.(*tickMsg)
	if !ok || tick != t.awaited {
		return false
	}
	t.Stop()
	return true
}

// Running reports whether a tick is awaited.
func (t *Ticker) Running() bool { return t.awaited != nil }

// Stop disowns the awaited tick.
func (t *Ticker) Stop() { t.awaited = nil }
