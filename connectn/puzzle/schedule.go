package puzzle

import "time"

// intervals holds the days until a position comes back, by how many times in a row it was
// answered rightly. With one more right answer it is learnt.
var intervals = [...]int{1, 3, 7}

// Schedule says when a position at which a player went wrong comes back: at once, and then
// at growing intervals until it is learnt.
type Schedule struct {
	Due   time.Time
	made  time.Time
	right int // answers in a row so far
}

// NewSchedule returns the schedule of a mistake that was made at a time.
func NewSchedule(made time.Time) Schedule { return Schedule{Due: made, made: made} }

// IsDue reports whether the position should be asked now.
func (s *Schedule) IsDue(now time.Time) bool { return !now.Before(s.Due) }

// Answer moves the schedule on, which ends once the position is learnt. A right answer before
// it is due shows only that the last one is remembered, and changes nothing.
func (s *Schedule) Answer(at time.Time, right bool) (learnt bool) {
	switch {
	case at.Before(s.made):
		return false
	case !right:
		s.right = 0
	case s.IsDue(at):
		s.right++
	default:
		return false
	}
	if s.right >= len(intervals) {
		return true
	}
	year, month, day := at.Local().Date()
	s.Due = time.Date(year, month, day+intervals[s.right], 0, 0, 0, 0, time.Local)
	return false
}
