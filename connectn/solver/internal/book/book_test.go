package book_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
)

func TestScore(t *testing.T) {
	scores := make(book.Book, book.Size)
	parse := func(moves string) *board.Board {
		b, err := board.Parse(board.Standard(), moves)
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	scores.Set(parse("12345677"), -7)
	scores.Set(parse(""), 0)

	for _, c := range []struct {
		name  string
		moves string
		score int
		known bool
	}{
		{"same", "12345677", -7, true},
		{"transposed", "34125677", -7, true},
		{"mirrored", "76543211", -7, true},
		{"draw", "", 0, true},
		{"other owners", "21345677", 0, false},
	} {
		if score, known := scores.At(book.IndexOf(parse(c.moves))); known != c.known || known && score != c.score {
			t.Errorf("%s: got %d, %v, want %d, %v", c.name, score, known, c.score, c.known)
		}
	}
}

func keyOf(t *testing.T, moves string) uint64 {
	t.Helper()
	b, err := board.Parse(board.Standard(), moves)
	if err != nil {
		t.Fatal(err)
	}
	return book.Key(b)
}

func TestDeepHoldsWhatWasPackedAndNoMore(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	keys := map[int]uint64{} // by index
	for range 2000 {
		b, _ := board.New(board.Standard())
		for b.Played() < book.DeepDepth && !b.Over() {
			_ = b.Drop(rng.IntN(7))
			index, ok := book.Index(book.Key(b))
			if other, taken := keys[index]; !ok || taken && other != book.Key(b) {
				t.Fatalf("%s has no index of its own", b.Notation())
			}
			keys[index] = book.Key(b)
		}
	}
	scores := map[int]int8{}
	for index := range keys {
		if index%3 != 0 {
			scores[index] = int8(index%37 - 18)
		}
	}
	deep := book.Pack(scores)
	for index, key := range keys {
		want, packed := scores[index]
		if got, ok := deep.Score(key); ok != packed || got != int(want) {
			t.Fatalf("index %d: got %d, %v, want %d, %v", index, got, ok, want, packed)
		}
	}
	if _, ok := deep.Score(keyOf(t, "1122335566771122")); ok {
		t.Error("found a position that is too deep")
	}
	if got, err := deep.Unpack(); err != nil || !maps.Equal(got, scores) {
		t.Errorf("unpacked %d of %d scores: %v", len(got), len(scores), err)
	}
	for _, damaged := range []book.Deep{nil, deep[:len(deep)-1], append(book.Deep{1}, deep[1:]...)} {
		if _, err := damaged.Unpack(); err == nil {
			t.Errorf("unpacked a damaged book of %d bytes", len(damaged))
		}
	}
}

func TestParents(t *testing.T) {
	for moves, parents := range map[string][]string{
		"":      nil,
		"4":     {""},
		"1234":  {"123", "143"},
		"44536": {"4453", "4463"},
	} {
		var want []uint64
		for _, parent := range parents {
			want = append(want, keyOf(t, parent))
		}
		slices.Sort(want)
		got := slices.Sorted(book.Parents(keyOf(t, moves)))
		if !slices.Equal(got, want) {
			t.Errorf("%q has parents %x, want %x", moves, got, want)
		}
	}
}
