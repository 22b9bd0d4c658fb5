package coach

import (
	"fmt"

	"dropline/linesweeper/internal/words"
	"dropline/linesweeper/odds"
)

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

func average(advice odds.Advice) string { return about(advice.Exact) + words.Average(advice.Expected) }

// advise gives the reason for advice on a line with no certainly safe position.
func (s study) advise(advice odds.Advice) string {
	stake := s.board.Revealed
	switch {
	case s.left() == 0:
		return "Bank: no safe position is left."
	case advice.Position == odds.Bank:
		return fmt.Sprintf("Bank your %d%s. %s", stake, byEstimate(advice.Exact), s.againstGoingOn())
	case stake == 0 && advice.Risk == 0:
		return fmt.Sprintf("Start at %d%s. The first reveal is never a mine, and from there best play averages %s.",
			advice.Position, byEstimate(advice.Exact), average(advice))
	case stake == 0:
		return fmt.Sprintf("Start at %d%s. %s", advice.Position, byEstimate(advice.Exact), s.forGoingOn(advice))
	default:
		return fmt.Sprintf("Go on at %d%s, though nothing is certain. %s", advice.Position, byEstimate(advice.Exact), s.forGoingOn(advice))
	}
}

// forGoingOn says why the advised guess is worth its risk.
func (s study) forGoingOn(advice odds.Advice) string {
	text := "Its risk is " + Percent(advice.Risk)
	if p := s.prospect(advice.Position); p.gain >= 1+clearGain {
		text += fmt.Sprintf(", and if safe it opens the way to %s on average, not just 1", words.Points(p.gain))
	}
	switch stake := s.board.Revealed; {
	case stake == 0:
		return fmt.Sprintf("%s. Best play averages %s.", text, average(advice))
	case words.Average(advice.Expected) == words.Average(float64(stake)):
		return fmt.Sprintf("%s. Going on is a shade better than banking %d.", text, stake)
	default:
		return fmt.Sprintf("%s. Going on averages %s; banking keeps %d.", text, average(advice), stake)
	}
}

// againstGoingOn says why no guess is worth its risk.
func (s study) againstGoingOn() string {
	i, risk := s.board.Safest()
	safest, text := i+1, "No risk is below "+Percent(risk)
	if gain := s.prospect(safest).gain; gain > 0 && gain < float64(s.left())-clearGain {
		return fmt.Sprintf("%s, and a safe guess at %d brings only %s on average before the next one.", text, safest, words.Points(gain))
	}
	return fmt.Sprintf("%s, with only %s left to win.", text, words.Count(s.left(), "point"))
}

// compare says why one guess is better than another.
func (s study) compare(better, worse int) string {
	low, high := Percent(s.risk(better)), Percent(s.risk(worse))
	var opening string
	switch {
	case low == high && s.risk(better) == 0:
		opening = fmt.Sprintf("Any start is safe, but %d", better)
	case low == high:
		opening = fmt.Sprintf("%d has the same risk, but", better)
	case s.risk(better) < s.risk(worse):
		return fmt.Sprintf("%d is safer, at %s.", better, low)
	default:
		opening = fmt.Sprintf("%d is riskier, at %s, but", better, low)
	}
	return opening + " " + s.advantage(better, worse)
}

// advantage ends a sentence with what a guess has over one that is no riskier.
func (s study) advantage(better, worse int) string {
	good, poor := s.prospect(better), s.prospect(worse)
	var why string
	if one := s.doubtful(better); len(one) == 1 && len(s.doubtful(worse)) == 2 {
		why = fmt.Sprintf("its clue always settles %d, and ", one[0])
	}
	switch {
	case good.onward >= poor.onward+clearChance:
		return fmt.Sprintf("tells more: %sa sure point follows %s of the time, against %s.", why, Percent(good.onward), Percent(poor.onward))
	case poor.gain > 0 && good.gain >= poor.gain+clearGain:
		return fmt.Sprintf("tells more: %sit opens the way to %s on average, against %s.", why, words.Points(good.gain), words.Average(poor.gain))
	default:
		return "leaves better choices for later."
	}
}
