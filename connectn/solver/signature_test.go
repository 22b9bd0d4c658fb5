package solver_test

import (
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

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
		{board.Shape{Rows: 6, Cols: 7, N: 4}, "2363367776", 0, 141_033},
		{board.Shape{Rows: 7, Cols: 8, N: 4}, "5458444281333433438274387", -1, 15_051},
		{board.Shape{Rows: 7, Cols: 9, N: 4}, "5134454444497955588885586681", 6, 23_677},
		{board.Shape{Rows: 8, Cols: 8, N: 4}, "5455554575577777384344444177", -2, 20_375},
		{board.Shape{Rows: 5, Cols: 6, N: 5}, "", 0, 75_120},
	} {
		s := solver.New(solver.Options{Threads: 1, NoBook: true})
		if got := solve(t, s, parse(t, c.shape, c.moves)); got != c.score || s.Nodes() != c.nodes {
			t.Errorf("%v %q scores %d in %d nodes, want %d in %d", c.shape, c.moves, got, s.Nodes(), c.score, c.nodes)
		}
	}
}
