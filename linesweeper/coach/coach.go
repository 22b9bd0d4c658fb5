// Package coach explains Linesweeper in words: why a position is safe, why a
// guess is worth its risk, and how well a round was played. It works from what
// the player can see and nothing else. Positions count from 1.
package coach

import (
	"context"
	"fmt"
	"slices"

	"dropline/linesweeper/internal/chains"
	"dropline/linesweeper/odds"
)

// Sight is what the player sees of a round in progress.
type Sight struct {
	// Cells has '.' for a hidden position, and '0', '1' or '2' for a revealed one.
	Cells     string
	Mines     int
	SafeStart bool
}

// Remark is something that the coach says, with the positions to mark beside it.
type Remark struct {
	Text string
	// Position is the position that it points to, or odds.Bank.
	Position int
	// Clues are the clues that it reads, and Mines the mines that it proves, in
	// ascending order.
	Clues, Mines []int
}

// Odds returns the line for its chances and worths. Clues that no layout of the
// mines satisfies are an error, here and in every other method.
func (s Sight) Odds() (odds.Line, error) {
	line, err := odds.Parse(s.Mines, s.Cells)
	if err == nil && s.SafeStart {
		line = line.WithSafeStart()
	}
	return line, err
}

// analysis is a Sight with what follows from it.
type analysis struct {
	line  odds.Line
	board *chains.Board
	risks []float64
}

func (s Sight) analyse() (analysis, error) {
	line, err := s.Odds()
	if err != nil {
		return analysis{}, err
	}
	board, err := chains.Read(s.Mines, s.Cells)
	return analysis{line, board, line.MineProbabilities()}, err
}

func (a analysis) risk(position int) float64 { return a.risks[position-1] }

// left returns the points still to be won.
func (a analysis) left() int { return a.board.Safe - a.board.Revealed }

func stated(proof chains.Proof) Remark {
	clues, mines := proof.Marks()
	return Remark{Text: inWords(proof), Position: proof.Position, Clues: clues, Mines: mines}
}

// after returns the remark with a sentence before it.
func (r Remark) after(format string, args ...any) Remark {
	r.Text = fmt.Sprintf(format, args...) + " " + r.Text
	return r
}

// Explain proves that a hidden position is safe or a mine, or else gives its risk.
func (s Sight) Explain(position int) (Remark, error) {
	a, err := s.analyse()
	if err != nil {
		return Remark{}, err
	}
	if position < 1 || position > len(s.Cells) || !a.board.IsHidden(position-1) {
		return Remark{}, fmt.Errorf("position %d is not a hidden position from 1 to %d", position, len(s.Cells))
	}
	if proof, ok := a.board.Prove(position); ok {
		return stated(proof), nil
	}
	if a.risk(position) == 0 {
		return Remark{Text: "The first reveal is never a mine.", Position: position}, nil
	}
	text := fmt.Sprintf("Nothing settles %d: it is a mine %s of the time.", position, Percent(a.risk(position)))
	return Remark{Text: text, Position: position}, nil
}

// Hint returns the best choice and the reason for it. Of the positions that are
// certainly safe it takes the plainest, and then the nearest to near.
func (s Sight) Hint(ctx context.Context, near int) (Remark, error) {
	a, err := s.analyse()
	if err != nil {
		return Remark{}, err
	}
	if proof, ok := a.board.Easiest(near); ok {
		return stated(proof), nil
	}
	advice, err := a.line.Advise(ctx)
	if err != nil {
		return Remark{}, err
	}
	return Remark{Text: a.advise(advice), Position: advice.Position}, nil
}

// The least differences between two guesses that are worth a word.
const (
	clearGain   = 0.15 // points
	clearChance = 0.05
)

func byEstimate(exact bool) string {
	if exact {
		return ""
	}
	return " (an estimate)"
}

func about(exact bool) string {
	if exact {
		return ""
	}
	return "about "
}

func expected(advice odds.Advice) string { return about(advice.Exact) + average(advice.Expected) }

// advise gives the reason for advice on a line with no certainly safe position.
func (a analysis) advise(advice odds.Advice) string {
	stake := a.board.Revealed
	switch {
	case a.left() == 0:
		return "Bank: no safe position is left."
	case advice.Position == odds.Bank:
		return fmt.Sprintf("Bank your %d%s. %s", stake, byEstimate(advice.Exact), a.againstGoingOn())
	case stake == 0 && advice.Risk == 0:
		return fmt.Sprintf("Start at %d%s. The first reveal is never a mine, and from there best play averages %s.",
			advice.Position, byEstimate(advice.Exact), expected(advice))
	case stake == 0:
		return fmt.Sprintf("Start at %d%s. %s", advice.Position, byEstimate(advice.Exact), a.forGoingOn(advice))
	default:
		return fmt.Sprintf("Go on at %d%s, though nothing is certain. %s", advice.Position, byEstimate(advice.Exact), a.forGoingOn(advice))
	}
}

// forGoingOn says why the advised guess is worth its risk.
func (a analysis) forGoingOn(advice odds.Advice) string {
	text := "Its risk is " + Percent(advice.Risk)
	if p := a.prospect(advice.Position); p.gain >= 1+clearGain {
		text += fmt.Sprintf(", and if safe it opens the way to %s on average, not just 1", points(p.gain))
	}
	switch stake := a.board.Revealed; {
	case stake == 0:
		return fmt.Sprintf("%s. Best play averages %s.", text, expected(advice))
	case average(advice.Expected) == average(float64(stake)):
		return fmt.Sprintf("%s. Going on is a shade better than banking %d.", text, stake)
	default:
		return fmt.Sprintf("%s. Going on averages %s; banking keeps %d.", text, expected(advice), stake)
	}
}

// againstGoingOn says why no guess is worth its risk.
func (a analysis) againstGoingOn() string {
	i, risk := a.board.Safest()
	safest := i + 1
	text := "No risk is below " + Percent(risk)
	if gain := a.prospect(safest).gain; gain > 0 && gain < float64(a.left())-clearGain {
		return fmt.Sprintf("%s, and a safe guess at %d brings only %s on average before the next one.", text, safest, points(gain))
	}
	return fmt.Sprintf("%s, with only %s left to win.", text, count(a.left(), "point"))
}

// compare says why one guess is better than another.
func (a analysis) compare(better, worse int) string {
	low, high := Percent(a.risk(better)), Percent(a.risk(worse))
	var opening string
	switch {
	case low == high && a.risk(better) == 0:
		opening = fmt.Sprintf("Any start is safe, but %d", better)
	case low == high:
		opening = fmt.Sprintf("%d has the same risk, but", better)
	case a.risk(better) < a.risk(worse):
		return fmt.Sprintf("%d is safer, at %s.", better, low)
	default:
		opening = fmt.Sprintf("%d is riskier, at %s, but", better, low)
	}
	return opening + " " + a.advantage(better, worse)
}

// advantage ends a sentence with what a guess has over one that is no riskier.
func (a analysis) advantage(better, worse int) string {
	good, poor := a.prospect(better), a.prospect(worse)
	var why string
	if one := a.doubtful(better); len(one) == 1 && len(a.doubtful(worse)) == 2 {
		why = fmt.Sprintf("its clue always settles %d, and ", one[0])
	}
	switch {
	case good.onward >= poor.onward+clearChance:
		return fmt.Sprintf("tells more: %sa sure point follows %s of the time, against %s.", why, Percent(good.onward), Percent(poor.onward))
	case poor.gain > 0 && good.gain >= poor.gain+clearGain:
		return fmt.Sprintf("tells more: %sit opens the way to %s on average, against %s.", why, points(good.gain), average(poor.gain))
	default:
		return "leaves better choices for later."
	}
}

// prospect is what a guess leads to if it is safe, on a line where no position
// is certainly safe.
type prospect struct {
	// onward is the chance that some position is then certainly safe.
	onward float64
	// gain is the mean of the points won before the next guess, its own among
	// them. It is 0 if the line is too long to work that out.
	gain float64
}

// gainBudget is how many cells may be read for one gain.
const gainBudget = 400_000

func (a analysis) prospect(position int) prospect {
	var p prospect
	survival := 0.0
	run := cascade{budget: gainBudget}
	for _, outcome := range a.board.Reveal(position - 1) {
		survival += outcome.Chance
		if _, risk := outcome.Board.Safest(); risk == 0 {
			p.onward += outcome.Chance
		}
		p.gain += float64(outcome.Chance * (1 + run.gain(outcome.Board)))
	}
	if run.budget < 0 {
		p.gain = 0
	}
	return prospect{onward: min(p.onward/survival, 1), gain: p.gain / survival}
}

// cascade follows every way in which safe reveals can lead to more of them.
type cascade struct{ budget int }

func (c *cascade) gain(b *chains.Board) float64 {
	c.budget -= b.Len()
	if c.budget < 0 {
		return 0
	}
	i, risk := b.Safest()
	if risk > 0 {
		return 0
	}
	gain := 1.0
	for _, outcome := range b.Reveal(i) {
		gain += float64(outcome.Chance * c.gain(outcome.Board))
	}
	return gain
}

// doubtful returns the neighbours of a position that may or may not be mines.
func (a analysis) doubtful(position int) []int {
	risks := a.board.Probabilities()
	return slices.DeleteFunc([]int{position - 1, position + 1}, func(at int) bool {
		return at < 1 || at > len(risks) || risks[at-1] == 0 || risks[at-1] == 1
	})
}
