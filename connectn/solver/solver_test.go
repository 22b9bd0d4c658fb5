package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/probe"
)

func Example() {
	b, _ := board.Parse(board.Standard(), "4455")
	score, _ := solver.New(solver.Options{}).Solve(context.Background(), b)
	fmt.Println("score", score, "in", solver.Plies(b, score), "moves")
	// Output: score 18 in 3 moves
}

func ExampleSolver_AtLeast() {
	b, _ := board.Parse(board.Standard(), "4453")
	s := solver.New(solver.Options{Threads: 1})
	draws, _ := s.AtLeast(context.Background(), b, 0)
	fmt.Println("X can hold the draw:", draws)
	// Output: X can hold the draw: false
}

// The outcomes are John Tromp's.
func TestEmptyBoards(t *testing.T) {
	s := solver.New(solver.Options{})
	for _, c := range []struct{ rows, cols, lostOnMove int }{
		{4, 4, 0}, {4, 5, 0}, {4, 6, 24}, {4, 7, 0}, {4, 8, 32},
		{5, 4, 0}, {5, 5, 0}, {5, 6, 0}, {6, 4, 0}, {6, 5, 0}, {7, 4, 0},
	} {
		shape := board.Shape{Rows: c.rows, Cols: c.cols, N: 4}
		if testing.Short() && shape.Cells() > 24 {
			continue
		}
		want := 0
		if c.lostOnMove > 0 {
			want = -(shape.Cells() + 2 - c.lostOnMove) / 2
		}
		checkScore(t, s, parse(t, shape, ""), want)
	}
}

func TestThreadsAndTableSizeDoNotChangeScores(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	alone := solver.New(solver.Options{Threads: 1})
	crowded := solver.New(solver.Options{Threads: 5, TableBytes: 1})
	for _, shape := range []board.Shape{board.Standard(), {Rows: 7, Cols: 9, N: 4}} {
		for i := 0; i < 40 && (i < 4 || !testing.Short()); i++ {
			b := quietPosition(t, rng, shape, 28+i%2)
			checkScore(t, crowded, b, solve(t, alone, b))
		}
	}
}

func TestHugeBoards(t *testing.T) {
	s := solver.New(solver.Options{})
	for _, c := range []struct {
		name  string
		shape board.Shape
		moves string
		plies int // negative for a loss, and 0 for a draw
	}{
		{"N too long", board.Shape{Rows: 1000, Cols: 1000, N: 1001}, "", 0},
		{"one column", board.Shape{Rows: 200_000, Cols: 1, N: 2}, "", 0},
		{"N is 1", board.Shape{Rows: 1000, Cols: 1000, N: 1}, "", 1},
		{"N is 2", board.Shape{Rows: 1, Cols: 200_000, N: 2}, "", 3},
		{"open three", board.Shape{Rows: 1000, Cols: 1000, N: 5}, "700,700,701,701,702,702", 3},
		{"open four", board.Shape{Rows: 1000, Cols: 1000, N: 5}, "700,700,701,701,702,702,703", -2},
		{"two open twos", board.Shape{Rows: 1000, Cols: 1000, N: 4}, "700,700,701,701,800,800,801", -4},
		{"three from nothing", board.Shape{Rows: 100, Cols: 100, N: 3}, "50,50", 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := parse(t, c.shape, c.moves)
			got := solve(t, s, b)
			if got != 0 {
				got = max(-1, min(got, 1)) * solver.Plies(b, got)
			}
			if got != c.plies {
				t.Errorf("the game ends in %d moves, want %d", got, c.plies)
			}
			if wins, err := s.AtLeast(t.Context(), b, 1); err != nil || wins != (c.plies > 0) {
				t.Errorf("AtLeast(1) = %v, %v", wins, err)
			}
		})
	}
}

func TestFinishedGames(t *testing.T) {
	s := solver.New(solver.Options{})
	for _, b := range []*board.Board{
		parse(t, board.Standard(), "1212121"),
		parse(t, board.Shape{Rows: 1, Cols: 2, N: 2}, "12"),
	} {
		_, solveErr := s.Solve(t.Context(), b)
		_, atLeastErr := s.AtLeast(t.Context(), b, 0)
		if !errors.Is(solveErr, solver.ErrFinished) || !errors.Is(atLeastErr, solver.ErrFinished) {
			t.Errorf("%q: got %v and %v, want ErrFinished", b.Notation(), solveErr, atLeastErr)
		}
	}
}

// hopeless holds shapes whose empty boards no test could solve.
var hopeless = []board.Shape{{Rows: 7, Cols: 8, N: 4}, {Rows: 9, Cols: 9, N: 5}, {Rows: 1000, Cols: 1000, N: 5}}

func TestBudgetIsKept(t *testing.T) {
	for _, shape := range hopeless {
		for _, budget := range []int64{1, 1000, 60_000} {
			s := solver.New(solver.Options{Threads: 1, TableBytes: 4 << 20})
			for range 2 {
				before := s.Nodes()
				ctx := s.Within(t.Context(), budget)
				_, err := s.Solve(ctx, parse(t, shape, ""))
				if over := s.Nodes() - before - budget; !errors.Is(err, context.Canceled) || over < 0 || over > 1000 {
					t.Errorf("%v with %d nodes: %v after %d more", shape, budget, err, over)
				}
			}
		}
	}
}

func TestABudgetEndsWithItsParent(t *testing.T) {
	s := solver.New(solver.Options{Threads: 1})
	parent, cancel := context.WithCancel(t.Context())
	budget := s.Within(parent, 60_000)
	cancel()
	if _, err := s.Solve(budget, parse(t, hopeless[0], "")); !errors.Is(err, context.Canceled) || s.Nodes() > 0 {
		t.Errorf("got %v after %d nodes", err, s.Nodes())
	}
}

func TestCancel(t *testing.T) {
	for _, shape := range hopeless {
		s, b := solver.New(solver.Options{Threads: 3}), parse(t, shape, "44")
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for s.Nodes() < 50_000 && ctx.Err() == nil {
				runtime.Gosched()
			}
			cancel()
		}()
		if _, err := s.AtLeast(ctx, b, 0); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v, want context.Canceled", shape, err)
		}
		if b.Notation() != parse(t, shape, "44").Notation() {
			t.Errorf("%v: the board became %q", shape, b.Notation())
		}
	}
}

func TestInterruptedSearchesLeaveNothingFalse(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, shape := range []board.Shape{board.Standard(), {Rows: 8, Cols: 8, N: 4}, {Rows: 16, Cols: 8, N: 4}} {
		whole := solver.New(solver.Options{})
		piecemeal := solver.New(solver.Options{})
		for i := 0; i < 12 && (i < 3 || !testing.Short()); i++ {
			b := quietPosition(t, rng, shape, 26)
			got, err := 0, context.Canceled
			for errors.Is(err, context.Canceled) {
				ctx := piecemeal.Within(t.Context(), 5000)
				got, err = piecemeal.Solve(ctx, b)
			}
			if want := solve(t, whole, b); err != nil || got != want {
				t.Fatalf("%v %q: got %d, %v, want %d", shape, b.Notation(), got, err, want)
			}
		}
	}
}

func TestTableIsKeptUntilReset(t *testing.T) {
	s := solver.New(solver.Options{Threads: 1})
	b := parse(t, board.Shape{Rows: 5, Cols: 5, N: 4}, "")
	cost := func() int64 {
		before := s.Nodes()
		solve(t, s, b)
		return s.Nodes() - before
	}
	cold, warm := cost(), cost()
	s.Reset()
	if again := cost(); warm > cold/4 || again != cold {
		t.Errorf("nodes: %d at first, %d the second time, %d after Reset", cold, warm, again)
	}
}

// TestSignature pins the nodes of a few searches on one thread. A change that is
// meant to leave the search alone must leave them alone too. For any other, run
// the benchmarks before taking the new counts.
func TestSignature(t *testing.T) {
	for _, c := range []struct {
		shape board.Shape
		moves string
		score int
		nodes int64
	}{
		{board.Shape{Rows: 6, Cols: 7, N: 4}, "2363367776", 0, 135_367},
		{board.Shape{Rows: 7, Cols: 8, N: 4}, "5458444281333433438274387", -1, 11_216},
		{board.Shape{Rows: 7, Cols: 9, N: 4}, "5134454444497955588885586681", 6, 15_875},
		{board.Shape{Rows: 8, Cols: 8, N: 4}, "5455554575577777384344444177", -2, 21_611},
		{board.Shape{Rows: 5, Cols: 6, N: 5}, "", 0, 71_054},
	} {
		s := solver.New(solver.Options{Threads: 1, NoBook: true})
		if got := solve(t, s, parse(t, c.shape, c.moves)); got != c.score || s.Nodes() != c.nodes {
			t.Errorf("%v %q scores %d in %d nodes, want %d in %d", c.shape, c.moves, got, s.Nodes(), c.score, c.nodes)
		}
	}
}

func TestTuned(t *testing.T) {
	for size, want := range map[[2]int]bool{
		{6, 7}: true, {7, 9}: true, {8, 8}: true, {10, 10}: true, {7, 16}: true, {63, 1}: true,
		{11, 11}: false, {7, 17}: false, {62, 2}: false,
	} {
		if got := solver.Tuned(board.Shape{Rows: size[0], Cols: size[1], N: 4}); got != want {
			t.Errorf("Tuned(%v) = %v", size, got)
		}
	}
}

// Early wins on these boards score more than the table has room for, and are too
// far from the end for minimax.
func TestHighScoresEqualTheGeneralSearch(t *testing.T) {
	const plies = 7
	rng := rand.New(rand.NewPCG(8, 8))
	for _, shape := range []board.Shape{{Rows: 10, Cols: 10, N: 4}, {Rows: 9, Cols: 9, N: 4}, {Rows: 15, Cols: 8, N: 4}} {
		s, wins := solver.New(solver.Options{}), 0
		for i := range 12 {
			b := quietPosition(t, rng, shape, shape.Cells()-12-i)
			left := probe.Left(b)
			for _, target := range []int{probe.Win(left - plies + 1), 1 - probe.Win(left-plies+2)} {
				bound, err := solver.ProbeGenerally(t.Context(), b, target)
				if err != nil {
					t.Fatal(err)
				}
				if got, err := s.AtLeast(t.Context(), b, target); err != nil || got != (bound >= target) {
					t.Errorf("AtLeast(%v %q, %d) = %v, %v, but the bound is %d", shape, b.Notation(), target, got, err, bound)
				}
				if target > 0 && bound >= target {
					wins++
				}
			}
		}
		if wins == 0 || wins == 12 {
			t.Errorf("%v: %d of 12 positions are won, which tests one side only", shape, wins)
		}
	}
}
