package search

import (
	"math"
)

// Score rates a position for the side to move. Far beyond the evaluations lie
// two bands on each side: games won against every defence that was in focus,
// and above those, games proven to be won. In both, sooner is better.
type Score int32

const (
	won       Score = 1 << 30 // less the plies until the winning piece is down
	likelyWon Score = 1 << 29
	maxGuess  Score = 1 << 28
	infinity        = won + 1
)

// WinIn returns the score of a proven win whose last piece falls after so many plies.
func WinIn(plies int) Score { return won - Score(plies) }

// Plies returns the most plies that the game can last if it is proven to be won
// or lost, and otherwise 0.
func (s Score) Plies() int {
	if size := max(s, -s); size > likelyWon {
		return int(won - size)
	}
	return 0
}

// Chances returns the share of the points that the score leads one to expect.
func (s Score) Chances() float64 { return 1 / (1 + math.Exp(-float64(s)/Logit)) }

// decisive reports whether s comes from a finished game and not from an evaluation.
func (s Score) decisive() bool { return max(s, -s) > maxGuess }

// plus shifts an evaluation, and leaves a decisive score alone.
func (s Score) plus(bonus Score) Score {
	if s.decisive() {
		return s
	}
	return s + bonus
}

// later returns the score of the same ending when it lies so many plies further off.
func (s Score) later(plies int) Score {
	switch {
	case s > maxGuess:
		return s - Score(plies)
	case s < -maxGuess:
		return s + Score(plies)
	default:
		return s
	}
}
