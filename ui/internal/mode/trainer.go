package mode

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// Puzzle is a puzzle on its game's board, as far as it has been solved. Play and Hint
// run in a command, on a Clone that then takes its place.
type Puzzle interface {
	Clone() Puzzle
	// Pick follows a key or the mouse, and returns the move that it chose, if any.
	Pick(tea.Msg) (move int, chosen bool)
	// Play makes a move. The error is for one that is no answer at all.
	Play(ctx context.Context, move int) (right bool, err error)
	// Hint shows the idea of the next move at step 0, then its cells, then the move.
	Hint(ctx context.Context, step int) error
	Over() bool
	// Describe returns the board's own keys and help.
	Describe() ([]key.Binding, screen.Help)
	// Draw paints the board, its words and the status, which is styled and may be empty.
	Draw(c draw.Canvas, status string)
}

// hintSteps is how many hints a move has.
const hintSteps = 3

// Task is a puzzle as it is set.
type Task struct {
	Puzzle
	// Attempt has what the game knows of the puzzle, for the store.
	Attempt records.Attempt
	// Guessable is the chance of solving it blind.
	Guessable float64
	// Study, unless nil, opens the position once the puzzle is over.
	Study func() screen.Route
}

// Request asks for a puzzle. The same request must give the same one.
type Request struct {
	Seed           uint64
	Number, Rating int
}

// Series is a run of puzzles.
type Series struct {
	Title string
	// Length is 0 if there is no end.
	Length int
	// Make runs in a command.
	Make func(context.Context, Request) (Task, error)
	// Rated marks a game's main series. Any other could be chosen for being easy.
	Rated bool
	// Daily is the date of a daily puzzle.
	Daily string
	// Choose, unless nil, returns a form whose route replaces the series.
	Choose func() *screen.Form

	lesson     *Lesson // nil unless the series is one
	nextLesson string  // its key, if there is one
}

// Trainer sets one game's puzzles and lessons.
type Trainer struct {
	Env         *screen.Env
	Name        string // of the game
	Kind        records.Kind
	Elo         game.Elo
	FirstRating int
	Lessons     []Lesson
}

// Open returns the way to a series. It asks for a rated puzzle by nothing but what is
// stored: the name, the number of attempts, and the rating as it was a puzzle ago, when
// this one was made. So one that is left comes back, however the program ends.
func (t *Trainer) Open(series Series) screen.Route {
	name := game.CleanName(t.Env.KnownName())
	series.Rated = series.Rated && t.Env.Seed == nil // A seed prints the answers.
	return Load(t.Env, name, func(known Known) screen.Route {
		ratings := []int{t.FirstRating, t.FirstRating}
		rated := known.History.RatedAttempts(known.Player.Name, t.Kind)
		for _, attempt := range rated {
			ratings = append(ratings, attempt.Rating)
		}
		page := &puzzlePage{
			trainer: t, series: series, player: name, calendar: known.Player.Calendar,
			rating: ratings[len(ratings)-1], rated: len(rated),
			request: Request{Seed: t.Env.NewSeed(), Rating: ratings[len(ratings)-2]},
		}
		if series.Rated && t.Env.DataDir != "" {
			page.request.Seed = SeedOf(name)
			page.request.Number = len(rated)
		}
		return screen.Open{Screen: page}
	})
}

// SeedOf returns the seed that a text stands for, in every release.
func SeedOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}

// Lesson is a few sentences on an example, and then some exercises.
type Lesson struct {
	// Key is stored when the lesson is completed.
	Key, Title, Text string
	Preview          Preview
	// Make returns the example, which is over from the start, for the number 0.
	Make func(context.Context, Request) (Task, error)
}

const exercises = 3

// Lesson returns the lesson that has a key, or nil.
func (t *Trainer) Lesson(key string) *Lesson {
	if i := t.indexOf(key); i >= 0 {
		return &t.Lessons[i]
	}
	return nil
}

func (t *Trainer) indexOf(key string) int {
	return slices.IndexFunc(t.Lessons, func(lesson Lesson) bool { return lesson.Key == key })
}

// Teach opens the lesson that has a key, if there is one.
func (t *Trainer) Teach(key string) screen.Route {
	lesson, number := t.Lesson(key), t.indexOf(key)+1
	if lesson == nil {
		return nil
	}
	series := Series{Title: fmt.Sprintf("%s lesson %d • %s", t.Name, number, lesson.Title), Length: 1 + exercises, Make: lesson.Make, lesson: lesson}
	if number < len(t.Lessons) {
		series.nextLesson = t.Lessons[number].Key
	}
	return t.Open(series)
}

// LessonEntries returns the game's lines of the list of lessons, with a prefix to each title.
func (t *Trainer) LessonEntries(known Known, prefix string) (entries []Entry) {
	for i, lesson := range t.Lessons {
		entries = append(entries, Entry{
			Section: Lessons, Title: prefix + lesson.Title, Blurb: fmt.Sprintf("%s, lesson %d of %d", t.Name, i+1, len(t.Lessons)),
			Preview: lesson.Preview, Done: known.History.Completed(known.Player.Name, t.Kind, lesson.Key),
			Open: func() screen.Route { return t.Teach(lesson.Key) },
		})
	}
	return entries
}
