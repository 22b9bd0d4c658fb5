package mode

import (
	"cmp"
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// puzzlePage sets the puzzles of a series, and makes each while the one before is solved.
type puzzlePage struct {
	trainer *Trainer
	series  Series
	player  string

	request       Request // of the current puzzle
	current, next screen.Job[Task]
	progress      progress
	answer        screen.Job[answer]
}

// progress is what the player has done of the current puzzle.
type progress struct {
	puzzle  Puzzle // nil until it is made
	story   records.Story
	hints   int   // for this move
	wrong   []int // the moves that were refuted in its place
	stored  bool
	refusal string // why the last key did nothing
}

// answer is the puzzle after a move or a hint, which is the step.
type answer struct {
	puzzle Puzzle
	step   records.Story
	move   int
}

func (p *puzzlePage) Init() tea.Cmd { return p.prepare(&p.current, p.request) }

func (p *puzzlePage) prepare(job *screen.Job[Task], request Request) tea.Cmd {
	return job.Start(func(ctx context.Context) (Task, error) { return p.series.Make(ctx, request) })
}

func (p *puzzlePage) isLast() bool { return p.request.Number+1 == p.series.Length }

// begin sets the current puzzle, if it is made, and starts on the next.
func (p *puzzlePage) begin() tea.Cmd {
	if task := p.current.Result(); task != nil {
		p.progress.puzzle = task.Puzzle
	}
	if p.current.Running() || p.isLast() || p.series.InTurn {
		return nil
	}
	return p.prepare(&p.next, p.series.Scoring.Next(p.request))
}

// goOn moves to the next puzzle, or to what follows the series.
func (p *puzzlePage) goOn() (screen.Route, tea.Cmd) {
	if p.isLast() {
		return screen.Instead{Route: p.series.Then.Open()}, nil
	}
	p.progress = progress{}
	p.request = p.series.Scoring.Next(p.request)
	if p.series.InTurn {
		return nil, p.prepare(&p.current, p.request)
	}
	p.current = p.next
	p.next = screen.Job[Task]{}
	return nil, p.begin()
}

func (p *puzzlePage) isOver() bool { return p.progress.puzzle != nil && p.progress.puzzle.Over() }

// Waiting holds the keys while a move is judged or a puzzle made in turn, so that none is lost.
func (p *puzzlePage) Waiting() bool {
	return p.answer.Running() || (p.series.InTurn && p.current.Running())
}

func (p *puzzlePage) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	p.next.Accept(msg)
	if p.current.Running() {
		p.current.Accept(msg)
		if !p.current.Running() {
			return nil, p.begin()
		}
	}
	if got := p.answer.Accept(msg); got != nil {
		p.take(*got)
	} else if err := p.answer.Err(); err != nil {
		p.progress.refusal = game.Sentence(err)
		p.answer.Drop()
	}
	return nil, nil
}

func (p *puzzlePage) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	p.progress.refusal = ""
	switch keys := p.keys(); {
	case key.Matches(msg, keys.next):
		return p.goOn()
	case key.Matches(msg, keys.choose):
		return screen.Open{Screen: p.series.Choose()}, nil
	case key.Matches(msg, keys.reread):
		p.progress = progress{}
		p.request.Number = 0
		return nil, p.Init()
	case key.Matches(msg, keys.study):
		return p.current.Result().Study(), nil
	case key.Matches(msg, keys.copy):
		return nil, term.Copy(p.report().Copy)
	case key.Matches(msg, keys.hint):
		puzzle, step := p.progress.puzzle.Clone(), p.nextHint()
		return nil, p.answer.Start(func(ctx context.Context) (answer, error) {
			return answer{puzzle: puzzle, step: records.Hint}, puzzle.Hint(ctx, step)
		})
	default:
		return nil, p.pick(msg)
	}
}

func (p *puzzlePage) pick(msg tea.Msg) tea.Cmd {
	if p.progress.puzzle == nil || p.Waiting() {
		return nil
	}
	move, chosen := p.progress.puzzle.Pick(msg)
	if !chosen || p.isOver() {
		return nil
	}
	p.progress.refusal = ""
	puzzle := p.progress.puzzle.Clone()
	return p.answer.Start(func(ctx context.Context) (answer, error) {
		right, err := puzzle.Play(ctx, move)
		if right {
			return answer{puzzle, records.Right, move}, err
		}
		return answer{puzzle, records.Wrong, move}, err
	})
}

func (p *puzzlePage) nextHint() int { return min(p.progress.hints, len(p.series.Hints)-1) }

// take adds an answer to the story, unless it tells nothing new.
func (p *puzzlePage) take(got answer) {
	now := &p.progress
	now.puzzle = got.puzzle
	switch {
	case got.step == records.Right:
		now.hints = 0
		now.wrong = nil
	case got.step == records.Wrong && !slices.Contains(now.wrong, got.move):
		now.wrong = append(now.wrong, got.move)
	case got.step == records.Hint && now.hints < len(p.series.Hints):
		now.hints++
	default:
		return
	}
	now.story += got.step
	if got.step != records.Right || p.isOver() {
		p.score(p.try())
	}
}

func (p *puzzlePage) score(try Try) {
	if attempt, store := p.series.Scoring.Score(try); store {
		p.progress.stored = true
		p.trainer.Env.Keeper.Write(func(store *records.Store) error { return store.Attempted(attempt) })
	}
}

func (p *puzzlePage) try() Try {
	try := Try{Number: p.request.Number, Length: p.series.Length, Stored: p.progress.stored}
	if p.progress.puzzle == nil {
		return try
	}
	try.Task = *p.current.Result()
	try.Puzzle = p.progress.puzzle
	attempt, story := &try.Attempt, p.progress.story
	attempt.Player = p.player
	attempt.Kind = p.trainer.Kind
	attempt.At = p.trainer.Env.Now()
	attempt.Story = story
	attempt.Solved = story.Without(records.Right) == ""
	attempt.Misses = story.Count(records.Wrong)
	attempt.Assisted = story.Count(records.Hint) > 0
	attempt.Unfinished = !p.isOver()
	return try
}

func (p *puzzlePage) report() Report { return p.series.Scoring.Report(p.try()) }

func (p *puzzlePage) Close() string {
	parting := p.report().Parting
	if try := p.try(); try.Puzzle != nil {
		try.Left = true
		p.score(try)
	}
	p.current.Drop()
	p.next.Drop()
	p.answer.Drop()
	return parting
}

// puzzleKeys is the page's own keys. Those that do not apply are disabled.
type puzzleKeys struct{ next, copy, hint, study, choose, reread key.Binding }

func (p *puzzlePage) keys() puzzleKeys {
	report, next := p.report(), "next"
	if p.isLast() {
		next = p.series.Then.Name
	}
	isOpen := p.progress.puzzle != nil && !p.isOver()
	return puzzleKeys{
		next:   screen.When(p.isOver() || p.current.Err() != nil, screen.Bind("enter", cmp.Or(report.Next, next), "enter", "n")),
		copy:   screen.When(report.Copy != "", CopyKey),
		hint:   screen.When(isOpen, screen.Bind("h", p.series.Hints[p.nextHint()], "h")),
		study:  screen.When(p.isOver() && p.current.Result().Study != nil, screen.Bind("v", "study", "v")),
		choose: screen.When(p.series.Choose != nil, screen.Bind("i", "choose", "i")),
		reread: screen.When(report.Reread, screen.Bind("r", "reread", "r")),
	}
}

// CopyKey copies the result of either daily.
var CopyKey = screen.Bind("c", "copy result", "c")

func (p *puzzlePage) Describe() screen.Description {
	var boardKeys []key.Binding
	var help screen.Help
	if p.progress.puzzle != nil {
		boardKeys, help = p.progress.puzzle.Describe()
	}
	report, keys := p.report(), p.keys()
	help.Rules = slices.Concat(report.Rules, help.Rules)
	return screen.Description{
		Title: p.series.Title, Aside: report.Aside, Help: &help,
		Keys:    slices.Concat([]key.Binding{keys.next, keys.copy, keys.hint}, boardKeys, []key.Binding{keys.reread, keys.study, keys.choose}),
		Confirm: []key.Binding{screen.When(report.AtStake, screen.Bind("h", "for a hint: the puzzle will count as missed", "h"))},
	}
}

func (p *puzzlePage) Draw(c draw.Canvas) {
	const widest = 60
	switch err := p.current.Err(); {
	case err != nil:
		Preview{Caption: []string{game.Sentence(err)}}.Draw(c.Centre(widest, c.Height()))
	case p.progress.puzzle == nil:
		Preview{Caption: []string{"Making a puzzle…"}}.Draw(c)
	case p.progress.refusal != "":
		p.progress.puzzle.Draw(c, draw.Bad.Render(p.progress.refusal))
	default:
		p.progress.puzzle.Draw(c, p.report().Status)
	}
}
