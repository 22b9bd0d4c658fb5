package linesweeper

import (
	"context"
	"fmt"
	"math"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper/odds"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/lineview"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

// seen is what the player can see, which is all that the coach is given.
type seen struct {
	cells     string
	mines     int
	safeStart bool
}

func (p *play) seen() seen {
	line := p.rules.model.Line()
	return seen{lineview.Compact(line), line.Mines(), p.rules.start.Linesweeper.SafeStart}
}

func (s seen) parse() (odds.Line, error) {
	line, err := odds.Parse(s.mines, s.cells)
	if err == nil && s.safeStart {
		return line.WithSafeStart(), nil
	}
	return line, err
}

func (s seen) advise(ctx context.Context) (odds.Advice, error) {
	line, err := s.parse()
	if err != nil {
		return odds.Advice{}, err
	}
	return line.Advise(ctx)
}

// coach works out the odds and the advice in the background.
type coach struct {
	showOdds bool
	odds     screen.Job[[]float64]
	advice   screen.Job[odds.Advice]
	askedAt  int // the cursor when advice was asked for
}

// askOdds drops the old odds, and asks for new ones if they are wanted.
func (c *coach) askOdds(now seen) tea.Cmd {
	c.odds.Drop()
	if !c.showOdds {
		return nil
	}
	return c.odds.Start(func(context.Context) ([]float64, error) {
		line, err := now.parse()
		if err != nil {
			return nil, err
		}
		return line.MineProbabilities(), nil
	})
}

func (c *coach) askAdvice(now seen, cursor int) tea.Cmd {
	c.askedAt = cursor
	return c.advice.Start(now.advise)
}

// accept takes an answer. For advice to reveal it returns the position to move
// to, unless the player has moved in the meantime.
func (c *coach) accept(msg tea.Msg, cursor int) (position int, move bool) {
	c.odds.Accept(msg)
	if advice := c.advice.Accept(msg); advice != nil {
		return advice.Position, advice.Position != odds.Bank && cursor == c.askedAt
	}
	return 0, false
}

func (c *coach) stop() {
	c.showOdds = false
	c.odds.Drop()
	c.advice.Drop()
}

// oddsLabel returns the chance of a mine, to stand under a hidden cell.
func (c *coach) oddsLabel(position, width int) string {
	chances := c.odds.Result()
	if chances == nil {
		return ""
	}
	switch chance := (*chances)[position-1]; chance {
	case 0:
		return theme.Good.Render(canvas.FirstToFit(width, "safe", "0%"))
	case 1:
		return theme.Bad.Render(canvas.FirstToFit(width, "mine", "100"))
	default:
		return percent(chance)
	}
}

// percent never rounds a doubt to a certainty.
func percent(chance float64) string {
	switch rounded := math.Round(100 * chance); {
	case rounded == 0 && chance > 0:
		return "<1%"
	case rounded == 100 && chance < 1:
		return ">99"
	default:
		return fmt.Sprintf("%.0f%%", rounded)
	}
}

// points returns an expected score, and says so if it is an estimate.
func points(expected float64, exact bool) string {
	if exact {
		return fmt.Sprintf("%.2f", expected)
	}
	return fmt.Sprintf("an estimated %.1f", expected)
}

// says returns the advice with its reason, given the points at stake.
func (c *coach) says(stake int) string {
	advice := c.advice.Result()
	switch {
	case c.advice.Running():
		return "Working out the best play…"
	case advice == nil:
		return ""
	case advice.Position == odds.Bank && advice.Exact:
		return fmt.Sprintf("Bank your %d: no reveal is worth its risk.", stake)
	case advice.Position == odds.Bank:
		return fmt.Sprintf("Bank your %d: by estimate, no reveal is worth its risk.", stake)
	case advice.Risk == 0:
		return fmt.Sprintf("Reveal %d: it is safe, and best play averages %s.", advice.Position, points(advice.Expected, advice.Exact))
	default:
		return fmt.Sprintf("Reveal %d: the risk is %s, but best play averages %s; banking keeps %d.",
			advice.Position, percent(advice.Risk), points(advice.Expected, advice.Exact), stake)
	}
}
