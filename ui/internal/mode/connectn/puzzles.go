package connectn

import (
	"context"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// puzzles is the page that sets a course of puzzles, one after another.
type puzzles struct {
	mode          *Mode
	course        course
	player        string
	calendar      records.Calendar // as it was when the page opened
	rating, tried int

	number            int // of the current puzzle, from 0
	current, upcoming screen.Job[task]
	trial             trial
	judging           screen.Job[puzzle.Attempt]
	share             string // the daily result

	table  table
	picker picker
}

// trial is how the current puzzle is going.
type trial struct {
	puzzle.Attempt
	start, position *board.Board // nil until the puzzle is made
	gaveUp, filed   bool
	gain            int // in rating
	line            lineShown
	note            string
}

func (t *trial) done() bool { return t.gaveUp || t.State == puzzle.Solved }

// Init starts on the first puzzle.
func (p *puzzles) Init() tea.Cmd { return p.pose(&p.current, 0) }

func (p *puzzles) has(number int) bool { return p.course.length == 0 || number < p.course.length }

func (p *puzzles) pose(job *screen.Job[task], number int) tea.Cmd {
	if !p.has(number) {
		return nil
	}
	pose, rating := p.course.pose, p.rating
	return job.Start(func(ctx context.Context) (task, error) { return pose(ctx, number, rating) })
}

// begin sets the current puzzle, if it is made, and has the next one made meanwhile.
func (p *puzzles) begin() tea.Cmd {
	p.trial = (trial{})
	if p.current.Running() {
		return nil
	}
	if posed := p.current.Result(); posed != nil {
		p.trial.Attempt = puzzle.Attempt{Puzzle: posed.Puzzle}
		p.trial.start, _ = posed.Board() // It is as it was made, so it is legal.
		p.trial.position, p.picker = p.trial.start, picker{col: posed.Shape.Cols / 2}
	}
	return p.pose(&p.upcoming, p.number+1)
}

// Update handles a key, the mouse, a new puzzle or the judgement of a move.
func (p *puzzles) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.trial.note = ""
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	p.upcoming.Accept(msg)
	if awaited := p.current.Running(); awaited {
		p.current.Accept(msg)
		if !p.current.Running() {
			return nil, p.begin()
		}
	}
	if attempt := p.judging.Accept(msg); attempt != nil {
		p.trial.Attempt, p.trial.line = *attempt, lineShown{}
		p.trial.position, _ = attempt.Board()
		if p.trial.done() {
			p.file()
		}
	}
	return nil, nil
}

// canGoOn reports whether the current puzzle is done with, or could not be made.
func (p *puzzles) canGoOn() bool { return p.trial.done() || p.current.Err() != nil }

func (p *puzzles) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	switch t := &p.trial; {
	case p.canGoOn() && key.Matches(msg, nextPuzzleKey) && !p.has(p.number+1):
		return screen.Back{}, nil
	case p.canGoOn() && key.Matches(msg, nextPuzzleKey):
		p.number++
		p.current, p.upcoming = p.upcoming, screen.Job[task]{}
		return nil, p.begin()
	case p.course.request != nil && key.Matches(msg, chooseKey):
		return screen.Open{Screen: p.mode.newPuzzleChoice(*p.course.request)}, nil
	case t.start == nil:
	case key.Matches(msg, lineKey):
		t.line.toggled = !t.line.toggled
	case !t.done() && key.Matches(msg, answerKey):
		p.judging.Drop()
		t.gaveUp, t.line = true, lineShown{}
		p.file()
	case t.done() && key.Matches(msg, studyKey):
		return p.mode.Study(notation.Position{Board: t.start.Clone()}), nil
	case p.share != "" && key.Matches(msg, copyKey):
		t.note = "Copied: " + p.share
		return nil, term.Copy(p.share)
	default:
		return nil, p.pick(msg)
	}
	return nil, nil
}

func (p *puzzles) pick(msg tea.Msg) tea.Cmd {
	if p.trial.start == nil || p.trial.done() || !p.picker.update(msg, p.trial.start.Shape()) || p.judging.Running() {
		return nil
	}
	teacher, attempt, col := p.mode.coach, p.trial.Attempt, p.picker.col
	if !p.trial.position.CanDrop(col) {
		p.trial.note = "That column is full."
		return nil
	}
	return p.judging.Start(func(ctx context.Context) (puzzle.Attempt, error) { return attempt.Play(ctx, teacher, col) })
}

// isRated is false where the player could know the answer: a seed prints it.
func (p *puzzles) isRated() bool { return p.course.request != nil && p.mode.env.Seed == nil }

// file stores how the current puzzle went, once, and rates it. Only the first try at a
// daily puzzle counts.
func (p *puzzles) file() {
	t, posed := &p.trial, p.current.Result()
	if t.filed {
		return
	}
	t.filed = true
	attempt := records.Attempt{
		Player: p.player, Kind: records.KindConnectN, Puzzle: posed.Shape.String() + ":" + posed.Moves,
		Idea: string(posed.Idea), Difficulty: posed.Difficulty, Daily: posed.daily, Card: posed.card, At: p.mode.env.Now(),
		Solved: t.State == puzzle.Solved && t.Wrong == 0, Misses: t.Wrong, Assisted: t.State != puzzle.Solved,
	}
	if p.isRated() {
		attempt.Rating = ratingAfterPuzzle(p.rating, p.tried, posed.Difficulty, attempt.Solved)
		t.gain = attempt.Rating - p.rating
		p.rating = attempt.Rating
		p.tried++
	}
	if posed.daily != "" {
		day, streak := p.calendar.On(posed.daily), p.calendar.StreakAfter(posed.daily)
		if day.Puzzle != nil {
			p.share = shareText(*day.Puzzle, streak)
			return
		}
		p.share = shareText(attempt, streak)
	}
	p.mode.env.Keeper.Write(func(store *records.Store) error { return store.Attempted(attempt) })
}

// Close calls off the work. Leaving takes back no wrong move.
func (p *puzzles) Close() string {
	if p.trial.Wrong > 0 {
		p.file()
	}
	p.current.Drop()
	p.upcoming.Drop()
	p.judging.Drop()
	return p.share
}
