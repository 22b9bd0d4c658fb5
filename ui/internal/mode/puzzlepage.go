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

// puzzlePage sets the puzzles of a series, one after another.
type puzzlePage struct {
	trainer *Trainer
	series  Series
	player  string

	// try stays on show while work makes the next puzzle, judges a move or finds a hint.
	try  Try
	work screen.Job[Try]
}

func (p *puzzlePage) Init() tea.Cmd { return p.set(p.try.Request, p.try.Attempt.Story) }

// set makes a puzzle, which may have been begun before.
func (p *puzzlePage) set(request Request, story records.Story) tea.Cmd {
	return p.work.Start(func(ctx context.Context) (Try, error) {
		task, err := p.series.Make(ctx, request)
		if err != nil {
			task = Task{}
		}
		try := Try{Task: task, Request: request, Length: p.series.Length, failure: err}
		try.tell(story)
		return try, ctx.Err()
	})
}

// change has a move or a hint made on a copy of the try, which then takes its place.
func (p *puzzlePage) change(step func(context.Context, *Try) error) tea.Cmd {
	try := p.try
	try.Puzzle = try.Clone()
	return p.work.Start(func(ctx context.Context) (Try, error) {
		err := step(ctx, &try)
		return try, err
	})
}

// Waiting holds the keys, so that none is lost.
func (p *puzzlePage) Waiting() bool { return p.work.Running() }

func (p *puzzlePage) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		p.work.Drop() // It may hold why the last key did nothing.
		return p.press(msg)
	case screen.PointerMsg:
		return nil, p.pick(msg)
	}
	if try := p.work.Accept(msg); try != nil {
		p.try = *try
		if p.try.unscored {
			p.score()
		}
	}
	return nil, nil
}

func (p *puzzlePage) press(msg tea.KeyMsg) (screen.Route, tea.Cmd) {
	switch keys := p.keys(); {
	case key.Matches(msg, keys.next) && p.try.isLast():
		return screen.Instead{Route: p.series.Then.Open()}, nil
	case key.Matches(msg, keys.next):
		return nil, p.set(p.series.Scoring.Next(p.try.Request), "")
	case key.Matches(msg, keys.reread):
		return nil, p.set(Request{Seed: p.try.Seed}, "")
	case key.Matches(msg, keys.study):
		return p.try.Study(), nil
	case key.Matches(msg, keys.copy):
		return nil, term.Copy(p.report().Copy)
	case key.Matches(msg, keys.hint):
		return nil, p.change(func(ctx context.Context, try *Try) error { return try.hint(ctx, len(p.series.Hints)) })
	default:
		return nil, p.pick(msg)
	}
}

func (p *puzzlePage) pick(msg tea.Msg) tea.Cmd {
	if p.try.Puzzle == nil || p.Waiting() {
		return nil
	}
	move, chosen := p.try.Pick(msg)
	if !chosen || p.try.Over() {
		return nil
	}
	return p.change(func(ctx context.Context, try *Try) error { return try.play(ctx, move) })
}

func (p *puzzlePage) score() {
	p.try.unscored = false
	p.try.Attempt.Player = p.player
	p.try.Attempt.Kind = p.trainer.Kind
	p.try.Attempt.At = p.trainer.Env.Now()
	p.try.Attempt.Unfinished = !p.try.Over()
	if attempt, store := p.series.Scoring.Score(p.try); store {
		p.try.Stored = true
		p.trainer.Env.Keeper.Write(func(store *records.Store) error { return store.Attempted(attempt) })
	}
}

func (p *puzzlePage) report() Report { return p.series.Scoring.Report(p.try) }

func (p *puzzlePage) Close() string {
	p.work.Drop()
	p.try.Left = true
	p.score()
	return p.report().Parting
}

// puzzleKeys is the page's own keys. Those that do not apply are disabled.
type puzzleKeys struct{ next, copy, hint, study, reread key.Binding }

func (p *puzzlePage) keys() puzzleKeys {
	report, next, over := p.report(), "next", p.try.Over()
	if p.try.isLast() {
		next = p.series.Then.Name
	}
	hint := p.series.Hints[min(p.try.hints, len(p.series.Hints)-1)]
	return puzzleKeys{
		next:   screen.When(over || p.try.failure != nil, screen.Bind("enter", cmp.Or(report.Next, next), "enter", "n")),
		copy:   screen.When(report.Copy != "", CopyKey),
		hint:   screen.When(p.try.Puzzle != nil && !over, screen.Bind("h", hint, "h")),
		study:  screen.When(over && p.try.Study != nil, screen.Bind("v", "study", "v")),
		reread: screen.When(report.Reread, screen.Bind("r", "reread", "r")),
	}
}

// CopyKey copies the result of either daily.
var CopyKey = screen.Bind("c", "copy result", "c")

func (p *puzzlePage) Describe() screen.Description {
	var boardKeys []key.Binding
	var help screen.Help
	if p.try.Puzzle != nil {
		boardKeys, help = p.try.Describe()
	}
	report, keys := p.report(), p.keys()
	return screen.Description{
		Title: p.series.Title, Aside: report.Aside, Help: &help,
		Keys:    slices.Concat([]key.Binding{keys.next, keys.copy, keys.hint}, boardKeys, []key.Binding{keys.reread, keys.study}),
		Confirm: []key.Binding{screen.When(report.AtStake, screen.Bind("h", "for a hint: the puzzle will count as missed", "h"))},
	}
}

func (p *puzzlePage) Draw(c draw.Canvas) {
	const widest = 60
	switch {
	case p.try.failure != nil:
		Preview{Caption: []string{game.Sentence(p.try.failure)}}.Draw(c.Centre(widest, c.Height()))
	case p.try.Puzzle == nil:
		Preview{Caption: []string{"Making a puzzle…"}}.Draw(c)
	case p.work.Err() != nil:
		p.try.Draw(c, draw.Bad.Render(game.Sentence(p.work.Err())))
	default:
		p.try.Draw(c, p.report().Status)
	}
}
