package mode

import (
	"context"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

// Tracker is what a game tells the history and the page of progress.
type Tracker interface {
	// Kind returns the game's name in the store.
	Kind() records.Kind
	// Analyse judges a finished game. It belongs in a command.
	Analyse(context.Context, records.Game) (records.Analysis, error)
	// Findings puts the analysis of a game into words.
	Findings(records.Game, records.Analysis) Findings
	// Standing returns how a player is doing at the game.
	Standing(records.Player, records.Progress) Standing
}

// Kinds returns each game's name in the store.
func (t Table) Kinds() (kinds []records.Kind) {
	for _, each := range t {
		kinds = append(kinds, each.Kind())
	}
	return kinds
}

// Findings is a game's analysis, for a glance.
type Findings struct {
	// Measure is what Grades measure, such as "Accuracy".
	Measure string
	Grades  []Graded
	// Turn is the turning point in a word or two, or "".
	Turn  string
	Notes []string
}

// Graded is how well one side played.
type Graded struct {
	Name string
	records.Grade
}

// Standing is a game's part of the page of progress.
type Standing struct {
	Charts  []Chart
	Lessons []Lesson
	Sheets  []Sheet
}

// Chart is a figure over time.
type Chart struct {
	Title  string
	Points []records.Point
	// Each is what a point stands for, such as "game".
	Each string
	// Percent marks grades from 0 to 100, which are shown as a running mean.
	Percent bool
	// Minor marks a chart that can wait until the page is scrolled.
	Minor bool
	// Empty says how to get a first point.
	Empty string
}

// Lesson is an idea that a player often misses.
type Lesson struct {
	records.Missed
	Title string
}

// Teacher is a Mode that has puzzles on each of its lessons.
type Teacher interface {
	// Practise opens puzzles on an idea.
	Practise(idea string) screen.Route
}

// Sheet is a table of records. The first cell of a row names it.
type Sheet struct {
	Title string
	Heads []string
	Rows  [][]string
}
