package solver_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
)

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
