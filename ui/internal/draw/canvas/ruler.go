package canvas

import (
	"strconv"

	"dropline/ui/internal/draw/theme"
)

// Ruler numbers the visible items of a row from 1.
type Ruler struct {
	Scroll
	// Origin is the column of the first visible item's middle, and Pitch the
	// distance to the next.
	Origin, Pitch int
	Focus         int // an item that is always numbered, or -1
	Style, Marked theme.Style
}

// Draw puts the numbers on a canvas's first row. If they are wider than the
// items, it numbers every 5th or 10th.
func (r Ruler) Draw(c Canvas) {
	place := func(item int) (label string, start, end int) {
		label = strconv.Itoa(item + 1)
		start = r.Origin + (item-r.First)*r.Pitch - len(label)/2
		start = max(0, min(start, c.Width()-len(label)))
		return label, start, start + len(label)
	}
	every := 1
	if digits := len(strconv.Itoa(r.End())); digits > 1 && digits >= r.Pitch {
		every = 5 * (digits/(5*r.Pitch) + 1)
	}
	focusStart, focusEnd := -2, -2
	if r.Shows(r.Focus) {
		var label string
		label, focusStart, focusEnd = place(r.Focus)
		if r.Pitch > len(label)+2 {
			c.Sub(focusStart-1, 0, len(label)+2, 1).Fill(r.Marked, " ")
		}
		c.Put(focusStart, 0, r.Marked, label)
	}
	gap := min(1, r.Pitch*every-1) // Single digits may touch, for want of room.
	for item := r.First; item < r.End(); item++ {
		label, start, end := place(item)
		if (item+1)%every == 0 && (end+gap <= focusStart || start >= focusEnd+gap) {
			c.Put(start, 0, r.Style, label)
		}
	}
}
