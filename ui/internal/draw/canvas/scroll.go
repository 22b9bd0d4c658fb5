package canvas

import (
	"strconv"

	"dropline/ui/internal/draw/theme"
)

// Scroll is the visible stretch of a row or column of items. It moves only when
// it must, so it remembers where it was last drawn.
type Scroll struct {
	First, Count, Total int
}

// Follow makes room for up to count of total items, and brings focus into view
// with up to margin items on each side of it.
func (s *Scroll) Follow(total, count, focus, margin int) {
	s.Total, s.Count = total, min(total, max(1, count))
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
		c.Write(0, 0, theme.Accent.Render("◂ ")+theme.Faint.Render(strconv.Itoa(s.First)+" more"))
	}
	if s.After() > 0 {
		c.WriteRight(0, theme.Faint.Render(strconv.Itoa(s.After())+" more")+theme.Accent.Render(" ▸"))
	}
}
