package book_test

import (
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
)

func TestScore(t *testing.T) {
	scores := make(book.Book, book.Size)
	parse := func(shape board.Shape, moves string) *board.Board {
		b, err := board.Parse(shape, moves)
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	scores.Set(parse(board.Standard(), "12345677"), -7)
	scores.Set(parse(board.Standard(), ""), 0)

	for _, c := range []struct {
		name  string
		shape board.Shape
		moves string
		score int
		known bool
	}{
		{"same", board.Standard(), "12345677", -7, true},
		{"transposed", board.Standard(), "34125677", -7, true},
		{"mirrored", board.Standard(), "76543211", -7, true},
		{"draw", board.Standard(), "", 0, true},
		{"other owners", board.Standard(), "21345677", 0, false},
		{"too deep", board.Standard(), "123456777", 0, false},
		{"other shape", board.Shape{Rows: 6, Cols: 7, N: 5}, "", 0, false},
	} {
		if score, known := scores.Score(parse(c.shape, c.moves)); known != c.known || known && score != c.score {
			t.Errorf("%s: got %d, %v, want %d, %v", c.name, score, known, c.score, c.known)
		}
	}
}
