package mode

import (
	"context"
	"fmt"
	"slices"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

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
	series := Series{Title: fmt.Sprintf("%s lesson %d • %s", t.Name, number, lesson.Title), Length: 1 + exercises, Make: lesson.Make, Scoring: &taught{lesson: lesson}}
	if number < len(t.Lessons) {
		series.Then = &Link{"next lesson", func() screen.Route { return t.Teach(t.Lessons[number].Key) }}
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

// taught is the scoring of a lesson, which counts only at its end.
type taught struct {
	Unrated
	lesson *Lesson
}

func (s *taught) Score(try Try) (_ records.Attempt, store bool) {
	try.Attempt.Lesson = s.lesson.Key
	return try.Attempt, try.Number == exercises && try.Over() && !try.Left
}

func (s *taught) Report(try Try) Report {
	if try.Number == 0 {
		return Report{Next: "try it"}
	}
	report := s.Unrated.Report(try)
	report.Aside = []string{fmt.Sprintf("exercise %d of %d", try.Number, exercises)}
	report.Rules = slices.Concat([]string{s.lesson.Text}, report.Rules)
	return report
}
