package records

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// DailyLine is the round that counts for a date: the first one finished.
type DailyLine struct {
	Date     string `json:"date"`
	Game     string `json:"game"` // its ID
	Score    int    `json:"score"`
	Assisted bool   `json:"assisted,omitempty"`
}

// Day is a date on which a player did a daily. What was not done is nil.
type Day struct {
	Date   string // as 2006-01-02
	Line   *DailyLine
	Puzzle *Attempt // the first attempt at the daily puzzle
}

// Calendar is the days on which a player did a daily, in order of date.
type Calendar []Day

// Calendar returns the days on which name did a daily.
func (s *Store) Calendar(name string) (Calendar, error) {
	name = usualSpelling(name)
	sum, err := s.summarise()
	if err != nil {
		return nil, err
	}
	var days []Day
	for _, line := range sum.Days[name] {
		entry(&days, Day{Date: line.Date}, byDay).Line = &line
	}
	puzzles, err := attempts.latest(s, math.MaxInt, mentioning(name, "daily"), func(a *storedAttempt) bool {
		return a.Daily != "" && a.by(name)
	})
	for _, puzzle := range slices.Backward(puzzles) {
		entry(&days, Day{Date: puzzle.Daily}, byDay).Puzzle = &puzzle.Attempt
	}
	return days, err
}

// On returns what was done on a date. A daily that was done is only practice
// when it is played again.
func (c Calendar) On(date string) Day {
	if i, found := slices.BinarySearchFunc(c, Day{Date: date}, byDay); found {
		return c[i]
	}
	return Day{Date: date}
}

// StreakOn returns how many days in a row had a daily done, up to date. The
// streak lives through a date on which none is done yet.
func (c Calendar) StreakOn(date string) int {
	at, found := slices.BinarySearchFunc(c, Day{Date: date}, byDay)
	if !found {
		at--
		if at < 0 || dayAfter(c[at].Date) != date {
			return 0
		}
	}
	from, _ := runAround(at, at+1, c.date)
	return at - from + 1
}

// LongestStreak returns the most days in a row that had a daily done.
func (c Calendar) LongestStreak() (longest int) {
	for at := 0; at < len(c); {
		from, to := runAround(at, len(c), c.date)
		longest, at = max(longest, to-from+1), to+1
	}
	return longest
}

func (c Calendar) date(i int) string { return c[i].Date }

// runAround returns the first and last index of the run of consecutive days that
// holds the index at, among count dates in order.
func runAround(at, count int, date func(i int) string) (from, to int) {
	for from = at; from > 0 && dayAfter(date(from-1)) == date(from); {
		from--
	}
	for to = at; to+1 < count && dayAfter(date(to)) == date(to+1); {
		to++
	}
	return from, to
}

// dayAfter returns "" for what is no date.
func dayAfter(date string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return ""
	}
	return day.AddDate(0, 0, 1).Format(time.DateOnly)
}

func byDay(a, b Day) int        { return cmp.Compare(a.Date, b.Date) }
func byDate(a, b DailyLine) int { return cmp.Compare(a.Date, b.Date) }
