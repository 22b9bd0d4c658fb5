package progress

import (
	"strconv"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/chart"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/term/keys"
)

// mostLessons is how many missed ideas fit a panel, with a bar under each.
const mostLessons = 4

// lesson is a missed idea, and the mode that has puzzles on it, or nil.
type lesson struct {
	mode.Lesson
	teacher mode.Teacher
}

// drawLessons lists what was missed most. Its number, or a click, opens each.
func drawLessons(c canvas.Canvas, lessons []lesson) {
	if c = inPanel(c, "Most often missed"); len(lessons) == 0 {
		drawEmpty(c, "The ideas that you miss in your games will be here, to practise.")
		return
	}
	for i, lesson := range lessons {
		place, times := c.Sub(0, 2*i, c.Width(), 2), strconv.Itoa(lesson.Times)
		title := theme.Accent.Renderf("%d ", i+1) + canvas.Shorten(lesson.Title, c.Width()-len(times)-3)
		place.Write(0, 0, canvas.Spread(title, theme.Strong.Render(times), c.Width()))
		place.Write(2, 1, chart.Meter(float64(lesson.Times)/float64(lessons[0].Times), c.Width()-2))
		place.Target(keys.Of(rune('1' + i)))
	}
	c.WriteCentred(c.Height()-1, theme.Faint.Render("Pick one for puzzles"))
}
