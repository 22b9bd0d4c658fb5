package connectn

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// boardPuzzle is a puzzle on the board, or a page of a lesson.
type boardPuzzle struct {
	attempt puzzle.Attempt
	// guided says that a plan's rules are shown while it is carried out. In a puzzle they wait
	// for a slip or a hint, or else a guess at the first move would solve it.
	guided bool

	// What there is to say now.
	heading string // styled
	walk    walk
	better  *board.Cell

	picker picker
	stage  stage
}

func newBoardPuzzle(made puzzle.Puzzle) *boardPuzzle {
	p := &boardPuzzle{attempt: puzzle.Attempt{Puzzle: made}, guided: made.Difficulty == 0, picker: picker{col: made.Start.Shape().Cols / 2}}
	p.sayTask("")
	return p
}

func newLessonPage(example *board.Board, why coach.Explanation) *boardPuzzle {
	p := &boardPuzzle{attempt: puzzle.Attempt{Puzzle: puzzle.Puzzle{Start: example}, State: puzzle.Solved}}
	p.say("", example, why)
	p.pointAt(why.Line)
	return p
}

func (p *boardPuzzle) say(heading string, position *board.Board, why coach.Explanation) {
	p.heading = heading
	p.walk = newWalk(position, why)
	p.better = nil
}

// sayTask says what to do next: the plan's rule for this move, if that is on show.
func (p *boardPuzzle) sayTask(heading string) {
	task := p.attempt.Task()
	if rule, ok := p.rule(); ok {
		task = rule.Advice
	}
	p.say(heading, p.attempt.Board(), coach.Explanation{Reason: task})
}

func (p *boardPuzzle) rule() (_ coach.Answer, shown bool) {
	rule, ok := p.attempt.Rule()
	return rule, ok && p.guided
}

// pointAt marks the first move of a line, if it has one, and puts the cursor there.
func (p *boardPuzzle) pointAt(line []int) {
	if len(line) > 0 {
		p.better = new(p.attempt.Board().Landing(line[0]))
		p.picker = picker{col: line[0]}
	}
}

func (p *boardPuzzle) Clone() mode.Puzzle { return new(*p) }

func (p *boardPuzzle) Over() bool { return p.attempt.State == puzzle.Solved }

func (p *boardPuzzle) Pick(msg tea.Msg) (col int, chosen bool) {
	if p.walk.press(msg) {
		return 0, false
	}
	chosen = p.picker.update(msg, p.attempt.Puzzle.Start.Shape())
	return p.picker.col, chosen
}

func (p *boardPuzzle) Play(ctx context.Context, col int) (right bool, err error) {
	if !p.attempt.Board().CanDrop(col) {
		return false, fmt.Errorf("column %d is full", col+1)
	}
	p.attempt, err = p.attempt.Play(ctx, col)
	switch p.attempt.State {
	case puzzle.Refuted:
		p.guided = true
		p.say(draw.Bad.Render("Not that one."), p.attempt.Board(), p.attempt.Remark)
	case puzzle.Solved:
		p.say("", p.attempt.Puzzle.Start, p.attempt.Remark)
	case puzzle.Open:
		p.sayTask(draw.Good.Render(" Right "))
	}
	return p.attempt.State != puzzle.Refuted, err
}

func (p *boardPuzzle) Hint(ctx context.Context, step int) error {
	steps, err := p.attempt.HintSteps(ctx)
	if err != nil {
		return err
	}
	p.guided = true
	p.say(draw.Accent.Render("Hint"), p.attempt.Board(), steps[step])
	p.pointAt(steps[step].Line)
	return nil
}

var puzzleHelp = screen.Help{
	Rules: []string{
		"Every puzzle is proven by the solver, and any move that does what the task says is right. A wrong move is refuted, " +
			"and you try again.",
		"A win or a plan is played out against the longest defence. In a lesson, or after a hint or a wrong move, you are " +
			"told the plan's rule for each move.",
	},
	Keys: slices.Concat(
		[]screen.Term{{Name: "←→ space, 1-9", Means: "move and drop, as in a game; or click"}},
		walkHelp,
		[]screen.Term{{Name: "v", Means: "afterwards, open the position on the study board"}},
	),
	Terms: terms,
}

func (p *boardPuzzle) Describe() ([]key.Binding, screen.Help) {
	keys := p.walk.keys()
	if !p.Over() && !p.walk.away() {
		keys = append(keys, connectn.Keys().Drop, screen.Bind("←→", "move"))
	}
	return keys, *p.stage.help(puzzleHelp)
}

func (p *boardPuzzle) Draw(c draw.Canvas, status string) {
	scene, said := p.picture()
	around := p.stage.draw(c, scene, besideWords)
	if !p.walk.away() {
		around.announce(cmp.Or(status, p.status()))
	}
	rest := around.drawNote(said, 0)
	if difficulty := p.attempt.Puzzle.Difficulty; around.beside && difficulty > 0 {
		rest.WriteCentred(0, draw.Faint.Renderf("Difficulty %d", difficulty))
	}
}

func (p *boardPuzzle) picture() (draw.BoardScene, note) {
	position := p.attempt.Board()
	scene := draw.PictureOfBoard(position)
	if !p.Over() {
		scene = draw.SceneOfBoard(position, p.picker.col)
		scene.Still = p.picker.pointing
	}
	scene.Better = p.better
	said := p.walk.show(&scene, p.heading)
	if p.walk.away() {
		return scene, said
	}
	if p.Over() && len(p.attempt.Played) > 1 { // The reason is of a position that is gone.
		scene.Group = nil
		said.plan = nil
	}
	if rule, shown := p.rule(); shown && p.walk.why.Plan == nil {
		said.plan = p.attempt.Plan
		said.rule = rule.Number
	}
	return scene, said
}

// status says what the note does not: the task if that has given way, or else whose turn it is.
func (p *boardPuzzle) status() string {
	played, turn := p.attempt.Played, p.attempt.Board().Turn()
	rule, ruled := p.rule()
	switch {
	case p.Over():
		return ""
	case p.attempt.State == puzzle.Refuted && ruled:
		return draw.Strong.Render(rule.Advice)
	case p.attempt.State == puzzle.Refuted, p.heading != "" && len(played) == 0:
		return draw.Strong.Render(p.attempt.Task())
	case len(played) > 0:
		return draw.Strong.Render("Your turn") + draw.Faint.Renderf(" • %v played %d", turn.Opponent(), played[len(played)-1]+1)
	default:
		return draw.Chip(turn) + draw.Strong.Render(" to move")
	}
}
