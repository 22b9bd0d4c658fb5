package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// minimax is the reference: every move of every position, and no idea but to
// remember positions.
type minimax map[string]int

func (seen minimax) score(b *board.Board) int {
	shape := b.Shape()
	cells := make([]byte, shape.Cells())
	for i := range cells {
		cells[i] = byte(b.At(i/shape.Cols, i%shape.Cols))
	}
	return seen.search(b, cells)
}

func (seen minimax) search(b *board.Board, cells []byte) int {
	shape := b.Shape()
	if b.Winner() != board.Empty {
		return -(shape.Cells() + 2 - b.Played()) / 2
	}
	if b.Over() {
		return 0
	}
	best, ok := seen[string(cells)]
	if ok {
		return best
	}
	best = math.MinInt
	for col := range shape.Cols {
		if cell, piece := b.Height(col)*shape.Cols+col, b.Turn(); b.CanDrop(col) && b.Drop(col) == nil {
			cells[cell] = byte(piece)
			best = max(best, -seen.search(b, cells))
			cells[cell] = byte(board.Empty)
			b.Undo()
		}
	}
	seen[string(cells)] = best
	return best
}

func parse(tb testing.TB, shape board.Shape, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(shape, moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func solve(tb testing.TB, s *solver.Solver, b *board.Board) int {
	tb.Helper()
	score, err := s.Solve(tb.Context(), b)
	if err != nil {
		tb.Fatalf("Solve(%v %q): %v", b.Shape(), b.Notation(), err)
	}
	return score
}

// checkScore checks Solve, and AtLeast on both sides of the score.
func checkScore(t *testing.T, s *solver.Solver, b *board.Board, want int) {
	t.Helper()
	for _, target := range []int{want + 1, want} {
		if got, err := s.AtLeast(t.Context(), b, target); err != nil || got != (want >= target) {
			t.Fatalf("AtLeast(%v %q, %d) = %v, %v, but the score is %d", b.Shape(), b.Notation(), target, got, err, want)
		}
	}
	if got := solve(t, s, b); got != want {
		t.Fatalf("Solve(%v %q) = %d, want %d", b.Shape(), b.Notation(), got, want)
	}
}

// quietGame plays random moves until left cells are empty. It neither takes nor
// offers a win, which leaves the boards full of the threats that are hard to
// judge. It reports false if it gets stuck.
func quietGame(rng *rand.Rand, b *board.Board, left int) bool {
	shape := b.Shape()
	quiet := func(col int) bool {
		if !b.CanDrop(col) || b.Drop(col) != nil {
			return false
		}
		if b.Over() || canWin(b) {
			b.Undo()
			return false
		}
		return true
	}
	for shape.Cells()-b.Played() > left {
		if !slices.ContainsFunc(rng.Perm(shape.Cols), quiet) {
			return false
		}
	}
	return true
}

func canWin(b *board.Board) bool {
	for col := range b.Shape().Cols {
		if b.WouldWin(col, b.Turn()) {
			return true
		}
	}
	return false
}

func quietPosition(tb testing.TB, rng *rand.Rand, shape board.Shape, left int) *board.Board {
	tb.Helper()
	for range 10_000 {
		if b := parse(tb, shape, ""); quietGame(rng, b, left) {
			return b
		}
	}
	tb.Fatalf("no quiet game on %v leaves %d cells", shape, left)
	return nil
}

func TestEqualsMinimaxOnSmallBoards(t *testing.T) {
	maxCells := 14
	if testing.Short() {
		maxCells = 10
	}
	rng := rand.New(rand.NewPCG(1, 1))
	s := solver.New(solver.Options{})
	for rows := 1; rows <= 7; rows++ {
		for cols := 1; cols <= 7 && rows*cols <= maxCells; cols++ {
			for n := 1; n <= 5; n++ {
				reference := minimax{}
				for range 10 {
					b := parse(t, board.Shape{Rows: rows, Cols: cols, N: n}, "")
					for ; !b.Over(); _ = b.Drop(rng.IntN(cols)) {
						checkScore(t, s, b, reference.score(b))
					}
				}
			}
		}
	}
}

func TestEqualsMinimaxInEndgames(t *testing.T) {
	const positions = 12
	for _, c := range []struct{ rows, cols, n, left int }{
		// Bitboards, up to the last bit of the word.
		{6, 7, 4, 14}, {6, 7, 4, 13}, {6, 7, 5, 12}, {6, 7, 6, 11}, {5, 5, 5, 13}, {5, 7, 4, 12}, {7, 8, 4, 13}, {6, 9, 4, 12}, {5, 5, 3, 14},
		{4, 5, 3, 13}, {3, 16, 4, 9}, {1, 32, 3, 7}, {2, 21, 3, 9}, {15, 4, 4, 13}, {31, 2, 3, 16}, {63, 1, 2, 63},
		// Double words, likewise.
		{7, 9, 4, 13}, {8, 8, 4, 13}, {9, 9, 5, 12}, {6, 10, 4, 12}, {7, 16, 5, 9}, {1, 64, 3, 7}, {2, 22, 3, 9}, {16, 4, 4, 13}, {31, 4, 4, 13}, {61, 2, 3, 16},
		// The general search.
		{11, 11, 5, 11}, {1, 65, 3, 7}, {2, 43, 4, 9}, {32, 4, 4, 13}, {62, 2, 3, 16},
		{64, 1, 2, 64}, {12, 12, 7, 10},
	} {
		shape := board.Shape{Rows: c.rows, Cols: c.cols, N: c.n}
		t.Run(shape.String(), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(2, uint64(c.left)))
			s := solver.New(solver.Options{})
			for i := 0; i < positions && (i < 2 || !testing.Short()); i++ {
				b := quietPosition(t, rng, shape, c.left)
				checkScore(t, s, b, minimax{}.score(b))
			}
		})
	}
}

func TestPliesIsTheLengthOfBestPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	s := solver.New(solver.Options{})
	for i := range 30 {
		b := quietPosition(t, rng, board.Shape{Rows: 5, Cols: 5 + i%2, N: 4}, 12+i%3)
		start, want := b.Notation(), solver.Plies(b, solve(t, s, b))
		got := 0
		for reference := (minimax{}); !b.Over(); got++ {
			playBest(b, reference)
		}
		if got != want {
			t.Errorf("%v %q lasts %d moves, but Plies is %d", b.Shape(), start, got, want)
		}
	}
}

func playBest(b *board.Board, reference minimax) {
	best := reference.score(b)
	for col := range b.Shape().Cols {
		if b.Drop(col) != nil {
			continue
		}
		if -reference.score(b) == best {
			return
		}
		b.Undo()
	}
}
