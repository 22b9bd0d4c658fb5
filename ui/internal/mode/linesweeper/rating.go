package linesweeper

import (
	"math"

	"dropline/linesweeper/puzzle"
)

// rating is a player's strength at puzzles, or a puzzle's, on an Elo scale. The
// difficulties' places on it are chosen, not measured.
type rating int

const (
	firstRating, lowestRating, highestRating rating = 1000, 600, 1900
	easyRating, ratingPerDifficulty          rating = 900, 300
)

func ratingOf(d puzzle.Difficulty) rating { return easyRating + rating(d)*ratingPerDifficulty }

// difficulty returns the one that is nearest.
func (r rating) difficulty() puzzle.Difficulty {
	return max(puzzle.Easy, min(puzzle.Difficulty((r-easyRating+ratingPerDifficulty/2)/ratingPerDifficulty), puzzle.Hard))
}

func (r rating) after(p puzzle.Puzzle, solved bool) rating {
	const stake = 60
	expected := 1 / (1 + math.Pow(10, float64(ratingOf(p.Difficulty)-r)/400))
	if p.Kind == puzzle.BankOrGoOn { // A coin gets half of these right.
		expected = (1 + expected) / 2
	}
	change := -expected
	if solved {
		change++
	}
	return max(lowestRating, min(r+rating(math.Round(stake*change)), highestRating))
}
