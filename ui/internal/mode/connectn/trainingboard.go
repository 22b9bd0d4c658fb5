package connectn

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/train"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// trainingBoard is a game of training, on the page of puzzles.
type trainingBoard struct {
	teacher *train.Teacher
	game    train.Game
	earlier train.Game // before the last move
	walk    walk       // through the last remark or hint
	heading string     // over that; styled
	task    string     // under it
	picker  picker
	stage   stage
}

// skipMove stands for the rest of a plan.
const skipMove = -1

func (p *trainingBoard) Clone() mode.Puzzle { return new(*p) }

func (p *trainingBoard) Over() bool { return p.game.Finished }

func (p *trainingBoard) skipKey() key.Binding {
	return screen.When(p.game.Plan != nil && !p.Over(), screen.Bind("n", "skip the rest", "n"))
}

func (p *trainingBoard) backKey() key.Binding {
	return screen.When(p.game.Detour, screen.Bind("u", "take it back", "u"))
}

func (p *trainingBoard) Pick(msg tea.Msg) (col int, chosen bool) {
	switch pressed, _ := msg.(tea.KeyMsg); {
	case p.walk.press(msg):
	case key.Matches(pressed, p.skipKey()):
		return skipMove, true
	case key.Matches(pressed, p.backKey()):
		p.game, p.task = p.earlier, ""
		p.game.Detour = false
	default:
		chosen = p.picker.update(msg, p.game.Board.Shape())
	}
	return p.picker.col, chosen
}

func (p *trainingBoard) Play(ctx context.Context, col int) (right bool, err error) {
	if col == skipMove {
		p.game.Finished = true
		p.walk = walk{}
		return true, nil
	}
	p.earlier = p.game
	p.game, right, err = p.teacher.Play(ctx, p.game, col)
	if err != nil {
		return false, err
	}
	p.walk = newWalk(p.earlier.Board, p.game.Remark)
	switch {
	case !right:
		p.heading, p.task = draw.Bad.Render("Taken back."), "Try again, or press h."
	case p.game.Remark.Plan != nil:
		p.heading, p.task = draw.Good.Render(" A plan holds! "), p.game.Task
	default:
		p.heading, p.task = "", p.game.Task
	}
	return right, nil
}

// Hint counts as a slip, unless it only spells out a plan's rule.
func (p *trainingBoard) Hint(ctx context.Context, _ int) error {
	advice, err := p.teacher.Advise(ctx, p.game.Board, p.game.Plan)
	if p.game.Plan == nil {
		p.game.Slip()
	}
	p.walk = newWalk(p.game.Board, advice.Explanation)
	p.heading, p.task = draw.Accent.Renderf("Hint: column %d", advice.Col+1), ""
	p.picker = picker{col: advice.Col}
	return err
}

const trainingRule = "Any move that keeps the win is right, and one that gives it away is taken back."

var trainingHelp = screen.Help{
	Rules: []string{
		trainingRule + " The move to learn heads most directly for a plan: a few rules that win without looking ahead.",
		"Three games in a row without a slip or a hint bring the next defence: loose, sound, and then the longest. " +
			"Beat that to master O's first reply. A position at which you slipped comes back until you know it.",
	},
	Keys: slices.Concat([]screen.Term{
		{Name: "←→ space, 1-9", Means: "move and drop, as in a game; or click"},
		{Name: "u", Means: "take back a move that wins, but is not the one to learn"},
		{Name: "n", Means: "once you have a plan, skip the rest of the game"},
	}, walkHelp),
	Terms: terms,
}

func (p *trainingBoard) Describe() ([]key.Binding, screen.Help) {
	keys := append([]key.Binding{p.skipKey(), p.backKey()}, p.walk.keys()...)
	if !p.Over() {
		keys = append(keys, connectn.Keys().Drop, screen.Bind("←→", "move"))
	}
	return keys, *p.stage.help(trainingHelp)
}

func (p *trainingBoard) Draw(c draw.Canvas, refusal string) {
	position := p.game.Board
	scene := draw.SceneOfBoard(position, p.picker.col)
	scene.Still = p.picker.pointing
	status := draw.Chip(position.Turn()) + draw.Strong.Render(" to play and win")
	said := p.walk.show(&scene, p.heading)
	switch {
	case p.walk.away():
		status = ""
	case p.Over():
		scene = draw.PictureOfBoard(position)
		status = draw.Good.Render(" Won ")
		said = note{text: "You kept the win unaided " + unaided(p.game.Record) + "."}
	default:
		said.text = cmp.Or(strings.TrimSpace(said.text+"\n\n"+p.task), trainingRule)
		if p.game.Plan != nil {
			said.plan, said.rule = p.game.Plan, p.game.Rule
		}
	}
	said.title = "Defence: " + p.game.Defence.String()
	around := p.stage.draw(c, scene, besideWords)
	around.announce(cmp.Or(refusal, status))
	around.drawNote(said, 0)
}
