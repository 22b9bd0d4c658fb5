package network_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(tb testing.TB, b *board.Board) *search.Position {
	tb.Helper()
	f := new(search.Position)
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

// Nudging a weight must change the result by as much as Backward says.
func TestBackwardGivesTheSlopeOfForward(t *testing.T) {
	const nudge = 1e-3
	var pass network.Pass
	random := rand.New(rand.NewPCG(1, 1))
	w := network.RandomWeights(random)
	for range 5 {
		position, gradient := network.InputOf(load(t, quiet(t, random, 20+random.IntN(20)))), new(network.Weights)
		pass.Forward(w, position)
		pass.Backward(w, gradient, 1)
		var off, size float64
		for row := range w {
			if gradient[row] == (network.Vector{}) && random.IntN(50) > 0 {
				continue
			}
			for lane := random.IntN(8); lane < network.Width; lane += 8 {
				weight := w[row][lane]
				w[row][lane] = weight + nudge
				above := pass.Forward(w, position)
				w[row][lane] = weight - nudge
				slope := (above - pass.Forward(w, position)) / (2 * nudge)
				w[row][lane] = weight
				off, size = off+math.Abs(float64(slope-gradient[row][lane])), size+math.Abs(float64(slope))
			}
		}
		if size == 0 || off > size/50 { // A few nudges cross the bend at 0.
			t.Errorf("slopes that add up to %.3f are off by %.3f", size, off)
		}
	}
}

func TestAFileKeepsTheWeights(t *testing.T) {
	want, got := network.RandomWeights(rand.New(rand.NewPCG(4, 4))), new(network.Weights)
	want[0][0], want[0][1] = 1000, -1000
	file := want.Encode()
	must(0, got.Decode(file))
	if got[0][0] < 15 || got[0][1] > -15 {
		t.Errorf("weights out of range became %v, want the nearest in range", got[0][:2])
	}
	for row := 1; row < network.Rows; row++ {
		for lane, weight := range want[row] {
			if math.Abs(float64(weight-got[row][lane])) > 0.0003 {
				t.Fatalf("%v became %v", weight, got[row][lane])
			}
		}
	}
	if got.Decode(file[2:]) == nil {
		t.Error("a short file was read")
	}
}

// A piece in the corner has the same key on every board.
func TestOneNetworkTellsShapesApart(t *testing.T) {
	var shared network.Network
	for rows := 6; rows <= 7; rows++ {
		for cols := 7; cols <= 9; cols++ {
			f := load(t, must(board.Parse(board.Shape{Rows: rows, Cols: cols, N: 4}, "1")))
			if got, want := shared.Evaluate(f), new(network.Network).Evaluate(f); got != want {
				t.Errorf("%v is worth %d, and %d after other shapes", f.Shape(), want, got)
			}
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

func TestItPicksTheWinnerMoreOftenThanThePlainEvaluation(t *testing.T) {
	var (
		n                   network.Network
		misses, plainMisses int
	)
	s, random := solver.New(solver.Options{Threads: 1, TableBytes: 1 << 20}), rand.New(rand.NewPCG(3, 3))
	for range 200 {
		b := quiet(t, random, 22+random.IntN(2))
		f, score := load(t, b), must(s.Solve(t.Context(), b))
		if n.Evaluate(f)*score < 0 {
			misses++
		}
		if f.Evaluate()*score < 0 {
			plainMisses++
		}
	}
	if misses >= plainMisses {
		t.Errorf("the network picked the loser %d times, and the plain evaluation %d", misses, plainMisses)
	}
}

// BenchmarkAgainstThePlainEvaluation reports the network's share of the points in 200 games
// against the position's own evaluation, which may search six times as much, as it
// is about that much quicker. Run it with -benchtime 1x.
func BenchmarkAgainstThePlainEvaluation(b *testing.B) {
	const games, work = 200, 250_000
	for _, shape := range []board.Shape{{Rows: 7, Cols: 8, N: 4}, {Rows: 7, Cols: 9, N: 4}} {
		b.Run(shape.String(), func(b *testing.B) {
			var (
				s      search.Searcher
				points float64
			)
			requests := map[bool]search.Request{true: {Work: work, Evaluate: new(network.Network).Evaluate}, false: {Work: 6 * work}}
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
