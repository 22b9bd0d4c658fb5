package engine_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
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

// randomPosition plays up to so many random moves, none of which ends the game.
func randomPosition(tb testing.TB, shape board.Shape, moves int, random *rand.Rand) *board.Board {
	tb.Helper()
	b := position(tb, shape, "")
	for tries := 0; b.Played() < min(moves, shape.Cells()-1) && tries < 20*moves; tries++ {
		if col := random.IntN(shape.Cols); b.CanDrop(col) && !b.WouldWin(col, b.Turn()) {
			drop(tb, b, col)
		}
	}
	return b
}

// quietPosition returns a random position in which nobody can win at once.
func quietPosition(tb testing.TB, shape board.Shape, moves int, random *rand.Rand) *board.Board {
	tb.Helper()
	for {
		b := randomPosition(tb, shape, moves, random)
		if len(b.Wins(board.X))+len(b.Wins(board.O)) == 0 {
			return b
		}
	}
}

// truth returns the solver's verdict on a move.
func truth(tb testing.TB, s *solver.Solver, before *board.Board, col int) judge.Verdict {
	tb.Helper()
	score, err := s.SolveMove(tb.Context(), before, col)
	if err != nil {
		tb.Fatal(err)
	}
	return judge.Solved(before, col, score)
}

func newSolver() *solver.Solver { return solver.New(solver.Options{Threads: 1, TableBytes: 4 << 20}) }

func shapeOf(rows, cols, n int) board.Shape { return board.Shape{Rows: rows, Cols: cols, N: n} }

func timed(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}
