package connectn

import (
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
	// earlier is the game before the learner's last move.
	game, earlier train.Game
	walk          walk
	picker        picker
	stage         stage
}

// skipMove stands for the rest of a plan.
const skipMove = -1

func (p *trainingBoard) Clone() mode.Puzzle { return new(*p) }

func (p *trainingBoard) Over() bool { return p.game.Finished }

func (p *trainingBoard) skipKey() key.Binding {
	return screen.When(p.game.Plan != nil && !p.Over(), screen.Bind("n", "skip the rest", "n"))
}

func (p *trainingBoard) backKey() key.Binding {
	return screen.When(p.game.Event == train.Detour, screen.Bind("u", "take it back", "u"))
}

func (p *trainingBoard) Pick(msg tea.Msg) (col int, chosen bool) {
	pressed, _ := msg.(tea.KeyMsg)
	switch {
	case p.walk.press(msg):
	case key.Matches(pressed, p.skipKey()):
		return skipMove, true
	case key.Matches(pressed, p.backKey()):
		p.game = p.earlier
		p.game.Event = train.Begun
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
	if p.game, err = p.teacher.Play(ctx, p.game, col); err != nil {
		return false, err
	}
	p.walk = newWalk(p.earlier.Board, p.game.Remark)
	return p.game.Event != train.Slipped, nil
}

func (p *trainingBoard) Hint(ctx context.Context, _ int) (err error) {
	if p.game, err = p.teacher.Hint(ctx, p.game); err != nil {
		return err
	}
	p.walk = newWalk(p.game.Board, p.game.Remark)
	p.picker = picker{col: p.game.Remark.Line[0]}
	return nil
}

var trainingHelp = screen.Help{
	Rules: []string{
		"Play a won game to its end. Any move that keeps the win is right, and one that gives it away is taken back. " +
			"The move to learn is the one that heads most directly for a plan: a few rules that win without looking ahead.",
		"Two games without a slip or a hint bring the next defence: loose, sound, and then the longest. Three in a row " +
			"against that master O's first reply. A position at which you slipped comes back until you know it.",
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

var trainingHeadings = map[train.Event]string{
	train.Taught:  draw.Good.Render(" The move to learn "),
	train.Planned: draw.Good.Render(" You have a plan! "),
	train.Slipped: draw.Bad.Render("Taken back."),
	train.Hinted:  draw.Accent.Render("Hint"),
}

func (p *trainingBoard) Draw(c draw.Canvas, status string) {
	played := p.game
	scene := draw.SceneOfBoard(played.Board, p.picker.col)
	scene.Still = p.picker.pointing
	if p.Over() {
		scene = draw.PictureOfBoard(played.Board)
	}
	said := p.walk.show(&scene, trainingHeadings[played.Event])
	if !p.walk.away() {
		p.addTask(&said)
	}
	around := p.stage.draw(c, scene, besideWords)
	if status == "" && !p.walk.away() {
		status = p.status()
	}
	around.announce(status)
	around.drawNote(said, 0)
}

// addTask adds to a note what the learner has to do now or, at the end, how they did.
func (p *trainingBoard) addTask(said *note) {
	played := p.game
	said.title = "Defence: " + played.Defence.String()
	switch {
	case p.Over():
		said.heading = ""
		said.text = "You kept the win unaided " + unaided(played.Record) + "."
		if len(played.Slips) > 0 {
			said.text += " Where you slipped will come back."
		}
	case played.Event == train.Hinted:
	case played.Event == train.Begun && played.Board.Played() == played.Given:
		said.text = "Any move that keeps the win is right, and one that gives it away is taken back.\n\n" + played.Task
	case played.Event == train.Slipped:
		said.plan = nil
		said.text += "\n\nTry again, or press h."
	default:
		said.text = strings.TrimSpace(said.text + "\n\n" + played.Task)
	}
	if played.Plan != nil && !p.Over() {
		said.plan, said.rule = played.Plan, played.Rule
	}
}

func (p *trainingBoard) status() string {
	position := p.game.Board
	switch {
	case p.Over():
		return draw.Good.Render(" Won ")
	case position.Played() == p.game.Given:
		return draw.Chip(position.Turn()) + draw.Strong.Render(" to play and win")
	default:
		return draw.Strong.Render("Your turn") + draw.Faint.Renderf(" • %v played %d", position.Turn().Opponent(), draw.LastMove(position).Col+1)
	}
}
