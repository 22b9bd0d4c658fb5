package engine_test

import (
	"fmt"
	"math"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// player chooses a move, given the seed of the game.
type player func(b *board.Board, seed uint64) int

func atLevel(tb testing.TB, e *engine.Engine, level engine.Level) player {
	tb.Helper()
	return func(b *board.Board, seed uint64) int { return move(tb, e, b, level, seed) }
}

func atRating(tb testing.TB, e *engine.Engine, rating engine.Rating) player {
	tb.Helper()
	return func(b *board.Board, seed uint64) int {
		col, err := e.MoveAt(tb.Context(), b, rating, seed)
		if err != nil {
			tb.Fatal(err)
		}
		return col
	}
}

// duel plays a game on the standard board, which first starts if the seed is
// even, and returns its outcome for first.
func duel(tb testing.TB, first, second player, seed uint64) engine.Outcome {
	tb.Helper()
	b, mine := position(tb, board.Standard(), ""), board.X+board.Piece(seed%2)
	for players := map[bool]player{true: first, false: second}; !b.Over(); {
		drop(tb, b, players[b.Turn() == mine](b, seed))
	}
	return map[board.Piece]engine.Outcome{mine: engine.Win, mine.Opponent(): engine.Loss}[b.Winner()]
}

func points(o engine.Outcome) float64 { return float64(o+1) / 2 }

// share returns first's share of the points in so many games.
func share(tb testing.TB, first, second player, games int) (sum float64) {
	tb.Helper()
	for seed := range uint64(games) {
		sum += points(duel(tb, first, second, seed))
	}
	return sum / float64(games)
}

func TestAWeakRatingOverlooksOnlyDiagonals(t *testing.T) {
	e := engine.New()
	for _, c := range []struct {
		threat, moves string
		col           int
		missed        bool
	}{
		{"its own diagonal", "1223433447", 3, false},
		{"a group upwards", "12131", 0, false},
		{"a group across", "11223", 3, false},
		{"a diagonal", "12234334476", 3, true},
	} {
		b := position(t, board.Standard(), c.moves)
		for rating, want := range map[engine.Rating]bool{math.MinInt: c.missed, engine.Medium.Rating(): false} {
			missed := false
			for seed := range uint64(30) {
				missed = missed || atRating(t, e, rating)(b, seed) != c.col
			}
			if missed != want {
				t.Errorf("at %d, missing %s is %v", rating, c.threat, missed)
			}
		}
	}
}

// BenchmarkRatings measures each level and the adaptive one against a near
// opponent. The master takes every point from hard, so it meets the adaptive
// level. Run it with -benchtime 1x.
func BenchmarkRatings(b *testing.B) {
	const belowMaster = 2100
	e := engine.New()
	measure := func(name string, who, opponent player, opponents engine.Rating) {
		b.Run(fmt.Sprintf("%s/against-%d", name, opponents), func(b *testing.B) {
			s := share(b, who, opponent, *games)
			b.ReportMetric(100*s, "%points")
			b.ReportMetric(float64(opponents)+400*math.Log10(s/(1-s)), "rating")
		})
	}
	for _, level := range levels[1:3] {
		measure(level.String(), atLevel(b, e, level), atLevel(b, e, level-1), (level - 1).Rating())
	}
	for rating := engine.MinRating; rating <= belowMaster; rating += 100 {
		nearest := engine.Easy
		for nearest < engine.Hard && 2*rating > nearest.Rating()+(nearest+1).Rating() {
			nearest++
		}
		measure(fmt.Sprint(rating), atRating(b, e, rating), atLevel(b, e, nearest), nearest.Rating())
	}
	measure("master", atLevel(b, e, engine.Master), atRating(b, e, belowMaster), belowMaster)
}
