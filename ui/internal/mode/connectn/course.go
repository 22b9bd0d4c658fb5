package connectn

import (
	"context"
	"fmt"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// course is a run of puzzles: endless ones, the daily one, or the player's mistakes.
type course struct {
	title string
	// length is the number of puzzles, or 0 if there is no end.
	length int
	// pose makes the i-th puzzle for a player of some rating, in a command.
	pose func(ctx context.Context, i, rating int) (task, error)
	// request is nil unless the puzzles can be chosen.
	request *puzzle.Request
}

// task is a puzzle, and what an attempt at it is filed under.
type task struct {
	puzzle.Puzzle
	daily, card string
	// slip is the 1-based column that the player chose in a game of their own, or 0.
	slip int
}

// Puzzles opens endless puzzles, near the player's rating unless the request has its own.
func (m *Mode) Puzzles(request puzzle.Request) screen.Route {
	title := "Puzzles"
	if request.Idea != coach.NoIdea {
		title += " • " + request.Idea.Title()
	}
	return m.openCourse(course{title: title, request: &request, pose: func(ctx context.Context, i, rating int) (posed task, err error) {
		next := request
		next.Number += uint64(i)
		if next.Rating == 0 {
			next.Rating = rating
		}
		posed.Puzzle, err = puzzle.Make(ctx, next)
		return posed, err
	}})
}

// Practise opens puzzles on an idea, or on any if that is empty.
func (m *Mode) Practise(idea string) screen.Route {
	return m.Puzzles(puzzle.Request{Shape: board.Standard(), Seed: m.env.NewSeed(), Idea: coach.Idea(idea)})
}

func (m *Mode) dailyCourse() course {
	now := m.env.Now()
	date := now.Format(time.DateOnly)
	return course{title: "Daily puzzle • " + date, length: 1, pose: func(ctx context.Context, _, _ int) (task, error) {
		posed, err := puzzle.Daily(ctx, now)
		return task{Puzzle: posed, daily: date}, err
	}}
}

func (m *Mode) mistakesCourse(due []*records.Card) course {
	teacher := m.coach
	return course{title: "Your mistakes", length: len(due), pose: func(ctx context.Context, i, _ int) (task, error) {
		before, err := board.Parse(board.Shape(due[i].Board), due[i].Position)
		if err != nil {
			return task{}, err
		}
		mistake, err := teacher.Judge(ctx, before, due[i].Column-1)
		if err != nil {
			return task{}, err
		}
		posed, err := puzzle.FromMistake(ctx, before, mistake)
		return task{Puzzle: posed, card: due[i].Key(), slip: due[i].Column}, err
	}}
}

func (m *Mode) openCourse(c course) screen.Route {
	page := &puzzles{mode: m, course: c, player: game.CleanName(m.env.KnownName()), rating: puzzle.FirstRating}
	return screen.Load(func() mode.Known { return mode.Read(m.env, page.player) }, func(known mode.Known) screen.Route {
		rated := known.History.RatedAttempts(known.Player.Name, m.Kind())
		page.calendar = known.Player.Calendar
		page.tried = len(rated)
		if page.tried > 0 {
			page.rating = rated[len(rated)-1].Rating
		}
		return screen.Open{Screen: page}
	})
}

// puzzleEntries returns ConnectN's lines of the page of puzzles.
func (m *Mode) puzzleEntries(known mode.Known) []mode.Entry {
	today := "Not tried yet today."
	if attempt := known.Player.Calendar.On(m.env.Today()).Puzzle; attempt != nil {
		today = shareText(*attempt, known.Player.Calendar.StreakOn(m.env.Today()))
	}
	cards := known.History.Cards(known.Player.Name)
	due := slices.DeleteFunc(slices.Clone(cards), func(card *records.Card) bool { return card.Due.After(m.env.Now()) })
	mistakes := mode.Entry{Section: mode.Practice, Title: "Your mistakes", Open: func() screen.Route { return nil }}
	switch {
	case len(due) > 0:
		mistakes.Blurb = fmt.Sprint(len(due), " to solve today")
		mistakes.Open = func() screen.Route { return m.openCourse(m.mistakesCourse(due)) }
		if position, err := board.Parse(board.Shape(due[0].Board), due[0].Position); err == nil {
			mistakes.Preview = preview(position, "You went wrong here.")
		}
	case len(cards) > 0:
		mistakes.Blurb = "None due today"
		mistakes.Preview.Caption = []string{"The next comes back on " + cards[0].Due.Format("Monday, 2 January") + "."}
	default:
		mistakes.Blurb = "None so far"
		mistakes.Preview.Caption = []string{"Finish a game of ConnectN. Its mistakes come back here, at growing intervals, until you solve them."}
	}
	return []mode.Entry{{
		Section: mode.Daily, Title: "Daily puzzle", Blurb: "ConnectN, the same for all",
		Preview: mode.Preview{Caption: []string{"Easy on Monday, hard on Sunday.", today}},
		Open:    func() screen.Route { return m.openCourse(m.dailyCourse()) },
	}, {
		Section: mode.Practice, Title: "ConnectN puzzles", Blurb: "Proven, and near your rating",
		Preview: preview(sample(board.Standard(), "45423434"), "Win, or find the only defence."),
		Open:    func() screen.Route { return m.Practise("") },
	}, mistakes}
}

// shareText returns a daily result in one line that names no column.
func shareText(attempt records.Attempt, streak int) string {
	text := fmt.Sprintf("dropline puzzle %s: ", attempt.Daily)
	switch {
	case attempt.Solved:
		text += "solved at the first try"
	case attempt.Assisted:
		text += "not solved"
	default:
		text += "solved after " + game.Count(attempt.Misses, "wrong move")
	}
	if streak > 1 {
		text += fmt.Sprint(", streak ", streak)
	}
	return text
}

// newPuzzleChoice returns the form that chooses puzzles by idea and board. It takes
// the place of the puzzles that it was opened from.
func (m *Mode) newPuzzleChoice(request puzzle.Request) *screen.Form {
	const anyIdea = "Any"
	ideas, titles := append([]coach.Idea{coach.NoIdea}, coach.Ideas()...), []string{anyIdea}
	for _, each := range coach.Ideas() {
		titles = append(titles, each.Title())
	}
	idea, size := screen.ChoiceField("Idea", "Idea", titles[slices.Index(ideas, request.Idea)], titles...), newShapeFields(request.Shape)
	chosen := func() coach.Idea { return ideas[slices.Index(titles, idea.Value())] }
	return &screen.Form{
		Title: "Puzzles • choose", Fields: append([]*screen.Field{idea}, size.fields()...), Verb: "Start",
		Remark: func() string { return chosen().Meaning() },
		Start: func() screen.Route {
			return screen.Instead{Route: m.Puzzles(puzzle.Request{Shape: size.shape(), Seed: m.env.NewSeed(), Idea: chosen()})}
		},
	}
}
