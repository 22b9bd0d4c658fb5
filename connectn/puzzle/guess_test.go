package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
)

// BenchmarkGuess gives a guesser the first move of each plan puzzle, and counts how often the
// rest goes without a slip. The guesser sees wins in one for both sides, and nothing else.
func BenchmarkGuess(b *testing.B) {
	const tries = 5
	ideas := []coach.Idea{coach.OddThreat, coach.EvenThreat, coach.FollowUp, coach.Pairing}
	random, solved := rand.New(rand.NewPCG(1, 1)), 0
	for number := 0; b.Loop(); number++ {
		p := mustMake(b, puzzle.Request{Shape: board.Standard(), Seed: 24, Number: uint64(number / len(ideas)), Idea: ideas[number%len(ideas)]})
		for range tries {
			a := play(b, puzzle.Attempt{Puzzle: p}, p.Solution[0])
			for a.State == puzzle.Open {
				a = play(b, a, guess(a.Board(), random))
			}
			if a.State == puzzle.Solved {
				solved++
			}
		}
	}
	b.ReportMetric(100*float64(solved)/float64(tries*b.N), "%solved")
}

func guess(b *board.Board, random *rand.Rand) int {
	if wins := b.Wins(b.Turn()); len(wins) > 0 {
		return wins[0]
	}
	safe := slices.DeleteFunc(b.Legal(), func(col int) bool { return len(b.After(col).Wins(b.Turn().Opponent())) > 0 })
	return safe[random.IntN(len(safe))]
}
