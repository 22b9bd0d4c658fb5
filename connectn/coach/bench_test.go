package coach_test

import (
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// learnersGame returns a game of easy, medium or hard against medium.
func learnersGame(b *testing.B, seed uint64) *board.Board {
	b.Helper()
	levels := [...]engine.Level{engine.Easy + engine.Level(seed%3), engine.Medium}
	return playGame(b, board.Standard(), levels[seed%2], levels[1-seed%2], 0, seed)
}

// BenchmarkReview times the review of a game against the scores of every column of
// its positions, as solve --all finds them. Each starts with an empty table.
func BenchmarkReview(b *testing.B) {
	var reviewing, solving time.Duration
	var worst float64
	for seed := uint64(0); b.Loop(); seed++ {
		game, start := learnersGame(b, seed), time.Now()
		if _, err := newCoach().Review(b.Context(), game, 0); err != nil {
			b.Fatal(err)
		}
		review, s := time.Since(start), solver.New(solver.Options{})
		for played := range game.Played() {
			for col := range game.Shape().Cols {
				_, _ = s.SolveMove(b.Context(), upTo(game, played), col) // A full column has no score.
			}
		}
		solve := time.Since(start) - review
		reviewing, solving, worst = reviewing+review, solving+solve, max(worst, review.Seconds()/solve.Seconds())
	}
	b.ReportMetric(reviewing.Seconds()/float64(b.N), "s/review")
	b.ReportMetric(reviewing.Seconds()/solving.Seconds(), "review/solve")
	b.ReportMetric(worst, "worst-review/solve")
}

// BenchmarkIdeas measures the share of mistakes that have an idea.
func BenchmarkIdeas(b *testing.B) {
	const opening = 8
	c := newCoach()
	mistakes, explained := map[string]float64{}, map[string]float64{}
	for seed := uint64(0); b.Loop(); seed++ {
		for ply, err := range c.Plies(b.Context(), learnersGame(b, seed), 0) {
			if err != nil {
				b.Fatal(err)
			}
			punished := ply.Played.Outcome == engine.Loss && ply.Played.Moves <= 3
			for kind, is := range map[string]bool{"all": true, "after-opening": ply.Index >= opening, "punished-in-3": punished} {
				if is && ply.Mark != coach.NoMark {
					mistakes[kind]++
					if ply.Idea != coach.NoIdea {
						explained[kind]++
					}
				}
			}
		}
	}
	for kind, count := range mistakes {
		b.ReportMetric(count, kind)
		b.ReportMetric(100*explained[kind]/count, "%-of-"+kind)
	}
}
