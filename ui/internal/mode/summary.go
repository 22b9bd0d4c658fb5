package mode

import (
	"math"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// Summary is a stored game, for a list.
type Summary struct {
	// Title names the game and its set-up, Players who played it, and Result how it ended.
	Title, Players, Result string
	// Versus marks a game of two sides, which each of them won, lost or tied.
	Versus  bool
	Preview Preview
	// Findings is zero until the game is analysed.
	Findings Findings
	// Binding marks a game that may not be deleted, as another try would count in its place.
	Binding bool
	// Moves returns a line from which the game could be played again.
	Moves func() string
	// JSON returns the game as scripts get it: a struct that begins with Listed.
	JSON func() any
}

// Listed is what scripts get of a game of any kind.
type Listed struct {
	ID        string          `json:"id"`
	Game      records.Kind    `json:"game"`
	Date      time.Time       `json:"date,omitzero"`
	Players   []string        `json:"players"`
	Result    records.Outcome `json:"result"`
	Assisted  bool            `json:"assisted"`
	Estimated bool            `json:"estimated,omitempty"`
}

// List returns a game for scripts. Its result is that of its first named person.
func List(e *records.Entry, players ...string) Listed {
	seat, _ := e.Seat("")
	return Listed{
		ID: e.ID, Game: e.Kind(), Date: e.At.UTC().Truncate(time.Second), Players: players,
		Result: e.Outcome(seat), Assisted: e.Assisted, Estimated: e.Analysis != nil && e.Analysis.Estimated,
	}
}

// Figure returns a grade for scripts, or nil where nothing was judged.
func Figure(grade records.Grade) *float64 {
	if grade.Moves == 0 {
		return nil
	}
	return new(math.Round(grade.Percent*10) / 10)
}

// Findings is a game's analysis, for a glance.
type Findings struct {
	// Measure is what Grades measure for each side, such as "Accuracy".
	Measure string
	Grades  []records.Grade
	// Turn is the turning point in a word or two, or "".
	Turn  string
	Notes []string
}

// Standing is a game's part of the page of progress.
type Standing struct {
	Charts []Chart
	Missed []Missed
	Sheets []Sheet
}

// Chart is a figure over time.
type Chart struct {
	Title  string
	Points []records.Point
	// Start is the figure before the first point, or 0 if it had none.
	Start float64
	// Each is what a point stands for, such as "game".
	Each string
	// Percent marks grades from 0 to 100, which are shown as a running mean.
	Percent bool
	// Minor marks a chart that can wait until the page is scrolled.
	Minor bool
	// Empty says how to get a first point.
	Empty string
}

// Missed is an idea that a player often misses, and the way to its lesson.
type Missed struct {
	Title string
	Times int
	Open  func() screen.Route
}

// Sheet is a table of records. The first cell of a row names it.
type Sheet struct {
	Title string
	Heads []string
	Rows  [][]string
}

// Preview is a picture of what an entry leads to, and a few words under it.
type Preview struct {
	// Picture, unless nil, returns its height in the room that it has, and how to
	// draw it.
	Picture func(room draw.Canvas) (height int, draw func(draw.Canvas))
	Caption []string
}

// Draw paints the preview in the middle of c.
func (p Preview) Draw(c draw.Canvas) {
	caption := draw.Paragraph(draw.Plain, strings.Join(p.Caption, "\n"), c.Width())
	captionHeight := lipgloss.Height(caption)
	height, drawPicture := 0, func(draw.Canvas) {}
	if p.Picture != nil {
		height, drawPicture = p.Picture(c.Below(captionHeight))
	}
	gap := min(1, height, max(0, c.Height()-height-captionHeight))
	c = c.Centre(c.Width(), height+gap+captionHeight)
	drawPicture(c.Sub(0, 0, c.Width(), height))
	c.WriteCentred(height+gap, caption)
}
