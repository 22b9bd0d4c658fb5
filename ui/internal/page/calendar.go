package page

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
)

const (
	week, dayWidth = 7, 3
	// A month has its name, the days' names, six weeks and the streak.
	monthWidth, monthHeight = week * dayWidth, 9
)

// WithCalendar returns a preview with this month's dailies in it: under its own
// picture, or in place of that if there is no room for both.
func WithCalendar(preview mode.Preview, calendar records.Calendar, now time.Time) mode.Preview {
	const smallestPicture = 9
	own := preview.Picture
	preview.Picture = func(room draw.Canvas) (int, func(draw.Canvas)) {
		height, drawOwn := 0, func(draw.Canvas) {}
		if above := room.Below(monthHeight + 1); own != nil && above.Height() >= smallestPicture {
			height, drawOwn = own(above)
			height++
		}
		return height + monthHeight, func(c draw.Canvas) {
			drawOwn(c.Sub(0, 0, c.Width(), height-1))
			drawMonth(c.Below(height).Centre(monthWidth, monthHeight), calendar, now, 0)
		}
	}
	return preview
}

// drawCalendar adds to a month the arrows that turn it.
func (p *progressPage) drawCalendar(c draw.Canvas) {
	c = c.Centre(monthWidth, monthHeight)
	drawMonth(c, p.known.Player.Calendar, p.env.Now(), p.month)
	if p.month < monthsSinceFirst(p.known.Player.Calendar, p.env.Now()) {
		c.Put(0, 0, draw.Accent, "◂")
		c.Sub(0, 0, dayWidth, 1).Target(tea.KeyMsg{Type: tea.KeyLeft})
	}
	if p.month > 0 {
		c.WriteRight(0, draw.Accent.Render("▸"))
		c.Sub(c.Width()-dayWidth, 0, dayWidth, 1).Target(tea.KeyMsg{Type: tea.KeyRight})
	}
}

// monthsSinceFirst returns how many months before this one the first daily was done.
func monthsSinceFirst(calendar records.Calendar, now time.Time) int {
	if len(calendar) == 0 {
		return 0
	}
	first, _ := time.Parse(time.DateOnly, calendar[0].Date)
	return max(0, 12*(now.Year()-first.Year())+int(now.Month()-first.Month()))
}

// drawMonth shows the month that is some months before now, and the streak.
func drawMonth(c draw.Canvas, calendar records.Calendar, now time.Time, monthsBack int) {
	first := time.Date(now.Year(), now.Month()-time.Month(monthsBack), 1, 0, 0, 0, 0, time.UTC)
	c.WriteCentred(0, draw.Strong.Render(first.Format("January 2006")))
	c.Put(0, 1, draw.Faint, "Mo Tu We Th Fr Sa Su")

	today := now.Format(time.DateOnly)
	inStreak := false
	for date := first; date.Month() == first.Month(); date = date.AddDate(0, 0, 1) {
		place := (int(first.Weekday())+week-1)%week + date.Day() - 1
		x, y := place%week*dayWidth, 2+place/week
		style, mark := look(calendar.On(date.Format(time.DateOnly)), today, c.Terminal())
		if inStreak && style == draw.Good { // Days in a row make one bar.
			c.Put(x-1, y, style, " ")
		}
		c.Write(x, y, style.Renderf("%2d%s", date.Day(), mark))
		inStreak = style == draw.Good
	}
	streak := draw.Faint.Render("Streak ") + draw.Strong.Renderf("%d", calendar.StreakOn(today))
	c.Write(0, monthHeight-1, draw.Spread(streak, draw.Faint.Renderf("best %d", calendar.LongestStreak()), c.Width()))
}

func look(day records.Day, today string, terminal draw.Terminal) (style draw.Style, mark string) {
	switch done := day.Line != nil || day.Puzzle != nil; {
	case done && terminal.Colour:
		return draw.Good, ""
	case done:
		return draw.Strong, "*"
	case day.Date == today:
		return draw.Accent, "◂"
	case day.Date > today:
		return draw.Faint, ""
	default:
		return draw.Plain, ""
	}
}
