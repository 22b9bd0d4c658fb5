package linesweeper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/screen"
)

// The difficulties' places on the scale of ratings are chosen, not measured.
const firstRating, easyRating, ratingPerDifficulty = 1000, 900, 300

func (m *Mode) newTrainer() *mode.Trainer {
	trainer := &mode.Trainer{
		Env: m.env, Name: m.Name(), Kind: m.Kind(), FirstRating: firstRating,
		Elo: game.Elo{Least: 600, Most: 1900, Stake: func(int) float64 { return 60 }},
	}
	for _, lesson := range puzzle.Lessons() {
		trainer.Lessons = append(trainer.Lessons, mode.Lesson{
			Key: string(lesson.Key), Title: lesson.Title, Preview: preview(lesson.Example.Cells),
			Pages: 1,
			Page: func(context.Context, int) (mode.Puzzle, error) {
				return &linePuzzle{Puzzle: puzzle.Puzzle{Sight: lesson.Example}, cursor: cursor{at: 1}, remark: lesson.Explanation, example: true}, nil
			},
			Exercise: func(ctx context.Context, number int, seed uint64) (mode.Task, error) {
				made, err := lesson.Exercise(ctx, number, seed)
				return taskOf(made, false), err
			},
		})
	}
	return trainer
}

// ratedPuzzles opens puzzles of the nearest difficulty, of which every third is a bet.
func (m *Mode) ratedPuzzles() screen.Route {
	return m.trainer.Open(mode.Series{
		Title: "Linesweeper puzzles", Scoring: m.trainer.Rated(),
		Make: func(ctx context.Context, request mode.Request) (mode.Task, error) {
			kind := puzzle.Clear
			if request.Number%3 == 2 {
				kind = puzzle.BankOrGoOn
			}
			nearest := puzzle.Difficulty((request.Rating - easyRating + ratingPerDifficulty/2) / ratingPerDifficulty)
			made, err := puzzle.New(ctx, kind, max(puzzle.Easy, min(nearest, puzzle.Hard)), request.Seed+uint64(request.Number))
			return taskOf(made, true), err
		},
	})
}

// taskOf shows a bet's odds from the start, unless working them out is the exercise.
func taskOf(made puzzle.Puzzle, showOdds bool) mode.Task {
	task := mode.Task{
		Puzzle: &linePuzzle{Puzzle: made, cursor: cursor{at: 1}, flags: map[int]bool{}, showOdds: showOdds},
		Attempt: records.Attempt{
			Puzzle: fmt.Sprint(made.Sight.Mines, " ", made.Sight.Cells), Difficulty: easyRating + ratingPerDifficulty*int(made.Difficulty),
		},
	}
	if made.Kind == puzzle.BankOrGoOn {
		task.Guessable = 0.5
	}
	return task
}

var goOnKey = screen.Bind("g", "go on", "g")

// linePuzzle is a puzzle of either kind, or a lesson's example.
type linePuzzle struct {
	puzzle.Puzzle
	example, solved, showOdds bool

	remark coach.Remark // the lesson, a hint, a refutation or the answer
	style  draw.Style   // of the remark
	cursor cursor
	flags  map[int]bool
	stage  stage
}

func (p *linePuzzle) Clone() mode.Puzzle {
	clone := *p
	clone.flags = maps.Clone(p.flags)
	return &clone
}

func (p *linePuzzle) Over() bool { return p.solved || p.example }

func (p *linePuzzle) isBet() bool { return p.Kind == puzzle.BankOrGoOn }

func (p *linePuzzle) Pick(msg tea.Msg) (move int, chosen bool) {
	p.stage.scroll(msg)
	move = p.cursor.pick(msg, len(p.Sight.Cells))
	answersBet := move == bank || move == goOn
	if at := p.cursor.at; move == flag && !p.Over() {
		p.flags[at] = !p.flags[at] && linesweeper.Cell(p.Sight.Cells[at-1]) == linesweeper.Hidden
	}
	return move, move != noMove && move != flag && answersBet == p.isBet()
}

func (p *linePuzzle) Play(_ context.Context, move int) (right bool, err error) {
	p.style = draw.Plain
	if p.isBet() {
		p.solved = true
		p.showOdds = true
		p.remark = p.Explanation
		return (move == bank) == (p.Explanation.Position == odds.Bank), nil
	}
	next, err := p.reveal(move)
	if errors.Is(err, puzzle.ErrNotCertain) {
		p.style = draw.Bad
		p.remark, err = p.Sight.Explain(move)
		p.remark.Text = "No. " + p.remark.Text
		return false, err
	}
	p.Puzzle = next
	p.remark = coach.Remark{}
	p.solved = p.Left() == 0
	if p.solved {
		p.remark = coach.Remark{Text: "The key step: " + p.Explanation.Text, Clues: p.Explanation.Clues}
	}
	return true, err
}

func (p *linePuzzle) reveal(move int) (puzzle.Puzzle, error) {
	switch opened := p.RevealBesideZeros(); {
	case p.flags[move]:
		return p.Puzzle, linesweeper.ErrFlagged
	case move != besideZeros:
		return p.Reveal(move)
	case opened.Sight == p.Sight:
		return p.Puzzle, linesweeper.ErrNoZeros
	default:
		return opened, nil
	}
}

func (p *linePuzzle) Hint(ctx context.Context, step int) error {
	steps, err := p.Sight.HintSteps(ctx, 1) // Every step must speak of the same move, wherever the cursor is.
	if err != nil {
		return err
	}
	p.remark = steps[min(step, len(steps)-1)]
	p.style = draw.Accent
	p.showOdds = p.showOdds || step > 0
	if p.remark.Position != odds.Bank {
		p.cursor = cursor{at: p.remark.Position}
	}
	return nil
}

var puzzleHelp = screen.Help{
	Rules: []string{
		cluesMean,
		"Clear the line: reveal every safe position. One can always be proven, from the clues or from " +
			"the number of mines. A guess is wrong even if it would have been lucky.",
		"Bank or go on: say which scores more on average, if you play your best afterwards. The third lesson shows how.",
		mode.HowRated,
	},
	Keys: append(slices.Clip(lineKeys), screen.Term{Name: "b, g", Means: "answer bank, or go on"}),
}

func (p *linePuzzle) Describe() ([]key.Binding, screen.Help) {
	switch {
	case p.Over():
		return nil, puzzleHelp
	case p.isBet():
		return []key.Binding{bankKey, goOnKey}, puzzleHelp
	default:
		return []key.Binding{revealKey, zerosKey, moveKey, flagKey}, puzzleHelp
	}
}

func (p *linePuzzle) Draw(c draw.Canvas, status string) {
	const roomy, pageRows, textRows = 18, 20, 8
	hidden := strings.Count(p.Sight.Cells, string(linesweeper.Hidden))
	facts := fmt.Sprintf("%s • %d safe left", game.Count(p.Sight.Mines, "mine"), hidden-p.Sight.Mines)
	task := "Reveal every safe position, with no guess."
	if p.isBet() {
		task = fmt.Sprintf("Bank your %d points, or go on?", len(p.Sight.Cells)-hidden)
	} else if p.cursor.typed != "" {
		task = p.cursor.prompt()
	}
	c = c.Centre(c.Width(), pageRows)
	air := min(1, c.Height()/roomy)
	c = c.Below(c.WriteCentred(air, draw.Strong.Render(facts)) + air)
	c = p.stage.drawLine(c, p.scene(), textRows)

	remark := draw.Paragraph(p.style, p.remark.Text, c.Width())
	lead := cmp.Or(status, task)
	if p.example {
		p.stage.drawText(c, remark)
	} else {
		p.stage.drawText(c, lead+"\n\n"+remark, strings.TrimSpace(lead+"\n"+remark))
	}
}

func (p *linePuzzle) scene() draw.LineScene {
	scene := draw.SceneOfLine(p.Sight.Cells)
	if p.solved && !p.isBet() {
		scene = draw.SceneOfLine(strings.ReplaceAll(p.Sight.Cells, string(linesweeper.Hidden), string(linesweeper.Mine)))
	}
	p.cursor.show(&scene)
	scene.Cursor = !p.Over() && !p.isBet()
	scene.Clues, scene.Mines = p.remark.Clues, p.remark.Mines
	if scene.Cursor {
		scene.Flags = p.flags
	} else {
		scene.Best = p.remark.Position
	}
	switch {
	case p.isBet() && p.showOdds:
		labelRisks(&scene, p.Sight.Risks())
	case p.isBet():
		labelRisks(&scene, nil)
	}
	return scene
}
