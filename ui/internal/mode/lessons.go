package mode

import (
	"context"
	"fmt"
	"slices"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

// Lesson is a few pages, each with an example, and then some exercises.
type Lesson struct {
	// Key is stored when the lesson is completed.
	Key, Title string
	Preview    Preview
	Pages      int
	// Page counts from 0, and returns a puzzle that is over from the start. Exercise counts from 1.
	Page     func(ctx context.Context, number int) (Puzzle, error)
	Exercise func(ctx context.Context, number int, seed uint64) (Task, error)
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

// Teach opens the lesson that has a key, if there is one, where it was left.
func (t *Trainer) Teach(key string) screen.Route {
	lesson, number := t.Lesson(key), t.indexOf(key)+1
	if lesson == nil {
		return nil
	}
	series := Series{
		Title: fmt.Sprintf("%s lesson %d • %s", t.Name, number, lesson.Title), Length: lesson.Pages + exercises,
		Make: lesson.task, Scoring: &taught{lesson: lesson}, Then: t.AfterLessons,
	}
	if number < len(t.Lessons) {
		series.Then = &Link{"next lesson", func() screen.Route { return t.Teach(t.Lessons[number].Key) }}
	}
	return t.Open(series)
}

// exercise returns which one a step of the lesson is. It is below 1 for a page.
func (l *Lesson) exercise(step int) int { return step - l.Pages + 1 }

func (l *Lesson) task(ctx context.Context, request Request) (Task, error) {
	if number := l.exercise(request.Number); number > 0 {
		return l.Exercise(ctx, number, request.Seed)
	}
	page, err := l.Page(ctx, request.Number)
	return Task{Puzzle: page}, err
}

// exerciseKey names an exercise in a stored attempt.
func (l *Lesson) exerciseKey(number int) string { return fmt.Sprint(l.Key, ":", number) }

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

// taught is the scoring of a lesson. It stores each exercise that is finished, so that the
// lesson can go on from there, and the lesson itself with the last.
type taught struct {
	Unrated
	lesson *Lesson
	done   int // exercises, since the lesson was last completed
}

func (s *taught) Start(t *Trainer, known Known) (Request, records.Story) {
	for _, attempt := range known.History.Attempts {
		isTheirs := attempt.Kind == t.Kind && attempt.Player == known.Player.Name
		if isTheirs && attempt.Exercise == s.lesson.exerciseKey(s.done+1) {
			s.done = (s.done + 1) % exercises
		}
	}
	request, story := s.Unrated.Start(t, known)
	if s.done > 0 {
		request.Number = s.lesson.Pages + s.done
	}
	return request, story
}

// Next passes over the exercises that are done, once the pages have been read again.
func (s *taught) Next(last Request) Request {
	next := s.Unrated.Next(last)
	if next.Number == s.lesson.Pages {
		next.Number += s.done % exercises
	}
	return next
}

func (s *taught) Score(try Try) (_ records.Attempt, store bool) {
	if !try.Over() || try.Left {
		return records.Attempt{}, false
	}
	s.done = s.lesson.exercise(try.Number)
	try.Attempt.Exercise = s.lesson.exerciseKey(s.done)
	if s.done == exercises {
		try.Attempt.Lesson = s.lesson.Key
	}
	return try.Attempt, true
}

func (s *taught) Report(try Try) Report {
	number := s.lesson.exercise(try.Number)
	if number > 0 {
		aside := fmt.Sprintf("exercise %d of %d", number, exercises)
		return Report{Aside: []string{aside}, Status: verdict(try), Reread: true}
	}
	report := Report{Reread: try.Number > 0}
	if s.lesson.Pages > 1 {
		report.Aside = []string{fmt.Sprintf("page %d of %d", try.Number+1, s.lesson.Pages)}
	}
	if number == 0 {
		report.Next = "try it"
	}
	return report
}
