package draw

import (
	"strconv"
	"strings"
)

// Scroll is the visible stretch of a row or column of items. It moves only when
// it must, so it remembers where it was last drawn.
type Scroll struct {
	First, Count, Total int
}

// Follow makes room for up to count of total items, and brings focus into view
// with up to margin items on each side of it.
func (s *Scroll) Follow(total, count, focus, margin int) {
	s.Total = total
	s.Count = min(total, max(1, count))
	margin = min(margin, (s.Count-1)/2)
	s.First = min(max(s.First, focus+margin+1-s.Count), focus-margin)
	s.First = max(0, min(s.First, total-s.Count))
}

// End returns the item after the last visible one.
func (s Scroll) End() int { return s.First + s.Count }

// After returns how many items lie beyond the visible ones.
func (s Scroll) After() int { return s.Total - s.End() }

// Shows reports whether an item is visible.
func (s Scroll) Shows(item int) bool { return item >= s.First && item < s.End() }

// DrawEnds says, at the ends of a canvas's first row, how many items are out of
// sight on each side.
func (s Scroll) DrawEnds(c Canvas) {
	if s.First > 0 {
		c.Write(0, 0, Accent.Render("◂ ")+Faint.Render(strconv.Itoa(s.First)+" more"))
	}
	if s.After() > 0 {
		c.WriteRight(0, Faint.Render(strconv.Itoa(s.After())+" more")+Accent.Render(" ▸"))
	}
}

// Pager shows lines of text that may be too many for their canvas.
type Pager struct {
	top int
}

// Move scrolls down by some lines, or up by a negative number.
func (p *Pager) Move(lines int) { p.top = max(0, p.top+lines) }

// Draw puts the visible lines of styled text on c, and says how many more there are.
func (p *Pager) Draw(c Canvas, text string) {
	lines := strings.Split(text, "\n")
	room := c.Height()
	if len(lines) > room && room > 1 {
		room--
	}
	p.top = max(0, min(p.top, len(lines)-room))
	for y, line := range lines[p.top:min(len(lines), p.top+room)] {
		c.Write(0, y, line)
	}
	if room < c.Height() {
		place := Faint.Renderf(" lines %d-%d of %d", p.top+1, p.top+room, len(lines))
		c.Write(0, room, Accent.Render(c.Terminal().KeyName("↑↓"))+place)
	}
}

// Ruler numbers the visible items of a row from 1.
type Ruler struct {
	Scroll
	// Origin is the column of the first visible item's middle, and Pitch the
	// distance to the next.
	Origin, Pitch int
	Focus         int // an item that is always numbered, or -1
	Style, Marked Style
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
