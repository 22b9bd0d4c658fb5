package coach_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

var gamesFile = flag.String("games", "", "a file of games for BenchmarkReview: JSON objects with moves, and rows and cols unless 6x7")

// gamesToReview returns the games of the flag's file, or else some between the levels, a
// quarter of them with slips.
func gamesToReview(b *testing.B) (games []finishedGame) {
	b.Helper()
	if *gamesFile == "" {
		for seed := uint64(1000); seed < 1360; seed++ {
			game := playGame(b, board.Standard(), engine.Easy+engine.Level(seed%3), engine.Easy+engine.Level(seed/3%3), 8*int(seed%4/3), seed)
			games = append(games, finishedGame{game, game.Winner()})
		}
		return games
	}
	text, err := os.ReadFile(*gamesFile)
	if err != nil {
		b.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		record := struct {
			board.Shape
			Moves  string
			Winner board.Piece
		}{Shape: board.Standard()}
		if err := json.Unmarshal(line, &record); err != nil {
			b.Fatal(err)
		}
		games = append(games, finishedGame{parse(b, record.Shape, record.Moves), record.Winner})
	}
	return games
}

type finishedGame struct {
	*board.Board
	winner board.Piece
}

// BenchmarkReview reviews games, each with an empty table, and measures their losers' lessons.
// It checks all that the coach says of a lesson.
func BenchmarkReview(b *testing.B) {
	games := gamesToReview(b)
	var times []float64
	var lost float64
	counts := map[string]float64{}
	for b.Loop() {
		for _, game := range games {
			start := time.Now()
			judged := review(b, newCoach(), game.Board, 0)
			times = append(times, time.Since(start).Seconds())
			if game.winner == board.Empty {
				continue
			}
			lost++
			for name, holds := range lessonTraits(b, game, judged) {
				if holds {
					counts[name]++
				}
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(lost, "lost-games")
	b.ReportMetric(times[len(times)/2], "s-median")
	b.ReportMetric(times[len(times)-1], "s-slowest")
	for name, count := range counts {
		b.ReportMetric(100*count/lost, "%"+name)
	}
}

func lessonTraits(b *testing.B, game finishedGame, judged coach.Review) map[string]bool {
	b.Helper()
	story := judged.Story(game.Board, board.Ending{Cause: board.Recorded, Winner: game.winner})
	if story.Lesson == nil {
		return map[string]bool{"no-lesson": true}
	}
	lesson := *story.Lesson
	claim{lesson, game.UpTo(lesson.Index)}.check(b)
	winner, _ := judged.Accuracy(game.winner)
	loser, _ := judged.Accuracy(story.Learner)
	overlooks := lesson.Mark == coach.MissedWin || lesson.Mark == coach.AllowedWin
	return map[string]bool{
		"summary-agrees": namesOnly(story, lesson),
		"proven":         lesson.HasProof() && (lesson.Cost >= 5 || overlooks),
		"in-35-words":    len(strings.Fields(lesson.Reason)) <= 35,
		"names-a-group":  groupName.MatchString(lesson.Reason),
		"win-in-one":     overlooks,
		"plan":           lesson.Plan != nil,
		"more-accurate":  loser > winner,
	}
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
