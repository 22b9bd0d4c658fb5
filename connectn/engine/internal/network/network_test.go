package network_test

import (
	"math/rand/v2"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/network"
	"dropline/connectn/engine/internal/search"
	"dropline/connectn/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(tb testing.TB, b *board.Board) *field.Field {
	tb.Helper()
	f := new(field.Field)
	if err := f.Sync(tb.Context(), b); err != nil {
		tb.Fatal(err)
	}
	return f
}

// quiet returns a random position, on a shape that the network knows, in which
// nobody can win at once.
func quiet(tb testing.TB, random *rand.Rand, empty int) *board.Board {
	tb.Helper()
	for {
		shape := board.Shape{Rows: 6 + random.IntN(2), Cols: 7 + random.IntN(3), N: 4}
		b := must(board.New(shape))
		f := load(tb, b)
		for range 1000 {
			col := random.IntN(shape.Cols)
			if f.Empty() > empty && f.Open(col) && !f.WinsAt(f.Turn(), col) && !f.Blunder(col) && b.Drop(col) == nil {
				f.Drop(col)
			}
		}
		if f.Empty() <= empty && f.Wins(0)+f.Wins(1) == 0 {
			return b
		}
	}
}

func TestPackedLanesAddUpAsPlainOnesDo(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 1)), new(network.Weights)
	for lane := range network.Lanes {
		w.Output[lane] = int16(random.IntN(513) - 256)
		for feature := range w.Input {
			w.Input[feature][lane] = int16(random.IntN(513) - 256)
		}
	}
	n := network.New(w)
	for range 100 {
		f, want := load(t, quiet(t, random, 10+random.IntN(50))), 0
		for lane, output := range w.Output {
			sum := 0
			for _, feature := range new(network.Eye).See(f) {
				sum += int(w.Input[feature][lane])
			}
			if lane == 0 || sum > 0 {
				want += sum * int(output)
			}
		}
		if f.Turn() != network.Closer(f.Shape()) {
			want = -want
		}
		if got, want := n.Evaluate(f), f.Attainable(want/field.Logit); got != want {
			t.Fatalf("on %v got %d, want %d", f.Shape(), got, want)
		}
	}
}

func TestAMirrorImageIsWorthTheSame(t *testing.T) {
	var n network.Network
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		b := quiet(t, random, 10+random.IntN(50))
		mirror := must(board.New(b.Shape()))
		for _, col := range b.Moves() {
			must(0, mirror.Drop(b.Shape().Cols-1-col))
		}
		if got, want := n.Evaluate(load(t, mirror)), n.Evaluate(load(t, b)); got != want {
			t.Fatalf("on %v, %s is worth %d and its mirror image %d", b.Shape(), b.Notation(), want, got)
		}
	}
}

func TestItPicksTheWinnerMoreOftenThanTheField(t *testing.T) {
	var (
		n                   network.Network
		misses, fieldMisses int
	)
	s, random := solver.New(solver.Options{Threads: 1, TableBytes: 1 << 20}), rand.New(rand.NewPCG(3, 3))
	for range 200 {
		b := quiet(t, random, 22+random.IntN(2))
		f, score := load(t, b), must(s.Solve(t.Context(), b))
		if n.Evaluate(f)*score < 0 {
			misses++
		}
		if f.Evaluate()*score < 0 {
			fieldMisses++
		}
	}
	if misses >= fieldMisses {
		t.Errorf("the network picked the loser %d times, and the field %d", misses, fieldMisses)
	}
}

// BenchmarkAgainstTheField reports the network's share of the points in 200 games
// against the field's own evaluation, which may search four times as much, as it
// is that much quicker. Run it with -benchtime 1x.
func BenchmarkAgainstTheField(b *testing.B) {
	const games, work = 200, 250_000
	for _, shape := range []board.Shape{{Rows: 7, Cols: 8, N: 4}, {Rows: 7, Cols: 9, N: 4}} {
		b.Run(shape.String(), func(b *testing.B) {
			var (
				s      search.Searcher
				points float64
			)
			requests := map[bool]search.Request{true: {Work: work, Evaluate: new(network.Network).Evaluate}, false: {Work: 4 * work}}
			for i := range uint64(games) {
				game, mine, random := must(board.New(shape)), board.X+board.Piece(i%2), rand.New(rand.NewPCG(i/2, 0))
				for !game.Over() {
					col := random.IntN(shape.Cols)
					if game.Played() >= 3 {
						col = must(s.Rank(b.Context(), load(b, game), requests[game.Turn() == mine]))[0].Col
					}
					must(0, game.Drop(col))
				}
				points += map[board.Piece]float64{mine: 1, board.Empty: 0.5}[game.Winner()]
			}
			b.ReportMetric(100*points/games, "%points")
		})
	}
}
