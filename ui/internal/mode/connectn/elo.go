package connectn

import (
	"dropline/connectn/engine"
	"dropline/ui/internal/game"
)

// The stake of a game falls slowly enough for a newcomer to climb to hard in 20
// games, and then stays high enough to follow a player who improves.
var gameElo = game.Elo{
	Least: int(engine.MinRating),
	Most:  int(engine.MaxRating),
	Stake: func(games int) float64 { return max(350/(1+float64(games)/4), 40) },
}

// The stake of a puzzle falls from 120 to 30 over the first 15.
var puzzleElo = game.Elo{
	Least: 400,
	Most:  2600,
	Stake: func(tried int) float64 { return float64(120 - 6*min(tried, 15)) },
}

// ratingAfterGame returns a player's rating after a game in which they took 1, a
// half or 0 points, given how many rated games came before it.
func ratingAfterGame(rating, opponent engine.Rating, games int, points float64) engine.Rating {
	expected := gameElo.Expected(int(rating), int(opponent))
	return engine.Rating(gameElo.After(int(rating), games, points, expected))
}

// ratingAfterPuzzle returns a player's rating after a puzzle, given how many they
// had tried before.
func ratingAfterPuzzle(rating, tried, difficulty int, solved bool) int {
	points := 0.0
	if solved {
		points = 1
	}
	return puzzleElo.After(rating, tried, points, puzzleElo.Expected(rating, difficulty))
}
