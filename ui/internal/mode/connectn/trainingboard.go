package connectn

import (
	"context"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/coach"
	"dropline/connectn/train"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// trainingBoard is a game of training, on the page of puzzles.
type trainingBoard struct {
	practice
	teacher *train.Teacher
	game    train.Game
	earlier train.Game // before the last move
}

// skipMove stands for the rest of a plan.
const skipMove = -1

func newTrainingBoard(teacher *train.Teacher, game train.Game) *trainingBoard {
	p := &trainingBoard{practice: practice{title: "Defence: " + game.Defence.String(), help: trainingHelp}, teacher: teacher, game: game}
	p.picker.col = game.Board.Shape().Cols / 2
	p.setTask()
	return p
}

// setTask shows the game's board, and what to do there.
func (p *trainingBoard) setTask() {
	p.position, p.over, p.task = p.game.Board, p.game.Finished, p.game.Task
	p.walk.carried, p.walk.rule = p.game.Plan, p.game.Rule
	switch {
	case p.over:
		p.say("", p.position, coach.Explanation{})
		p.task = "You kept the win unaided " + unaided(p.game.Record) + "."
	case p.task == "" && p.walk.why.Reason == "":
		p.task = p.position.Turn().String() + " to play and win. " + trainingRule
	}
}

func (p *trainingBoard) Clone() mode.Puzzle { return new(*p) }

func (p *trainingBoard) skipKey() key.Binding {
	return screen.When(p.game.Plan != nil && !p.over, screen.Bind("n", "skip the rest", "n"))
}

func (p *trainingBoard) backKey() key.Binding {
	return screen.When(p.game.Detour, screen.Bind("u", "take it back", "u"))
}

func (p *trainingBoard) Pick(msg tea.Msg) (col int, chosen bool) {
	switch pressed, _ := msg.(tea.KeyMsg); {
	case key.Matches(pressed, p.skipKey()):
		return skipMove, true
	case key.Matches(pressed, p.backKey()):
		p.game = p.earlier
		p.game.Detour = false
		p.setTask()
	}
	return p.practice.Pick(msg)
}

func (p *trainingBoard) Play(ctx context.Context, col int) (right bool, err error) {
	if col == skipMove {
		p.game.Finished = true
		p.setTask()
		return true, nil
	}
	p.earlier = p.game
	p.game, right, err = p.teacher.Play(ctx, p.game, col)
	p.say("", p.position, p.game.Remark)
	p.setTask()
	switch {
	case !right:
		p.heading = draw.Bad.Render("Taken back: try again.")
	case p.game.Remark.Plan != nil && !p.over:
		p.heading = draw.Good.Render(" A plan holds! ")
		p.walk.why.Reason = "" // The board shows its group, and the rules need the room.
	case !p.game.Detour && !p.over:
		p.heading = draw.Good.Render(" Right ")
	}
	return right, err
}

// Hint counts as a slip, unless it only spells out a plan's rule.
func (p *trainingBoard) Hint(ctx context.Context, _ int) error {
	advice, err := p.teacher.Advise(ctx, p.position, p.game.Plan)
	if p.game.Plan == nil {
		p.game.Slip()
	}
	p.say(draw.Accent.Renderf("Hint: column %d", advice.Col+1), p.position, advice.Explanation)
	p.setTask()
	p.pointAt(advice.Col)
	p.task = ""
	return err
}

const trainingRule = "Any move that keeps the win is right, and one that gives it away is taken back."

var trainingHelp = screen.Help{
	Rules: []string{
		trainingRule + " The move to learn heads most directly for a plan: a few rules that win without looking ahead.",
		"Three games in a row without a slip or a hint bring the next defence: loose, sound, and then the longest. " +
			"Beat that to master O's first reply. A position at which you slipped comes back until you know it.",
	},
	Keys: []screen.Term{
		{Name: "u", Means: "take back a move that wins, but is not the one to learn"},
		{Name: "n", Means: "once you have a plan, skip the rest of the game"},
	},
}

func (p *trainingBoard) Describe() ([]key.Binding, screen.Help) {
	keys, help := p.practice.Describe()
	return append([]key.Binding{p.skipKey(), p.backKey()}, keys...), help
}
