package engine_test

import (
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

func position(tb testing.TB, shape board.Shape, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(shape, moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func drop(tb testing.TB, b *board.Board, col int) {
	tb.Helper()
	if err := b.Drop(col); err != nil {
		tb.Fatalf("%v after %.200s: %v", b.Shape(), b.Notation(), err)
	}
}

func move(tb testing.TB, e *engine.Engine, b *board.Board, level engine.Level, seed uint64) int {
	tb.Helper()
	col, err := e.Move(tb.Context(), b, level, seed)
	if err != nil {
		tb.Fatalf("%v on %v after %.200s: %v", level, b.Shape(), b.Notation(), err)
	}
	return col
}
