package coach_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// BenchmarkReview reviews games between the levels, a quarter of them with slips, each with
// an empty table. It checks every plan.
func BenchmarkReview(b *testing.B) {
	var times []float64
	var decided, explained, outscored, costly float64
	for seed := uint64(1000); b.Loop(); seed++ {
		game := playGame(b, board.Standard(), engine.Easy+engine.Level(seed%3), engine.Easy+engine.Level(seed/3%3), 8*int(seed%4/3), seed)
		start := time.Now()
		judged := review(b, newCoach(), game, 0)
		times = append(times, time.Since(start).Seconds())
		for _, ply := range judged {
			if ply.Costly() {
				costly++
			}
			if ply.Plan != nil && !planHolds(ply.Plan, nil) {
				b.Errorf("%s: the plan of move %d does not hold", game.Notation(), ply.Index+1)
			}
		}
		if game.Winner() == board.Empty {
			continue
		}
		decided++
		if lesson, _ := judged.Lesson(game.Winner().Opponent()); lesson.Idea != coach.NoIdea && lesson.Idea != coach.Centre {
			explained++
		}
		winner, _ := judged.Accuracy(game.Winner())
		if loser, _ := judged.Accuracy(game.Winner().Opponent()); loser > winner {
			outscored++
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "s-median")
	b.ReportMetric(times[len(times)*99/100], "s-99%")
	b.ReportMetric(times[len(times)-1], "s-slowest")
	b.ReportMetric(costly/float64(b.N), "costly/game")
	b.ReportMetric(100*explained/decided, "%losers-explained")
	b.ReportMetric(100*outscored/decided, "%losers-more-accurate")
}

// BenchmarkFitChances fits the curve of Chances, by least squares, to games between equals
// of 700 to 1800.
func BenchmarkFitChances(b *testing.B) {
	points, positions := map[int]float64{}, map[int]float64{} // by plies to a proven win
	e, s := engine.New(), solver.New(solver.Options{})
	for seed := uint64(0); b.Loop(); seed++ {
		game := parse(b, board.Standard(), "")
		for !game.Over() {
			col, err := e.MoveAt(b.Context(), game, engine.MinRating+engine.Rating(100*(seed%12)), seed)
			if err != nil || game.Drop(col) != nil {
				b.Fatal(err)
			}
		}
		share := map[board.Piece]float64{board.X: 0.5, board.O: 0.5}
		if winner := game.Winner(); winner != board.Empty {
			share = map[board.Piece]float64{winner: 1}
		}
		for game.Undo(); game.Played() > 0; game.Undo() {
			score, _ := s.Solve(b.Context(), game)
			leader := game.Turn()
			if score < 0 {
				leader = leader.Opponent()
			}
			if score != 0 {
				points[solver.Plies(game, score)] += share[leader]
				positions[solver.Plies(game, score)]++
			}
		}
	}
	least := math.Inf(1)
	for horizon := 20.0; horizon <= 60; horizon++ {
		for power := 0.5; power < 3; power += 0.1 {
			var squares float64
			for plies, count := range positions {
				miss := points[plies]/count - 0.5 - 0.5*max(0, 1-math.Pow(float64(plies)/horizon, power))
				squares += count * miss * miss
			}
			if squares < least {
				least = squares
				b.ReportMetric(horizon, "horizon")
				b.ReportMetric(power, "power")
			}
		}
	}
}
