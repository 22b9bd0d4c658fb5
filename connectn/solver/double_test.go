package solver_test

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/score"
	"dropline/connectn/solver/internal/table"
	"dropline/connectn/solver/internal/wide"
)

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
		s, memory, wins := solver.New(solver.Options{}), table.New(0), 0
		for i := range 12 {
			b := quietPosition(t, rng, shape, shape.Cells()-12-i)
			general, left := wide.New(b), score.Left(b)
			for _, target := range []int{score.Win(left - plies + 1), 1 - score.Win(left-plies+2)} {
				bound, err := general.Probe(meter.New(t.Context(), new(atomic.Int64), 0), memory, target)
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
