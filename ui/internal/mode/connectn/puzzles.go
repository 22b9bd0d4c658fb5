package connectn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

func (m *Mode) newTrainer() *mode.Trainer {
	trainer := &mode.Trainer{Env: m.env, Name: m.Name(), Kind: m.Kind(), Elo: puzzleElo, FirstRating: puzzle.FirstRating}
	trainer.AfterLessons = &mode.Link{Name: "on to training", Open: func() screen.Route { return m.Train(nil) }}
	for _, lesson := range puzzle.Lessons() {
		trainer.Lessons = append(trainer.Lessons, m.lessonOf(lesson))
	}
	return trainer
}

func (m *Mode) lessonOf(lesson puzzle.Lesson) mode.Lesson {
	return mode.Lesson{
		Key: lesson.Key, Title: lesson.Title, Preview: preview(lesson.Pages[0].Example), Pages: len(lesson.Pages),
		Page: func(ctx context.Context, number int) (mode.Puzzle, error) {
			why, err := lesson.Pages[number].Explain(ctx)
			return newLessonPage(lesson.Pages[number].Example, why), err
		},
		Exercise: func(ctx context.Context, number int, seed uint64) (mode.Task, error) {
			return m.taskOf(lesson.Exercise(ctx, number, seed))
		},
	}
}

// Practise opens the lesson on an idea.
func (m *Mode) Practise(idea string) screen.Route {
	lesson, _ := puzzle.LessonOf(coach.Idea(idea))
	return m.trainer().Teach(lesson.Key)
}

// Puzzles opens endless puzzles, near the player's rating unless chosen has its own. It
// takes the seed from the options.
func (m *Mode) Puzzles(chosen puzzle.Request) screen.Route {
	series := mode.Series{
		Title: cmp.Or(chosen.Idea.Title(), m.Name()) + " puzzles",
		Make: func(ctx context.Context, request mode.Request) (mode.Task, error) {
			return m.taskOf(puzzle.Make(ctx, puzzle.Request{
				Shape: chosen.Shape, Idea: chosen.Idea, Rating: cmp.Or(chosen.Rating, request.Rating),
				Seed: request.Seed, Number: uint64(request.Number),
			}))
		},
	}
	if chosen.Shape == board.Standard() && chosen.Idea == coach.NoIdea && chosen.Rating == 0 {
		series.Scoring = m.trainer().Rated()
	}
	return m.trainer().Open(series)
}

func (m *Mode) dailyPuzzle() screen.Route {
	now := m.env.Now()
	date := now.Format(time.DateOnly)
	return m.trainer().Open(mode.Series{
		Title: "Daily puzzle • " + date, Length: 1, Scoring: mode.DailyScoring(date),
		Make: func(ctx context.Context, _ mode.Request) (mode.Task, error) { return m.taskOf(puzzle.Daily(ctx, now)) },
	})
}

func (m *Mode) taskOf(made puzzle.Puzzle, err error) (mode.Task, error) {
	if err != nil {
		return mode.Task{}, err
	}
	shape := made.Start.Shape()
	return mode.Task{
		Puzzle:  newBoardPuzzle(made),
		Attempt: records.Attempt{Puzzle: shape.String() + ":" + made.Start.Notation(), Idea: string(made.Idea), Difficulty: made.Difficulty},
		Study:   func() screen.Route { return m.Study(notation.Position{Board: made.Start.Clone()}) },
	}, nil
}

// puzzleEntries returns ConnectN's lessons and puzzles, and the player's mistakes if any are due.
func (m *Mode) puzzleEntries(known mode.Known) []mode.Entry {
	daily := mode.Entry{
		Section: mode.Daily, Title: "Daily puzzle", Blurb: m.Name(), Open: m.dailyPuzzle,
		Preview: mode.Preview{Caption: []string{"The same for all.", "Easy on Monday, hard on Sunday."}},
	}
	calendar, today := known.Player.Calendar, m.env.Today()
	if attempt := calendar.On(today).Puzzle; attempt != nil && !attempt.Unfinished {
		daily.Done = true
		daily.Preview.Caption = []string{mode.Share(*attempt, calendar.StreakOn(today), true)}
	}
	entries := append(m.trainer().LessonEntries(known, ""), daily, mode.Entry{
		Section: mode.Practice, Title: "ConnectN puzzles", Blurb: "Proven, and near your rating",
		Preview: preview(sample(board.Standard(), "45423434"), "Win, or find the only defence."),
		Open:    func() screen.Route { return m.Puzzles(puzzle.Request{Shape: board.Standard()}) },
	})
	due := slices.DeleteFunc(cardsOf(known.History, known.Player.Name), func(c *card) bool { return !c.IsDue(m.env.Now()) })
	if len(due) == 0 {
		return entries
	}
	return append(entries, mode.Entry{
		Section: mode.Mistakes, Title: "Your mistakes", Blurb: fmt.Sprint(len(due), " to solve today"),
		Preview: mode.Preview{Caption: []string{"The mistakes of your games come back, at growing intervals, until you solve them."}},
		Open:    func() screen.Route { return m.mistakes(known.Player.Name, due) },
	})
}
