package solver_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
)

func TestFirstMoves(t *testing.T) {
	s := solver.New(solver.Options{})
	var got []int
	for col := range 7 {
		got = append(got, -solve(t, s, parse(t, board.Standard(), strconv.Itoa(col+1))))
	}
	if want := []int{-2, -1, 0, 1, 0, -1, -2}; !slices.Equal(got, want) || s.Nodes() != 0 {
		t.Errorf("first moves score %v in %d nodes, want %v in none", got, s.Nodes(), want)
	}
}

func TestBookIsCompleteAndConsistent(t *testing.T) {
	s := solver.New(solver.Options{})
	seen := map[int]bool{}
	var visit func(b *board.Board) int
	visit = func(b *board.Board) int {
		if b.Over() {
			return -(b.Shape().Cells() + 2 - b.Played()) / 2
		}
		got, id := solve(t, s, b), book.IndexOf(b)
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

var deepSample = flag.Int("deep.sample", 2, "re-solve `n` positions of the deep book for each number of moves")

func readDeepBook(t *testing.T) book.Deep {
	t.Helper()
	deep, err := os.ReadFile("deep.bin")
	if err != nil {
		t.Fatal(err)
	}
	return deep
}

// bookLine returns a random game of so many moves that never leaves the books.
func bookLine(t *testing.T, rng *rand.Rand, deep book.Deep, moves int) *board.Board {
	t.Helper()
	for range 1_000_000 {
		b := parse(t, board.Standard(), "")
		for tries := 0; tries < 3*moves && !b.Over(); tries++ {
			if b.Drop((rng.IntN(7)+rng.IntN(7)+rng.IntN(2))/2) != nil || b.Played() <= book.Depth {
				continue
			}
			if _, ok := deep.Score(book.Key(b)); !ok {
				b.Undo()
			} else if b.Played() == moves {
				return b
			}
		}
	}
	t.Fatalf("the deep book has no game of %d moves", moves)
	return nil
}

func TestDeepBookAgreesWithSearch(t *testing.T) {
	rng, deep := rand.New(rand.NewPCG(7, 7)), readDeepBook(t)
	withBook, without := solver.New(solver.Options{}), solver.New(solver.Options{NoBook: true, Threads: 1})
	for moves := book.DeepDepth; moves > book.Depth && (moves > 12 || !testing.Short()); moves-- {
		for range *deepSample {
			b := bookLine(t, rng, deep, moves)
			checkScore(t, withBook, b, solve(t, without, b))
		}
	}
	if withBook.Nodes() != 0 {
		t.Errorf("positions of the book took %d nodes", withBook.Nodes())
	}
}

func TestDeepBookIsWhole(t *testing.T) {
	deep := readDeepBook(t)
	if _, err := deep.Unpack(); err != nil || book.Size+len(deep) > 5_000_000 {
		t.Errorf("the deep book has %d bytes (%v)", len(deep), err)
	}
}
