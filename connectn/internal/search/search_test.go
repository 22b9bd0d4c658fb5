package search_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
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

// solve returns the sign of a move's result, and in how many plies the game ends.
func solve(t *testing.T, s *solver.Solver, before *board.Board, col int) (sign, plies int) {
	t.Helper()
	b := before.Clone()
	switch err := b.Drop(col); {
	case err != nil:
		t.Fatal(err)
	case b.Winner() != board.Empty:
		return 1, 1
	case b.Over():
		return 0, 1
	}
	score := must(s.Solve(t.Context(), b))
	return cmp.Compare(0, score), 1 + solver.Plies(b, score)
}

func TestProofsAreTrue(t *testing.T) {
	var searcher search.Searcher
	s, random := solver.New(solver.Options{Threads: 1, TableBytes: 1 << 20}), rand.New(rand.NewPCG(1, 1))
	proofs, guesses := map[int]int{}, 0
	for i := range 600 {
		shape := board.Shape{Rows: 2 + random.IntN(5), Cols: 3 + random.IntN(5), N: 3 + random.IntN(3)}
		b := must(board.New(shape))
		f, empty := load(t, b), 4+random.IntN(18)
		for range 200 {
			col := random.IntN(shape.Cols)
			if f.Empty() > empty && b.CanDrop(col) && !b.WouldWin(col, b.Turn()) && !f.Blunder(col) && b.Drop(col) == nil {
				f.Drop(col)
			}
		}
		request := search.Request{Work: 1 << (10 + random.IntN(10)), Every: i%2 == 0}
		for _, line := range must(searcher.Rank(t.Context(), f, request)) {
			if !line.Proven {
				guesses++
				continue
			}
			sign, plies := solve(t, s, b, line.Col)
			if cmp.Compare(line.Score, 0) != sign || sign != 0 && line.Score.Plies() < plies {
				t.Fatalf("on %v after %s got %+v, want sign %d in %d plies", shape, b.Notation(), line, sign, plies)
			}
			proofs[sign]++
		}
	}
	if min(proofs[-1], proofs[0], proofs[1], guesses) < 100 {
		t.Errorf("a poor sample: proofs by sign %v, and %d guesses", proofs, guesses)
	}
}

// X wins by force, but O has free moves on the way, for which it could choose
// any column. On a wide board the search does not try them all.
func TestNoProofWithoutEveryDefence(t *testing.T) {
	var searcher search.Searcher
	for cols, proven := range map[int]bool{12: true, 100: false} {
		b := must(board.Parse(board.Shape{Rows: 6, Cols: cols, N: 3}, ""))
		best := must(searcher.Rank(t.Context(), load(t, b), search.Request{Work: 1 << 22}))[0]
		if best.Proven != proven || best.Score < 100*search.Unit {
			t.Errorf("on %d columns got %+v, want a win with Proven %v", cols, best, proven)
		}
	}
}

// X has two in the bottom row, with both ends open. O's move in column 8 lets it win.
func TestAnIncludedMoveGetsATrueScore(t *testing.T) {
	const included = 7
	var searcher search.Searcher
	p := load(t, must(board.Parse(board.Shape{Rows: 8, Cols: 8, N: 4}, "445")))
	lines := must(searcher.Rank(t.Context(), p, search.Request{Work: search.Millisecond, Include: []int{included}}))
	at := slices.IndexFunc(lines, func(line search.Line) bool { return line.Col == included })
	if at == 0 || !lines[at].Proven || lines[at].Score != -search.WinIn(4) {
		t.Errorf("got %+v", lines)
	}
}

func TestAllocationsDoNotGrowWithWork(t *testing.T) {
	var searcher search.Searcher
	f := load(t, must(board.New(board.Shape{Rows: 9, Cols: 9, N: 5})))
	allocations := func(work int) float64 {
		// The mean is rounded down, which drops a stray allocation of the runtime.
		return testing.AllocsPerRun(8, func() { must(searcher.Rank(t.Context(), f, search.Request{Work: work})) })
	}
	if little, much := allocations(1<<10), allocations(1<<22); much > little {
		t.Errorf("a short search allocates %v times, and a long one %v", little, much)
	}
}
