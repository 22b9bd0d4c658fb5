package keys

import (
	"image"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// doubleClickGap is the longest pause between the presses of a double click.
const doubleClickGap = 400 * time.Millisecond

// DoubleClickMsg takes the place of the second press of a double click, and of
// any that follow as quickly. The first press came as a tea.MouseMsg.
type DoubleClickMsg tea.MouseMsg

// Clicks tells a double click from two clicks. The zero value is ready for use.
type Clicks struct {
	button tea.MouseButton
	place  image.Point
	at     time.Time
}

// Hear returns msg, as a DoubleClickMsg if it is one.
func (c *Clicks) Hear(msg tea.MouseMsg, now time.Time) tea.Msg {
	if msg.Action != tea.MouseActionPress || tea.MouseEvent(msg).IsWheel() {
		return msg
	}
	last := *c
	*c = Clicks{msg.Button, image.Pt(msg.X, msg.Y), now}
	nearby := image.Rect(-1, 0, 2, 1).Add(last.place) // A hand may slip by a column.
	if c.button == last.button && c.place.In(nearby) && now.Sub(last.at) <= doubleClickGap {
		return DoubleClickMsg(msg)
	}
	return msg
}
