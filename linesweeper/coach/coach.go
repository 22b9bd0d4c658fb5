// Package coach explains Linesweeper in words: why a position is safe, why a
// guess is worth its risk, and how well a round was played. It works from what
// the player can see and nothing else. Positions count from 1.
package coach

import (
	"context"
	"fmt"
	"math"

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

// Topic is a skill that a lesson teaches. Its text is stored, and never changes.
type Topic string

// The topics.
const (
	ReadingClues  Topic = "reading-clues"
	CountingMines Topic = "counting-mines"
	Banking       Topic = "bank-or-go-on"
)

// Remark is something that the coach says, with the positions to mark beside it.
type Remark struct {
	Text string
	// Topic is the skill that it uses, or empty if no lesson teaches that.
	Topic Topic
	// Position is the position that it points to, or odds.Bank.
	Position int
	// Clues are the clues that it reads, and Mines the mines that it proves, in
	// ascending order.
	Clues, Mines []int
}

// Risks returns each position's chance of a mine, or nil for impossible clues.
func (s Sight) Risks() []float64 {
	a, _ := s.analyse()
	return a.risks
}

// analysis is a Sight with what follows from it.
type analysis struct {
	line  odds.Line
	board *chains.Board
	risks []float64
}

// analyse fails on clues that no layout of the mines satisfies, and so does every
// method that has an error.
func (s Sight) analyse() (analysis, error) {
	line, err := odds.Parse(s.Mines, s.Cells)
	if err != nil {
		return analysis{}, err
	}
	if s.SafeStart {
		line = line.WithSafeStart()
	}
	board, err := chains.Read(s.Mines, s.Cells)
	return analysis{line, board, line.MineProbabilities()}, err
}

func (a analysis) risk(position int) float64 { return a.risks[position-1] }

// left returns the points still to be won.
func (a analysis) left() int { return a.board.Safe - a.board.Revealed }

func stated(proof chains.Proof) Remark {
	remark := Remark{Text: inWords(proof), Topic: ReadingClues, Position: proof.Position}
	remark.Clues, remark.Mines = proof.Marks()
	if proof.Counts() {
		remark.Topic = CountingMines
	}
	return remark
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
	steps, err := s.HintSteps(ctx, near)
	if err != nil {
		return Remark{}, err
	}
	return steps[len(steps)-1], nil
}

// HintSteps leads up to Hint: the idea, the cells to look at, and then Hint itself.
// Only that last step has a Position. It stands alone where there is nothing to
// work out, as before the first reveal.
func (s Sight) HintSteps(ctx context.Context, near int) ([]Remark, error) {
	a, err := s.analyse()
	if err != nil {
		return nil, err
	}
	if proof, ok := a.board.Easiest(near); ok {
		move := stated(proof)
		return []Remark{{Text: idea(proof), Topic: move.Topic}, evidence(proof), move}, nil
	}
	advice, err := a.line.Advise(ctx)
	if err != nil {
		return nil, err
	}
	move := a.advise(advice)
	if a.board.Revealed == 0 || a.left() == 0 {
		return []Remark{move}, nil
	}
	weigh := fmt.Sprintf("Nothing is certain. Weigh what the safest guess could win against your %d.", a.board.Revealed)
	return []Remark{{Text: weigh, Topic: move.Topic}, a.countRisk(), move}, nil
}

// advise gives the reason for advice on a line with no certainly safe position.
func (a analysis) advise(advice odds.Advice) Remark {
	stake := a.board.Revealed
	switch {
	case a.left() == 0:
		return Remark{Text: "Bank: no safe position is left."}
	case advice.Position == odds.Bank:
		return a.againstGoingOn().after("Bank your %d%s.", stake, byEstimate(advice.Exact))
	case advice.Risk == 0:
		text := fmt.Sprintf("Start at %d%s. The first reveal is never a mine, and from there best play averages %s.",
			advice.Position, byEstimate(advice.Exact), expected(advice))
		return Remark{Text: text, Position: advice.Position}
	case stake == 0:
		return a.forGoingOn(advice).after("Start at %d%s.", advice.Position, byEstimate(advice.Exact))
	default:
		return a.forGoingOn(advice).after("Go on at %d%s.", advice.Position, byEstimate(advice.Exact))
	}
}

func expected(advice odds.Advice) string { return about(advice.Exact) + average(advice.Expected) }

// forGoingOn says why the advised guess is worth its risk.
func (a analysis) forGoingOn(advice odds.Advice) Remark {
	remark, ok := a.weigh(advice)
	if !ok {
		opens := ""
		if p := a.prospect(advice.Position); p.gain >= 1+clearGain {
			opens = fmt.Sprintf(", and if safe it opens the way to %s on average, not just 1", points(p.gain))
		}
		remark = Remark{Text: fmt.Sprintf("Its risk is %s%s.", Percent(advice.Risk), opens), Position: advice.Position}
	}
	switch stake := a.board.Revealed; {
	case stake == 0:
		remark.Text += fmt.Sprintf(" Best play averages %s.", expected(advice))
	case average(advice.Expected) == average(float64(stake)):
		remark.Text += fmt.Sprintf(" Going on is a shade better than banking %d.", stake)
	default:
		remark.Text += fmt.Sprintf(" Going on averages %s; banking keeps %d.", expected(advice), stake)
	}
	return remark
}

// againstGoingOn says why no guess is worth its risk.
func (a analysis) againstGoingOn() Remark {
	if remark, ok := a.weigh(odds.Advice{Position: odds.Bank}); ok {
		return remark
	}
	i, risk := a.board.Safest()
	reason := fmt.Sprintf("with only %s left to win", count(a.left(), "point"))
	if gain := a.prospect(i + 1).gain; gain > 0 && gain < float64(a.left())-clearGain {
		reason = fmt.Sprintf("and a safe guess at %d brings only %s on average before the next one", i+1, points(gain))
	}
	return Remark{Text: fmt.Sprintf("No risk is below %s, %s.", Percent(risk), reason)}
}

// countRisk shows where the risk of a guess comes from.
func (a analysis) countRisk() Remark {
	counted, _ := a.board.Count(0)
	remark := evidence(counted)
	if a.board.Odd == 0 {
		remark.Text += " That is all of them, so every guess is a coin toss."
	} else {
		remark.Text += fmt.Sprintf(" That leaves %s for %s.", count(a.board.Spare, "mine"), count(a.board.Odd, "other place"))
	}
	return remark
}

// bet is the safest guess as a player can weigh it unaided: it is a mine in some
// of a number of tries, and wins a prize in the others.
type bet struct{ mines, tries, prize, stake int }

// bet weighs the safest guess, on a line that has points left and none that is sure.
// A safe guess goes on to prove its neighbours as far as the next mine, so at one
// mine in four it is worth about four points. BenchmarkBet measures how well that
// decides.
func (a analysis) bet() bet {
	_, risk := a.board.Safest()
	b := bet{mines: 1, tries: 2, stake: a.board.Revealed}
	if risk != 0.5 {
		b.tries = a.board.Odd
		b.mines = int(math.Round(risk * float64(b.tries)))
	}
	if b.tries%b.mines == 0 {
		b.mines, b.tries = 1, b.tries/b.mines
	}
	b.prize = min(b.tries/b.mines, a.left())
	return b
}

func (b bet) wins() int { return (b.tries - b.mines) * b.prize }

func (b bet) losses() int { return b.mines * b.stake }

// weigh gives the sums of the bet, and reports whether they are small enough to do
// in the head and clearly favour the best choice.
func (a analysis) weigh(best odds.Advice) (remark Remark, ok bool) {
	const mostTries = 40
	b := a.bet()
	subject := "The safest guess"
	ok = b.wins() < b.losses()
	if best.Position != odds.Bank {
		_, lowest := a.board.Safest()
		subject = "It"
		ok = b.wins() > b.losses() && best.Risk == lowest
	}
	prize := fmt.Sprintf("so reckon on %s if it is safe", count(b.prize, "point"))
	if b.prize < b.tries/b.mines {
		prize = fmt.Sprintf("with only %s left to win", count(b.prize, "point"))
	}
	text := fmt.Sprintf("%s is a mine %s in %d, %s. In %d tries you win %d (%d x %d) and lose %d (%d x %d).",
		subject, count(b.mines, "time"), b.tries, prize, b.tries, b.wins(), b.tries-b.mines, b.prize, b.losses(), b.mines, b.stake)
	return Remark{Text: text, Topic: Banking, Position: best.Position}, ok && b.stake > 0 && b.tries <= mostTries
}

// The least differences between two guesses that are worth a word.
const (
	clearGain   = 0.15 // points
	clearChance = 0.05
)

// compare says why one guess is better than another.
func (a analysis) compare(better, worse int) string {
	switch risk := Percent(a.risk(better)); {
	case risk == Percent(a.risk(worse)):
		return fmt.Sprintf("%d has the same risk, but %s", better, a.advantage(better, worse))
	case a.risk(better) < a.risk(worse):
		return fmt.Sprintf("%d is safer, at %s.", better, risk)
	default:
		return fmt.Sprintf("%d is riskier, at %s, but %s", better, risk, a.advantage(better, worse))
	}
}

// advantage ends a sentence with what a guess has over one that is no riskier.
func (a analysis) advantage(better, worse int) string {
	good, poor := a.prospect(better), a.prospect(worse)
	switch {
	case good.onward >= poor.onward+clearChance:
		return fmt.Sprintf("tells more: a sure point follows %s of the time, against %s.", Percent(good.onward), Percent(poor.onward))
	case poor.gain > 0 && good.gain >= poor.gain+clearGain:
		return fmt.Sprintf("tells more: it opens the way to %s on average, against %s.", points(good.gain), average(poor.gain))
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
	budget := gainBudget
	for _, outcome := range a.board.Reveal(position - 1) {
		survival += outcome.Chance
		if _, risk := outcome.Board.Safest(); risk == 0 {
			p.onward += outcome.Chance
		}
		p.gain += float64(outcome.Chance * (1 + sureGain(outcome.Board, &budget)))
	}
	if budget < 0 {
		p.gain = 0
	}
	return prospect{onward: min(p.onward/survival, 1), gain: p.gain / survival}
}

// sureGain follows every way in which safe reveals can lead to more of them.
func sureGain(b *chains.Board, budget *int) float64 {
	*budget -= b.Len()
	i, risk := b.Safest()
	if risk > 0 || *budget < 0 {
		return 0
	}
	gain := 1.0
	for _, outcome := range b.Reveal(i) {
		gain += float64(outcome.Chance * sureGain(outcome.Board, budget))
	}
	return gain
}
