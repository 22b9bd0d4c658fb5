package coach

import (
	"fmt"

	"dropline/linesweeper/internal/deduce"
	"dropline/linesweeper/internal/words"
	"dropline/linesweeper/odds"
)

// Grade is how good a choice was.
type Grade int

// The grades. A choice is Fine if it gives up less than 4% of what best play
// averages, and a Blunder from 20%.
const (
	Sure     Grade = iota // certainly safe
	Unjudged              // past the first 100 guesses of a round
	Best
	Fine
	Mistake
	Blunder
)

const (
	mistakeShare = 0.04
	blunderShare = 0.2
)

// String returns the grade as a heading.
func (g Grade) String() string {
	return [...]string{"Sure", "Not judged", "Best", "Fine", "Mistake", "Blunder"}[g]
}

// runs reports whether choices of this grade in a row make one step.
func (g Grade) runs() bool { return g == Sure || g == Unjudged }

// Step is one decision of a round, or a run of reveals that needs no comment.
type Step struct {
	// Turn is how many reveals came before it.
	Turn int
	// Choices are the positions revealed, or odds.Bank alone.
	Choices []int
	Grade   Grade
	// Cost is the expected points given up, and Exact is false for an estimate.
	Cost  float64
	Exact bool
	// Remark points to the better choice after a Mistake or a Blunder.
	Remark
}

func shareLost(j odds.Judgement) float64 {
	if j.Cost == 0 {
		return 0
	}
	return min(j.Cost/j.Best.Expected, 1)
}

func grade(j odds.Judgement) Grade {
	switch share := shareLost(j); {
	case share == 0:
		return Best
	case share < mistakeShare:
		return Fine
	case share < blunderShare:
		return Mistake
	default:
		return Blunder
	}
}

// describeRun gives a run its remark, once it is complete.
func (s *Step) describeRun() {
	const mostNamed = 12
	if !s.Grade.runs() {
		return
	}
	s.Position = s.Choices[0]
	switch n := len(s.Choices); {
	case s.Grade == Unjudged:
		s.Text = fmt.Sprintf("The round has too many guesses to judge them all: %s passed over here.", words.Count(n, "reveal"))
	case n > mostNamed:
		s.Text = fmt.Sprintf("You took %d sure points, from %d on.", n, s.Position)
	default:
		s.Text = fmt.Sprintf("You took %s, at %s.", words.Count(n, "sure point"), words.Positions(s.Choices))
	}
}

// remark says what a choice was and, if it matters, what was better and why.
func (s study) remark(choice int, j odds.Judgement, g Grade) Remark {
	if g < Mistake {
		return Remark{Text: s.chosen(choice) + s.approval(choice, j, g), Position: choice}
	}
	proof, sure := deduce.Easiest(s.board, choice)
	better := Remark{Position: j.Best.Position}
	if sure {
		better.Position = proof.Position
	}
	switch {
	case choice != odds.Bank && j.Risk == 1:
		proof, _ = deduce.Prove(s.board, choice)
		certain := stated(proof).after("You revealed %d, a certain mine.", choice)
		certain.Position = better.Position
		return certain
	case sure:
		better = stated(proof).after("A sure point was waiting.")
	case choice == odds.Bank:
		better.Text = fmt.Sprintf("%d was worth a try. %s", better.Position, s.forGoingOn(j.Best))
		return better.after("%s.", s.chosen(choice))
	case better.Position == odds.Bank:
		better.Text = fmt.Sprintf("It was time to bank your %d, with only %s left to win.", s.board.Revealed, words.Count(s.left(), "point"))
	default:
		better.Text = s.compare(better.Position, choice)
	}
	better.Text += " " + cost(j)
	return better.after("%s.", s.chosen(choice))
}

func (s study) chosen(choice int) string {
	switch {
	case choice == odds.Bank:
		return fmt.Sprintf("You banked %d", s.board.Revealed)
	case s.risk(choice) == 0:
		return fmt.Sprintf("You started at %d", choice)
	default:
		return fmt.Sprintf("You guessed %d, at a risk of %s", choice, Percent(s.risk(choice)))
	}
}

// approval ends the sentence about a choice that was good enough.
func (s study) approval(choice int, j odds.Judgement, g Grade) string {
	switch {
	case s.left() == 0:
		return ": no safe position was left."
	case g == Fine:
		return ": close enough to the best."
	case !j.Exact:
		return ": nothing is known to be better."
	case choice == odds.Bank:
		return ", and rightly. " + s.againstGoingOn()
	default:
		return ": nothing was better."
	}
}

func cost(j odds.Judgement) string {
	if words.Average(j.Cost) == "0" {
		return "That gave up " + about(j.Exact) + Percent(shareLost(j)) + " of what you could expect."
	}
	return "That gave up " + about(j.Exact) + words.Points(j.Cost) + " on average."
}

// hit ends the remark on a reveal that met a mine.
func hit(j odds.Judgement, g Grade) string {
	switch {
	case j.Risk == 1:
		return ""
	case g < Mistake:
		return " The mine was bad luck."
	default:
		return " It was a mine."
	}
}
