package progress

import (
	"fmt"
	"math"
	"slices"
	"time"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/chart"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
)

// lately is how many points a running mean takes in, and a trend looks back.
const lately = 10

// drawChart shows a figure as it is now, its trend, and its line since the start.
func drawChart(c canvas.Canvas, series mode.Chart, now time.Time) {
	if c = inPanel(c, series.Title); len(series.Points) == 0 {
		drawEmpty(c, series.Empty)
		return
	}
	values, unit, step := make([]float64, len(series.Points)), "", 50.0
	for i, point := range series.Points {
		values[i] = point.Value
	}
	if series.Percent {
		values, unit, step = runningMean(values), "%", 10
	}
	latest := values[len(values)-1]
	c.WriteRight(0, theme.Faint.Render(game.Count(len(values), series.Each)))
	c.Write(0, 0, theme.Strong.Renderf("%.0f%s ", latest, unit)+trend(latest, values[max(0, len(values)-1-lately)]))

	low, high := step*math.Floor(slices.Min(values)/step), step*math.Ceil(slices.Max(values)/step)
	if low == high && low >= step {
		low -= step
	} else if low == high {
		high += step
	}
	axis := len(fmt.Sprintf("%.0f", high))
	plot := c.Sub(axis+1, 1, c.Width()-axis-1, c.Height()-2)
	c.Sub(axis, 1, 1, plot.Height()).Fill(theme.Faint, "│")
	c.Write(0, 1, theme.Faint.Renderf("%*.0f┤", axis, high))
	c.Write(0, plot.Height(), theme.Faint.Renderf("%*.0f┤", axis, low))
	chart.Line(plot, theme.Accent, values, low, high)

	dates := c.Sub(axis+1, c.Height()-1, plot.Width(), 1)
	first, last := day(series.Points[0].At, now), day(series.Points[len(values)-1].At, now)
	if dates.WriteRight(0, theme.Faint.Render(last)); first != last {
		dates.Put(0, 0, theme.Faint, first)
	}
}

func runningMean(values []float64) []float64 {
	means, sum := make([]float64, len(values)), 0.0
	for i, value := range values {
		if sum += value; i >= lately {
			sum -= values[i-lately]
		}
		means[i] = min(max(sum/float64(min(i+1, lately)), 0), 100) // Rounding must not pass the ends.
	}
	return means
}

func trend(now, before float64) string {
	switch change := math.Round(now) - math.Round(before); {
	case change > 0:
		return theme.Accent.Renderf("▴%.0f", change)
	case change < 0:
		return theme.Bad.Renderf("▾%.0f", -change)
	default:
		return ""
	}
}

func day(at, now time.Time) string {
	switch at = at.In(now.Location()); {
	case at.IsZero():
		return ""
	case at.Year() != now.Year():
		return at.Format("Jan 2006")
	case at.YearDay() == now.YearDay():
		return "today"
	default:
		return at.Format("2 Jan")
	}
}
