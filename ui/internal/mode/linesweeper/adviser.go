package linesweeper

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// adviser asks the coach for the odds and for hints, in the background.
type adviser struct {
	showOdds bool
	odds     screen.Job[[]float64]
	hint     screen.Job[coach.Remark]
	askedAt  int // the cursor when the hint was asked for
}

// askOdds drops the old odds, and asks for new ones if they are wanted.
func (a *adviser) askOdds(look func() coach.Sight) tea.Cmd {
	a.odds.Drop()
	if !a.showOdds {
		return nil
	}
	sight := look()
	return a.odds.Start(func(context.Context) ([]float64, error) { return risksOf(sight), nil })
}

func (a *adviser) askHint(sight coach.Sight, near int) tea.Cmd {
	a.askedAt = near
	return a.hint.Start(func(ctx context.Context) (coach.Remark, error) { return sight.Hint(ctx, near) })
}

// accept takes an answer. A hint takes the cursor to its position, unless the
// player has moved in the meantime.
func (a *adviser) accept(msg tea.Msg, c *cursor) {
	a.odds.Accept(msg)
	if hint := a.hint.Accept(msg); hint != nil && hint.Position != odds.Bank && c.at == a.askedAt {
		*c = cursor{at: hint.Position}
	}
}

func (a *adviser) stop() {
	a.showOdds = false
	a.odds.Drop()
	a.hint.Drop()
}

func (a *adviser) says() string {
	switch hint := a.hint.Result(); {
	case a.hint.Running():
		return "Working out the best play…"
	case hint != nil:
		return hint.Text
	default:
		return ""
	}
}

// show puts the hint's marks and the odds on a scene.
func (a *adviser) show(scene *draw.LineScene) {
	if hint := a.hint.Result(); hint != nil {
		scene.Clues, scene.Mines = hint.Clues, hint.Mines
	}
	if risks := a.odds.Result(); risks != nil {
		labelRisks(scene, *risks)
	} else if a.showOdds {
		labelRisks(scene, nil) // The line keeps its size while they are worked out.
	}
}

// risksOf returns each position's chance of a mine, or nil for impossible clues.
func risksOf(sight coach.Sight) []float64 {
	line, err := sight.Odds()
	if err != nil {
		return nil
	}
	return line.MineProbabilities()
}

// labelRisks puts the chance of a mine under each hidden cell.
func labelRisks(scene *draw.LineScene, risks []float64) {
	at := scene.At
	scene.Label = func(position, width int) string {
		if risks == nil || at(position) != linesweeper.Hidden {
			return ""
		}
		switch risk := risks[position-1]; risk {
		case 0:
			return draw.Good.Render(draw.FirstToFit(width, "safe", "0%", "0"))
		case 1:
			return draw.Bad.Render(draw.FirstToFit(width, "mine", "*"))
		default:
			percent := coach.Percent(risk)
			return draw.FirstToFit(width, percent, strings.TrimSuffix(percent, "%"))
		}
	}
}
