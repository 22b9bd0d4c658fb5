package connectn

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// boardPuzzle is a puzzle on the board, or a page of a lesson.
type boardPuzzle struct {
	practice
	attempt puzzle.Attempt
	// guided says that a plan's rules are shown while it is carried out. In a puzzle they wait
	// for a slip or a hint, or else a guess at the first move would solve it.
	guided bool
}

func newBoardPuzzle(made puzzle.Puzzle) *boardPuzzle {
	p := &boardPuzzle{attempt: puzzle.Attempt{Puzzle: made}, guided: made.Difficulty == 0}
	if !p.guided {
		p.title = fmt.Sprint("Difficulty ", made.Difficulty)
	}
	p.help = puzzleHelp
	p.picker.col = made.Start.Shape().Cols / 2
	p.setTask()
	return p
}

func newLessonPage(example *board.Board, why coach.Explanation) *boardPuzzle {
	p := &boardPuzzle{practice: practice{help: puzzleHelp, position: example, over: true, walk: newWalk(example, why)}}
	if len(why.Line) > 0 {
		p.pointAt(why.Line[0])
	}
	return p
}

// setTask shows the attempt's board, and what to do there: the plan's rule, if that is on show.
func (p *boardPuzzle) setTask() {
	p.position = p.attempt.Board()
	p.over = p.attempt.State == puzzle.Solved
	switch rule, ruled := p.attempt.Rule(); {
	case p.over:
		p.task = ""
	case ruled && p.guided:
		p.task = rule.Advice
		p.walk.carried, p.walk.rule = p.attempt.Plan, rule.Number
	default:
		p.task = p.attempt.Task()
	}
}

func (p *boardPuzzle) Clone() mode.Puzzle { return new(*p) }

func (p *boardPuzzle) Play(ctx context.Context, col int) (right bool, err error) {
	p.attempt, err = p.attempt.Play(ctx, col)
	switch p.attempt.State {
	case puzzle.Refuted:
		p.guided = true
		p.say(draw.Bad.Render("Not that one."), p.position, p.attempt.Remark)
	case puzzle.Solved:
		p.say("", p.attempt.Puzzle.Start, p.attempt.Remark)
	case puzzle.Open:
		p.say(draw.Good.Render(" Right "), p.position, coach.Explanation{})
	}
	p.setTask()
	return p.attempt.State != puzzle.Refuted, err
}

func (p *boardPuzzle) Hint(ctx context.Context, step int) error {
	steps, err := p.attempt.HintSteps(ctx)
	if err != nil {
		return err
	}
	hint := steps[step]
	p.guided = true
	p.say(draw.Accent.Render("Hint"), p.position, hint)
	p.setTask()
	if len(hint.Line) > 0 { // It gives the move, and leaves nothing to find.
		p.pointAt(hint.Line[0])
		p.task = ""
	}
	return nil
}

var puzzleHelp = screen.Help{
	Rules: []string{
		"Every puzzle is proven by the solver, and any move that does what the task says is right. A wrong move is refuted, " +
			"and you try again.",
		"A win or a plan is played out against the longest defence. In a lesson, or after a hint or a wrong move, you are " +
			"told the plan's rule for each move.",
		mode.HowRated,
	},
	Keys: []screen.Term{{Name: "v", Means: "afterwards, open the position on the study board"}},
}
