package mode

import (
	"context"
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
	// Hint shows one of the series' Hints for the next move, counting from 0.
	Hint(ctx context.Context, step int) error
	Over() bool
	// Describe returns the board's own keys and help.
	Describe() ([]key.Binding, screen.Help)
	// Draw paints the board, its words and the status, which is styled and may be empty.
	Draw(c draw.Canvas, status string)
}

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

// Try is how a puzzle of a series is going.
type Try struct {
	// Task has the puzzle as it stands, or nil if none is made.
	Task
	// Request has its Number, which counts from 0 in a series of that Length.
	Request
	Length int
	// Stored says that Score has had something stored of this puzzle, and Left that the page is closing.
	Stored, Left bool

	failure  error // why there is no puzzle
	hints    int   // for this move
	wrong    []int // the moves that were refuted in its place
	unscored bool  // a slip or the end
}

// Over reports whether the puzzle was made, and has come to its end.
func (t *Try) Over() bool { return t.Puzzle != nil && t.Puzzle.Over() }

func (t *Try) isLast() bool { return t.Number+1 == t.Length }

// tell adds to the story.
func (t *Try) tell(steps records.Story) {
	attempt := &t.Attempt
	attempt.Story += steps
	attempt.Solved = attempt.Story.Without(records.Right) == ""
	attempt.Misses = attempt.Story.Count(records.Wrong)
	attempt.Assisted = attempt.Story.Count(records.Hint) > 0
}

// play makes a move. A wrong one counts only the first time.
func (t *Try) play(ctx context.Context, move int) error {
	right, err := t.Play(ctx, move)
	if right {
		t.hints, t.wrong = 0, nil
		t.tell(records.Right)
		t.unscored = t.Over()
	} else if !slices.Contains(t.wrong, move) {
		t.wrong = append(slices.Clip(t.wrong), move)
		t.tell(records.Wrong)
		t.unscored = true
	}
	return err
}

// hint shows the next of so many hints, or the last again, which does not count.
func (t *Try) hint(ctx context.Context, most int) error {
	if t.hints < most {
		t.hints++
		t.tell(records.Hint)
		t.unscored = true
	}
	return t.Hint(ctx, t.hints-1)
}

// Series is a run of puzzles.
type Series struct {
	Title string
	// Length is 0 if there is no end.
	Length int
	// Make runs in a command.
	Make func(context.Context, Request) (Task, error)
	// Scoring, if nil, is Unrated.
	Scoring Scoring
	// Hints names each hint that a move has. If nil, they are the idea, its cells and the move.
	Hints []string
	// Then is where the last puzzle leads. If nil, it is back to the menu.
	Then *Link
}

// Link is a way on, and its name in the footer.
type Link struct {
	Name string
	Open func() screen.Route
}

// Trainer sets one game's puzzles and lessons.
type Trainer struct {
	Env         *screen.Env
	Name        string // of the game
	Kind        records.Kind
	Elo         game.Elo
	FirstRating int
	Lessons     []Lesson
	// AfterLessons, unless nil, is where the last lesson leads.
	AfterLessons *Link
}

// Open returns the way to a series.
func (t *Trainer) Open(series Series) screen.Route {
	if series.Scoring == nil {
		series.Scoring = &Unrated{}
	}
	if series.Hints == nil {
		series.Hints = []string{"hint", "show where", "show the move"}
	}
	if series.Then == nil {
		series.Then = &Link{"done", func() screen.Route { return nil }}
	}
	name := t.player()
	return Load(t.Env, name, func(known Known) screen.Route {
		page := &puzzlePage{trainer: t, series: series, player: name}
		page.try.Request, page.try.Attempt.Story = series.Scoring.Start(t, known)
		return screen.Open{Screen: page}
	})
}

func (t *Trainer) player() string { return game.CleanName(t.Env.KnownName()) }

// SeedOf returns the seed that a text stands for, in every release.
func SeedOf(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}
