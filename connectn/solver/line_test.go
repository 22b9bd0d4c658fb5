package solver_test

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

func TestSolveMove(t *testing.T) {
	s := solver.New(solver.Options{})
	for _, c := range []struct {
		name      string
		shape     board.Shape
		moves     string
		col, want int
	}{
		{"a win at once", board.Standard(), "445566", 2, 18},
		{"a double threat", board.Standard(), "4455", 2, 18},
		{"a missed block", board.Standard(), "41414", 6, -18},
		{"a tie in the last cell", board.Shape{Rows: 1, Cols: 3, N: 2}, "12", 2, 0},
		{"a win in the last cell", board.Shape{Rows: 1, Cols: 3, N: 2}, "13", 1, 1},
	} {
		b := parse(t, c.shape, c.moves)
		if got, err := s.WeakSolveMove(t.Context(), b, c.col); got != cmp.Compare(c.want, 0) || err != nil {
			t.Errorf("%s: the sign is %d, %v, but the score %d", c.name, got, err, c.want)
		}
		if got, err := s.SolveMove(t.Context(), b, c.col); got != c.want || err != nil || b.Notation() != c.moves {
			t.Errorf("%s: got %d, %v and left %s, want %d", c.name, got, err, b.Notation(), c.want)
		}
	}
	if _, err := s.SolveMove(t.Context(), parse(t, board.Standard(), "111111"), 0); err == nil {
		t.Error("a full column has a score")
	}
	if _, err := s.SolveMove(t.Context(), parse(t, board.Standard(), "1212121"), 3); !errors.Is(err, solver.ErrFinished) {
		t.Errorf("a finished game gives %v", err)
	}
}

func TestLineIsBestPlayWhateverTheThreads(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	alone, crowded := solver.New(solver.Options{Threads: 1}), solver.New(solver.Options{Threads: 3})
	for i := range 60 {
		shape := []board.Shape{{Rows: 4, Cols: 4, N: 3}, {Rows: 4, Cols: 5, N: 4}, {Rows: 1, Cols: 8, N: 3}}[i%3]
		b := parse(t, shape, "")
		for range shape.Cells() / 2 {
			if b.Drop(rng.IntN(shape.Cols)) == nil && b.Over() {
				b.Undo()
			}
		}
		line, err := alone.Line(t.Context(), b)
		if other, _ := crowded.Line(t.Context(), b); err != nil || !slices.Equal(line, other) {
			t.Fatalf("%v %s: one thread gives %v, %v, and three give %v", shape, b.Notation(), line, err, other)
		}
		if want := solver.Plies(b, solve(t, alone, b)); len(line) != want {
			t.Fatalf("%v %s: the line is %v, want %d moves", shape, b.Notation(), line, want)
		}
		for _, col := range line {
			if got, err := alone.SolveMove(t.Context(), b, col); err != nil || got != solve(t, alone, b) {
				t.Fatalf("%v %s: column %d is not best: %d, %v", shape, b.Notation(), col+1, got, err)
			}
			_ = b.Drop(col)
		}
		if !b.Over() {
			t.Fatalf("%v: the line stops at %s", shape, b.Notation())
		}
	}
}
