package connectn

import (
	"math"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/logs/records"
	"dropline/ui/internal/mode"
)

func TestARatingMovesByHowMuchAGameSurprises(t *testing.T) {
	for _, c := range []struct {
		before, opponent engine.Rating
		games            int
		points           float64
		want             engine.Rating
	}{
		{1100, 1100, 0, 1, 1275},
		{1100, 1100, 6, 0, 1030},
		{1100, 1100, 0, 0.5, 1100},
		{1100, 1100, 1000, 1, 1120},
		{1100, 1500, 1000, 1, 1136},
		{1500, 1100, 1000, 0.5, 1484},
		{engine.MinRating, 1100, 0, 0, engine.MinRating},
		{engine.MaxRating, 2200, 0, 1, engine.MaxRating},
	} {
		if got := (standing{c.before, c.games}).against(c.opponent, c.points).rating; got != c.want {
			t.Errorf("%+v gives %d", c, got)
		}
	}
}

func TestARatingMovesByHowMuchAPuzzleSurprises(t *testing.T) {
	for _, c := range []struct {
		rating, tried, difficulty int
		points                    float64
		want                      int
	}{
		{900, 0, 900, 1, 960}, {900, 0, 900, 0, 840}, {900, 99, 900, 1, 915},
		{900, 99, 1300, 1, 927}, {900, 99, 1300, 0, 897}, {405, 0, 500, 0, 400},
	} {
		if got := puzzleElo.After(c.rating, c.tried, c.points, puzzleElo.Expected(c.rating, c.difficulty)); got != c.want {
			t.Errorf("%+v gives %d", c, got)
		}
	}
}

// pointsAgainstAdaptive plays a game on the standard board, which the level starts
// if the seed is even, and returns the level's points.
func pointsAgainstAdaptive(tb testing.TB, e *engine.Engine, level engine.Level, rating engine.Rating, seed uint64) float64 {
	tb.Helper()
	b, err := board.New(board.Standard())
	levels := board.X + board.Piece(seed%2)
	for err == nil && !b.Over() {
		var col int
		if b.Turn() == levels {
			col, err = e.Move(tb.Context(), b, level, seed)
		} else {
			col, err = e.MoveAt(tb.Context(), b, rating, seed)
		}
		if err == nil {
			err = b.Drop(col)
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return map[board.Piece]float64{levels: 1, board.Empty: 0.5}[b.Winner()]
}

// career has a level stand in for a newcomer who plays the adaptive level. It
// returns the level's share of the points once 20 games have passed, and its rating.
func career(tb testing.TB, e *engine.Engine, level engine.Level, games int, seed uint64) (share float64, rating engine.Rating) {
	tb.Helper()
	const settling = 20
	rating = engine.StartRating
	for played := range settling + games {
		points := pointsAgainstAdaptive(tb, e, level, rating, seed<<32+uint64(played))
		rating = standing{rating, played}.against(rating, points).rating
		if played >= settling {
			share += points / float64(games)
		}
	}
	return share, rating
}

func TestTheAdaptiveLevelFindsItsOpponent(t *testing.T) {
	e := engine.New()
	for _, level := range []engine.Level{engine.Easy, engine.Medium} {
		share, rating := career(t, e, level, 100, 1)
		if share < 0.4 || share > 0.6 || math.Abs(float64(rating-level.Rating())) > 150 {
			t.Errorf("%v took %.2f of the points and is rated %d, want a half and %d", level, share, rating, level.Rating())
		}
	}
}

// BenchmarkAdaptive reports each level's share of games 21 to 40 against the
// adaptive level, and its rating. An iteration is one career.
func BenchmarkAdaptive(b *testing.B) {
	for _, level := range []engine.Level{engine.Easy, engine.Medium, engine.Hard} {
		b.Run(level.String(), func(b *testing.B) {
			var shares, ratings float64
			e := engine.New()
			for seed := uint64(0); b.Loop(); seed++ {
				share, rating := career(b, e, level, 20, seed)
				shares += share
				ratings += float64(rating)
			}
			b.ReportMetric(100*shares/float64(b.N), "%points")
			b.ReportMetric(ratings/float64(b.N), "rating")
		})
	}
}

func finished(first, second string) *records.Entry {
	return &records.Entry{Game: records.Game{ID: "a", Player: "Ada", ConnectN: &records.ConnectN{
		Board: records.Board(board.Standard()), Players: [2]string{first, second}, Winner: 1,
	}}}
}

func TestOnlyFairGamesAgainstTheComputerAreRated(t *testing.T) {
	assisted, given, unfinished, other := finished("human", "easy"), finished("human", "easy"), finished("human", "easy"), finished("human", "easy")
	assisted.Assisted = true
	given.ConnectN.Given = 2
	unfinished.InProgress = true
	other.Player = "Adam"
	for played, rated := range map[*records.Entry]int{
		finished("hard", "human"): 1, finished("human", "adaptive"): 1, assisted: 0, given: 0, unfinished: 0, other: 0,
		finished("human", "human"): 0, finished("easy", "hard"): 0, finished("human", records.Program): 0,
	} {
		known := mode.Known{History: records.History{Games: []*records.Entry{played}}, Player: records.Player{Name: "Ada"}}
		if got, _ := standingOf(known); got.games != rated {
			t.Errorf("%+v, %+v counts as %d games, want %d", played, played.ConnectN, got.games, rated)
		}
	}
}
