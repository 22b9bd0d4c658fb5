package train

import (
	"testing"

	"dropline/connectn/board"
)

func standard(tb testing.TB, moves string) *board.Board {
	tb.Helper()
	return parse(tb, board.Standard(), moves)
}

func parse(tb testing.TB, shape board.Shape, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(shape, moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func mirror(b *board.Board) *board.Board {
	cols := b.Moves()
	for i, col := range cols {
		cols[i] = b.Shape().Cols - 1 - col
	}
	return b.UpTo(0).After(cols...)
}

func TestWorksWhereTheSolverIsQuick(t *testing.T) {
	for _, c := range []struct {
		shape board.Shape
		moves string
		want  bool
	}{
		{board.Standard(), "", true},
		{board.Shape{Rows: 4, Cols: 5, N: 3}, "", true},
		{board.Shape{Rows: 4, Cols: 8, N: 4}, "1", false},
		{board.Shape{Rows: 4, Cols: 8, N: 4}, "41", true},
		{board.Shape{Rows: 8, Cols: 8, N: 4}, "45", false},
		{board.Shape{Rows: 5, Cols: 7, N: 5}, "", false},
		{board.Shape{Rows: 5, Cols: 7, N: 5}, "44444", true},
	} {
		if got := Works(parse(t, c.shape, c.moves)); got != c.want {
			t.Errorf("Works on %v after %q is %v", c.shape, c.moves, got)
		}
	}
}

func TestMirrorImagesAndTranspositionsAreOnePosition(t *testing.T) {
	b := standard(t, "4265")
	for moves, same := range map[string]bool{"6542": true, "4623": true, "4256": false} {
		if got := keyOf(standard(t, moves)) == keyOf(b); got != same {
			t.Errorf("4265 and %s: same is %v", moves, got)
		}
	}
}
