package mode

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

// Lesson is a few pages, each with an example, and then some exercises.
type Lesson struct {
	// Key is stored when the lesson is completed.
	Key, Title, Text string
	Preview          Preview
	Pages            int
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
	i := t.indexOf(key)
	if i < 0 {
		return nil
	}
	return t.Open(t.lessonSeries(i, false))
}

func (t *Trainer) lessonSeries(i int, reread bool) Series {
	lesson := &t.Lessons[i]
	series := Series{
		Title: fmt.Sprintf("%s lesson %d • %s", t.Name, i+1, lesson.Title), Length: lesson.Pages + exercises,
		Make: lesson.task, Scoring: &taught{lesson: lesson, reread: reread}, Then: t.AfterLessons,
		Reread: func() screen.Route { return t.Open(t.lessonSeries(i, true)) },
	}
	if i+1 < len(t.Lessons) {
		series.Then = &Link{"next lesson", func() screen.Route { return t.Teach(t.Lessons[i+1].Key) }}
	}
	return series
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

// leftAt returns the exercise at which a player left the lesson, or 0 if they are not in it.
func (l *Lesson) leftAt(known Known, kind records.Kind) int {
	for _, attempt := range slices.Backward(known.History.Attempts) {
		key, digits, _ := strings.Cut(attempt.Exercise, ":")
		if key != l.Key || attempt.Kind != kind || attempt.Player != known.Player.Name {
			continue
		}
		number, _ := strconv.Atoi(digits)
		if !attempt.Unfinished {
			number++
		}
		if number < 1 || number > exercises {
			return 0
		}
		return number
	}
	return 0
}

// LessonEntries returns the game's lines of the list of lessons, with a prefix to each title.
func (t *Trainer) LessonEntries(known Known, prefix string) (entries []Entry) {
	for i, lesson := range t.Lessons {
		blurb := fmt.Sprintf("%s, lesson %d of %d", t.Name, i+1, len(t.Lessons))
		if number := lesson.leftAt(known, t.Kind); number > 0 {
			blurb = fmt.Sprintf("Goes on at exercise %d of %d", number, exercises)
		}
		entries = append(entries, Entry{
			Section: Lessons, Title: prefix + lesson.Title, Blurb: blurb,
			Preview: lesson.Preview, Done: known.History.Completed(known.Player.Name, t.Kind, lesson.Key),
			Open: func() screen.Route { return t.Teach(lesson.Key) },
		})
	}
	return entries
}

// taught is the scoring of a lesson. It stores each exercise that is finished or left, so that
// the lesson can go on there, and the lesson itself with the last.
type taught struct {
	Unrated
	lesson *Lesson
	reread bool // the pages come first, even if the lesson was begun
	resume int  // the step at which it was left, or 0
}

func (s *taught) Start(t *Trainer, known Known) (Request, records.Story) {
	request, story := s.Unrated.Start(t, known)
	if number := s.lesson.leftAt(known, t.Kind); number > 0 {
		s.resume = s.lesson.Pages + number - 1
	}
	if !s.reread {
		request.Number = s.resume
	}
	return request, story
}

func (s *taught) Next(last Request) Request {
	next := s.Unrated.Next(last)
	if s.lesson.exercise(next.Number) > 0 {
		next.Number = max(next.Number, s.resume)
	}
	return next
}

func (s *taught) Score(try Try) (_ records.Attempt, store bool) {
	number := s.lesson.exercise(try.Number)
	try.Attempt.Exercise = fmt.Sprint(s.lesson.Key, ":", number)
	if !try.Over() {
		return try.Attempt, try.Left
	}
	if number == exercises {
		try.Attempt.Lesson = s.lesson.Key
	}
	return try.Attempt, !try.Left
}

func (s *taught) Report(try Try) Report {
	number := s.lesson.exercise(try.Number)
	if number > 0 {
		aside := fmt.Sprintf("exercise %d of %d", number, exercises)
		return Report{Aside: []string{aside}, Status: verdict(try, ""), Rules: []string{s.lesson.Text}}
	}
	var report Report
	if s.lesson.Pages > 1 {
		report.Aside = []string{fmt.Sprintf("page %d of %d", try.Number+1, s.lesson.Pages)}
	}
	if number == 0 {
		report.Next = "try it"
	}
	return report
}
