package engine_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

func TestLevelNames(t *testing.T) {
	for level, want := range map[engine.Level]string{
		engine.Easy: "easy", engine.Medium: "medium", engine.Hard: "hard", engine.Master: "master", engine.Adaptive: "adaptive",
		0: "Level(0)", 6: "Level(6)",
	} {
		if got := level.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnknownLevelIsRefused(t *testing.T) {
	for _, level := range []engine.Level{-1, 0, engine.Adaptive + 1} {
		if _, err := engine.New().Move(t.Context(), position(t, nine, ""), level, 0); err == nil {
			t.Errorf("%v played a move", level)
		}
	}
}

func TestEveryLevelWinsAndBlocks(t *testing.T) {
	boards := []*board.Board{
		position(t, board.Standard(), "121212"),
		position(t, board.Standard(), "12131"),
		position(t, shapeOf(1, 100_000, 3), "1,50000,2,60000"),
		position(t, shapeOf(3, 100_000, 3), "90000,5,90000"),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		shape := shapeOf(1+random.IntN(12), 1+random.IntN(40), 1+random.IntN(6))
		boards = append(boards, randomPosition(t, shape, random.IntN(shape.Cells()), random))
	}
	e := engine.New()
	for _, b := range boards {
		want := b.Wins(b.Turn())
		if want == nil {
			want = b.Wins(b.Turn().Opponent())
		}
		if want == nil {
			continue
		}
		for _, level := range levels {
			if got := move(t, e, b, level, random.Uint64()); !slices.Contains(want, got) {
				t.Errorf("%v on %v after %s played %d, want one of %v", level, b.Shape(), b.Notation(), got, want)
			}
		}
	}
}

func TestSearchingLevelsNeverPlayUnderAThreat(t *testing.T) {
	e, random := engine.New(), rand.New(rand.NewPCG(2, 2))
	safe := func(b *board.Board, col int) bool {
		return b.Drop(col) == nil && b.Wins(b.Turn()) == nil
	}
	for range 100 {
		b := quietPosition(t, shapeOf(6, 8+random.IntN(20), 4), 40, random)
		for _, level := range []engine.Level{engine.Medium, engine.Hard} {
			if col := move(t, e, b, level, random.Uint64()); safe(b.Clone(), col) {
				continue
			}
			for col := range b.Shape().Cols {
				if safe(b.Clone(), col) {
					t.Errorf("%v on %v after %s loses at once, but column %d does not", level, b.Shape(), b.Notation(), col)
				}
			}
		}
	}
}

func TestMasterKeepsTheValue(t *testing.T) {
	e, s := engine.New(), newSolver()
	for shape, moves := range map[board.Shape]int{
		board.Standard(): 6, shapeOf(4, 4, 3): 0, shapeOf(4, 5, 4): 2, shapeOf(5, 6, 5): 12, shapeOf(2, 7, 3): 0, shapeOf(9, 3, 3): 0,
	} {
		random := rand.New(rand.NewPCG(3, uint64(shape.Cells())))
		b := quietPosition(t, shape, moves, random)
		for !b.Over() {
			played := truth(t, s, b, move(t, e, b, engine.Master, random.Uint64()))
			for col := range shape.Cols {
				if b.CanDrop(col) && truth(t, s, b, col).Outcome > played.Outcome {
					t.Fatalf("on %v after %s master played %+v, but column %d is better", shape, b.Notation(), played, col)
				}
			}
			drop(t, b, played.Col)
			if !b.Over() && random.IntN(2) == 0 {
				drop(t, b, move(t, e, b, engine.Easy, random.Uint64()))
			}
		}
	}
}

func TestMasterWinsSoonest(t *testing.T) {
	e, s, random := engine.New(), newSolver(), rand.New(rand.NewPCG(4, 4))
	for range 15 {
		b := quietPosition(t, board.Standard(), 22, random)
		played := truth(t, s, b, move(t, e, b, engine.Master, random.Uint64()))
		for col := range b.Shape().Cols {
			if !b.CanDrop(col) {
				continue
			}
			other := truth(t, s, b, col)
			if other.Outcome == judge.Win && other.Moves < played.Moves {
				t.Errorf("after %s master played %+v, not %+v", b.Notation(), played, other)
			}
		}
	}
}

// game returns the notation of a whole game between two players of one level.
func game(t *testing.T, newEngine func() *engine.Engine, b *board.Board, level engine.Level, seed uint64) string {
	t.Helper()
	for !b.Over() {
		drop(t, b, move(t, newEngine(), b, level, seed))
	}
	return b.Notation()
}

func TestMovesDoNotDependOnEarlierCalls(t *testing.T) {
	used := engine.New()
	reuse := func() *engine.Engine { return used }
	for _, c := range []struct {
		shape board.Shape
		level engine.Level
	}{{nine, engine.Easy}, {nine, engine.Medium}, {nine, engine.Hard}, {shapeOf(5, 30, 4), engine.Hard}, {shapeOf(4, 5, 4), engine.Master}} {
		fresh := game(t, engine.New, position(t, c.shape, ""), c.level, 7)
		game(t, reuse, position(t, c.shape, ""), c.level, 8)
		if again := game(t, reuse, position(t, c.shape, ""), c.level, 7); again != fresh {
			t.Errorf("%v on %v played %s, and then %s", c.level, c.shape, fresh, again)
		}
	}
}

func TestGamesVaryWithTheSeed(t *testing.T) {
	e := engine.New()
	for _, level := range levels {
		seen := map[string]bool{}
		for seed := range uint64(4) {
			seen[game(t, func() *engine.Engine { return e }, position(t, shapeOf(4, 4, 4), ""), level, seed)] = true
		}
		if len(seen) < 3 {
			t.Errorf("four seeds gave %v only these games: %v", level, seen)
		}
	}
}

func TestEasyFallsForAnOpenThree(t *testing.T) {
	e, b := engine.New(), position(t, board.Standard(), "443")
	fell := map[engine.Level]int{}
	for seed := range uint64(40) {
		for _, level := range levels[:3] {
			if col := move(t, e, b, level, seed); col != 1 && col != 4 {
				fell[level]++
			}
		}
	}
	if fell[engine.Easy] < 10 || fell[engine.Medium]+fell[engine.Hard] > 0 {
		t.Errorf("in 40 tries, the levels left the three open this often: %v", fell)
	}
}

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
func duel(tb testing.TB, first, second player, seed uint64) judge.Outcome {
	tb.Helper()
	b, mine := position(tb, board.Standard(), ""), board.X+board.Piece(seed%2)
	for players := map[bool]player{true: first, false: second}; !b.Over(); {
		drop(tb, b, players[b.Turn() == mine](b, seed))
	}
	return map[board.Piece]judge.Outcome{mine: judge.Win, mine.Opponent(): judge.Loss}[b.Winner()]
}

func points(o judge.Outcome) float64 { return float64(o+1) / 2 }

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

var games = flag.Int("games", 100, "games in each match of a benchmark")

var (
	levels = []engine.Level{engine.Easy, engine.Medium, engine.Hard, engine.Master}
	nine   = board.Shape{Rows: 9, Cols: 9, N: 5}
)

// longestGame cuts short the games on large boards, which can last for hours.
const longestGame = 200

// match is the record of games between two levels.
type match struct {
	won, drawn, lost int             // by the first of the two
	replies          []time.Duration // of the first of the two
}

// play adds a game, which the first level starts if the seed is even.
func (m *match) play(tb testing.TB, e *engine.Engine, shape board.Shape, first, second engine.Level, seed uint64) {
	tb.Helper()
	b, mine := position(tb, shape, ""), board.X+board.Piece(seed%2)
	for !b.Over() && b.Played() < longestGame {
		if b.Turn() != mine {
			drop(tb, b, move(tb, e, b, second, seed))
			continue
		}
		start := time.Now()
		col := move(tb, e, b, first, seed)
		m.replies = append(m.replies, time.Since(start))
		drop(tb, b, col)
	}
	switch b.Winner() {
	case mine:
		m.won++
	case board.Empty:
		m.drawn++
	default:
		m.lost++
	}
}

func (m *match) reportReplies(b *testing.B) {
	b.Helper()
	slices.Sort(m.replies)
	for unit, percentile := range map[string]int{"median-ms": 50, "p99-ms": 99, "max-ms": 100} {
		rank := (len(m.replies)*percentile + 99) / 100
		b.ReportMetric(m.replies[rank-1].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(len(m.replies)), "moves")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkReply times at least b.N moves of each level, in games against the
// hard level, each on a new engine. Run it with -benchtime 100x or more.
func BenchmarkReply(b *testing.B) {
	for _, shape := range []board.Shape{board.Standard(), nine, {Rows: 30, Cols: 30, N: 6}, {Rows: 1000, Cols: 1000, N: 5}} {
		for _, level := range levels {
			var m match // kept, so that the trial run with b.N = 1 is not wasted
			b.Run(fmt.Sprintf("%v/%v", shape, level), func(b *testing.B) {
				for len(m.replies) < b.N {
					m.play(b, engine.New(), shape, level, engine.Hard, uint64(m.won+m.drawn+m.lost))
				}
				m.reportReplies(b)
			})
		}
	}
}

// BenchmarkFirstReplies times the master's first six moves against the hard level,
// where its solver most often spends a whole budget in vain. Run it with -benchtime 1x.
func BenchmarkFirstReplies(b *testing.B) {
	for _, shape := range []board.Shape{
		shapeOf(4, 8, 4), shapeOf(4, 9, 4), shapeOf(4, 12, 4), shapeOf(5, 8, 4), shapeOf(6, 8, 4), shapeOf(7, 7, 4),
		shapeOf(7, 8, 4), shapeOf(7, 9, 4), shapeOf(8, 8, 4), shapeOf(6, 7, 5), shapeOf(5, 9, 5), shapeOf(6, 8, 6),
	} {
		b.Run(shape.String(), func(b *testing.B) {
			var replies []time.Duration
			e := engine.New()
			for game := position(b, shape, ""); !game.Over() && len(replies) < 6; {
				replies = append(replies, timed(func() { drop(b, game, move(b, e, game, engine.Master, 1)) }))
				if !game.Over() {
					drop(b, game, move(b, e, game, engine.Hard, 1))
				}
			}
			b.ReportMetric(replies[0].Seconds()*1000, "first-ms")
			b.ReportMetric(slices.Max(replies).Seconds()*1000, "max-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
