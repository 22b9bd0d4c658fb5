package linesweeper

import (
	"dropline/linesweeper/puzzle"
	"dropline/ui/internal/game"
)

// rating is a player's strength at puzzles, or a puzzle's, on an Elo scale. The
// difficulties' places on it are chosen, not measured.
type rating int

const (
	firstRating         rating = 1000
	easyRating          rating = 900
	ratingPerDifficulty rating = 300
)

var elo = game.Elo{Least: 600, Most: 1900, Stake: func(int) float64 { return 60 }}

func ratingOf(d puzzle.Difficulty) rating { return easyRating + rating(d)*ratingPerDifficulty }

// difficulty returns the one that is nearest.
func (r rating) difficulty() puzzle.Difficulty {
	return max(puzzle.Easy, min(puzzle.Difficulty((r-easyRating+ratingPerDifficulty/2)/ratingPerDifficulty), puzzle.Hard))
}

func (r rating) after(p puzzle.Puzzle, solved bool) rating {
	expected := elo.Expected(int(r), int(ratingOf(p.Difficulty)))
	if p.Kind == puzzle.BankOrGoOn { // A coin gets half of these right.
		expected = (1 + expected) / 2
	}
	points := 0.0
	if solved {
		points = 1
	}
	return rating(elo.After(int(r), 0, points, expected))
}
