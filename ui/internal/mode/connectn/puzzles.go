package connectn

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

func (m *Mode) newTrainer() *mode.Trainer {
	trainer := &mode.Trainer{Env: m.env, Name: m.Name(), Kind: m.Kind(), Elo: puzzleElo, FirstRating: puzzle.FirstRating}
	for _, lesson := range puzzle.Lessons() {
		trainer.Lessons = append(trainer.Lessons, mode.Lesson{
			Key: lesson.Key, Title: lesson.Title, Text: lesson.Explanation.Reason, Preview: preview(lesson.Example),
			Make: func(ctx context.Context, request mode.Request) (mode.Task, error) {
				if request.Number > 0 {
					return m.taskOf(lesson.Exercise(ctx, request.Number, request.Seed))
				}
				example := puzzle.Attempt{Puzzle: puzzle.Puzzle{Start: lesson.Example, Explanation: lesson.Explanation}}
				return mode.Task{Puzzle: &boardPuzzle{attempt: example, example: lesson.Title, picker: picker{col: lesson.Explanation.Line[0]}}}, nil
			},
		})
	}
	return trainer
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
		Title:  cmp.Or(chosen.Idea.Title(), m.Name()) + " puzzles",
		Choose: func() *screen.Form { return m.choosePuzzles(chosen) },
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

func (m *Mode) choosePuzzles(last puzzle.Request) *screen.Form {
	const anyIdea = "Any"
	ideas := append([]coach.Idea{coach.NoIdea}, puzzle.Ideas()...)
	idea, size := screen.ChoiceField("Idea", "Idea", cmp.Or(last.Idea.Title(), anyIdea)), newShapeFields(last.Shape)
	for _, each := range ideas {
		idea.Options = append(idea.Options, cmp.Or(each.Title(), anyIdea))
	}
	chosen := func() coach.Idea { return ideas[max(0, idea.Index())] }
	return &screen.Form{
		Title: "Puzzles • choose", Fields: append([]*screen.Field{idea}, size.fields()...), Verb: "Start",
		Remark: func() string { return chosen().Meaning() },
		Start: func() screen.Route {
			return screen.Instead{Route: m.Puzzles(puzzle.Request{Shape: size.shape(), Idea: chosen()})}
		},
	}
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
		Puzzle:  &boardPuzzle{attempt: puzzle.Attempt{Puzzle: made}, picker: picker{col: shape.Cols / 2}},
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

// boardPuzzle is a puzzle, or a lesson's example.
type boardPuzzle struct {
	attempt puzzle.Attempt
	example string             // the lesson's title, or "" for a puzzle
	hint    *coach.Explanation // nil unless that was the last thing asked for
	// won keeps a win that was played out on the board, until its line is asked for.
	won    bool
	slides slides
	picker picker
	stage  stage
}

func (p *boardPuzzle) Clone() mode.Puzzle { return new(*p) }

func (p *boardPuzzle) Over() bool { return p.attempt.State == puzzle.Solved || p.example != "" }

func (p *boardPuzzle) Pick(msg tea.Msg) (col int, chosen bool) {
	if pressed, isKey := msg.(tea.KeyMsg); isKey && key.Matches(pressed, lineKey) {
		if !p.won {
			p.slides.turn()
		}
		p.won = false
	}
	chosen = p.picker.update(msg, p.attempt.Puzzle.Start.Shape())
	return p.picker.col, chosen
}

func (p *boardPuzzle) Play(ctx context.Context, col int) (right bool, err error) {
	if !p.attempt.Board().CanDrop(col) {
		return false, fmt.Errorf("column %d is full", col+1)
	}
	p.hint = nil
	p.slides = slides{}
	p.attempt, err = p.attempt.Play(ctx, col)
	p.won = p.attempt.Board().Over()
	return p.attempt.State != puzzle.Refuted, err
}

func (p *boardPuzzle) Hint(ctx context.Context, step int) error {
	steps, err := p.attempt.HintSteps(ctx)
	if err != nil {
		return err
	}
	p.hint = &steps[step]
	p.slides = slides{}
	if len(p.hint.Line) > 0 {
		p.picker = picker{col: p.hint.Line[0]}
	}
	return nil
}

// says returns what there is to say now, under which heading, and of which position.
func (p *boardPuzzle) says() (why coach.Explanation, heading string, position *board.Board) {
	switch posed := p.attempt.Puzzle; {
	case p.won:
		return coach.Explanation{Idea: posed.Idea, Reason: posed.Reason}, draw.Faint.Render("From the start:"), p.attempt.Board()
	case p.Over():
		return posed.Explanation, "", posed.Start
	case p.hint != nil:
		return *p.hint, draw.Accent.Render("Hint"), p.attempt.Board()
	case p.attempt.State == puzzle.Refuted:
		why = p.attempt.Refutation
		why.Idea = coach.NoIdea // It may be the answer's.
		return why, draw.Bad.Render("Not that one."), p.attempt.Board()
	case len(p.attempt.Played) > 0:
		return coach.Explanation{Reason: p.attempt.Task()}, draw.Good.Render(" Right "), p.attempt.Board()
	default:
		return coach.Explanation{Reason: p.attempt.Task()}, "", posed.Start
	}
}

var puzzleHelp = screen.Help{
	Rules: []string{"Every puzzle is proven by the solver. In a win, any later move that still wins in time is right, and the " +
		"other side resists as long as it can. A wrong move is refuted, and you try again."},
	Keys: []screen.Term{
		{Name: "←→ space, 1-9", Means: "move and drop, as in a game; or click"},
		{Name: "l", Means: "show or hide a line; in a plan, show why the other side's groups are dead"},
		{Name: "v", Means: "afterwards, open the position on the study board"},
	},
	Terms: terms,
}

func (p *boardPuzzle) Describe() ([]key.Binding, screen.Help) {
	why, _, _ := p.says()
	keys := []key.Binding{p.slides.of(why).key(), screen.When(p.won, lineKey)}
	if !p.Over() {
		keys = append(keys, connectn.Keys().Drop, screen.Bind("←→", "move"))
	}
	return keys, *p.stage.help(puzzleHelp)
}

func (p *boardPuzzle) Draw(c draw.Canvas, status string) {
	why, heading, position := p.says()
	scene := draw.SceneOfBoard(position, p.picker.col)
	scene.Still = p.picker.pointing
	if p.Over() {
		scene.Piece = board.Empty
		scene.Landing = draw.Nowhere
	}
	said := p.slides.of(why).show(&scene, position, heading)
	if why.Idea == coach.NoIdea {
		said.title = "Puzzle"
	}
	said.title = cmp.Or(p.example, said.title)
	around := p.stage.draw(c, scene, wants{leastSide: 26, mostSide: 48, under: 1, instead: 5, tall: true, wordy: true})
	switch played := p.attempt.Played; {
	case status != "", p.Over():
	case len(played) > 0:
		status = draw.Strong.Render("Your turn") + draw.Faint.Renderf(" • %v played %d", position.Turn().Opponent(), played[len(played)-1]+1)
	case heading != "": // The task has given way to a hint or a refutation.
		status = draw.Strong.Render(p.attempt.Task())
	default:
		status = draw.Chip(position.Turn()) + draw.Strong.Render(" to move")
	}
	around.announce(status)
	if rest, difficulty := around.drawNote(said, 0), p.attempt.Puzzle.Difficulty; around.beside && difficulty > 0 {
		rest.WriteCentred(0, draw.Faint.Renderf("Difficulty %d", difficulty))
	}
}
