package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
)

func TestFirstMoves(t *testing.T) {
	s := solver.New(solver.Options{MaxNodes: 1})
	var got []int
	for col := range 7 {
		got = append(got, -solve(t, s, parse(t, board.Standard(), strconv.Itoa(col+1))))
	}
	if want := []int{-2, -1, 0, 1, 0, -1, -2}; !slices.Equal(got, want) {
		t.Errorf("first moves score %v, want %v", got, want)
	}
}

func TestBookIsCompleteAndConsistent(t *testing.T) {
	s := solver.New(solver.Options{MaxNodes: 1})
	seen := map[int]bool{}
	var visit func(b *board.Board) int
	visit = func(b *board.Board) int {
		if b.Over() {
			return -(b.Shape().Cells() + 2 - b.Played()) / 2
		}
		got, id := solve(t, s, b), book.ID(b)
		if seen[id] || b.Played() == book.Depth {
			seen[id] = true
			return got
		}
		seen[id] = true
		best := math.MinInt
		for col := range b.Shape().Cols {
			if b.Drop(col) == nil {
				best = max(best, -visit(b))
				b.Undo()
			}
		}
		if got != best {
			t.Fatalf("%q scores %d, but its best move scores %d", b.Notation(), got, best)
		}
		return got
	}
	visit(parse(t, board.Standard(), ""))
	if len(seen) != 129_498 || s.Nodes() != 0 {
		t.Errorf("%d positions took %d nodes, want 129498 and none", len(seen), s.Nodes())
	}
}

func TestBookAgreesWithSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	withBook, without := solver.New(solver.Options{}), solver.New(solver.Options{NoBook: true, Threads: 1})
	for i := 0; i < 8 && (i < 1 || !testing.Short()); i++ {
		// The book has the score of the first kind, and at least a bound for the second.
		b := quietPosition(t, rng, board.Standard(), board.Standard().Cells()-book.Depth-i%4/3)
		checkScore(t, withBook, b, solve(t, without, b))
	}
	if without.Nodes() == 0 {
		t.Error("NoBook searched nothing")
	}
}
