package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

func verdicts(t *testing.T, e *engine.Engine, b *board.Board) []engine.Verdict {
	t.Helper()
	all, err := e.Verdicts(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	var got, want []int
	for _, v := range all {
		got = append(got, v.Col)
	}
	for col := range b.Shape().Cols {
		if b.CanDrop(col) {
			want = append(want, col)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("on %v, %d verdicts do not match the %d playable columns", b.Shape(), len(got), len(want))
	}
	return all
}

func hint(t *testing.T, e *engine.Engine, b *board.Board) engine.Hint {
	t.Helper()
	h, err := e.Hint(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func judged(t *testing.T, e *engine.Engine, b *board.Board, col int) engine.Judgement {
	t.Helper()
	j, err := e.Judge(t.Context(), b, col)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestCoachAgreesWithTheSolver(t *testing.T) {
	e, s, random := engine.New(), newSolver(), rand.New(rand.NewPCG(5, 5))
	shapes := []board.Shape{board.Standard(), shapeOf(4, 4, 3), shapeOf(5, 5, 4), shapeOf(1, 9, 2), shapeOf(7, 8, 5), shapeOf(2, 2, 1)}
	for i := range 36 {
		shape := shapes[i%len(shapes)]
		b := randomPosition(t, shape, max(0, shape.Cells()-1-random.IntN(20)), random)
		best := engine.Loss
		all := verdicts(t, e, b)
		for _, got := range all {
			if want := truth(t, s, b, got.Col); got != want {
				t.Errorf("on %v after %s got %+v, want %+v", shape, b.Notation(), got, want)
			}
			best = max(best, got.Outcome)
		}
		if h := hint(t, e, b); h.Outcome != best || !slices.Contains(all, h.Verdict) {
			t.Errorf("on %v after %s the hint %+v is not the best of %+v", shape, b.Notation(), h, all)
		}
		played := all[random.IntN(len(all))]
		if j := judged(t, e, b, played.Col); j.Played != played || j.Best.Outcome != best || j.Mistake() != (played.Outcome < best) {
			t.Errorf("on %v after %s the judgement %+v does not fit %+v", shape, b.Notation(), j, all)
		}
	}
}

func TestHintReasons(t *testing.T) {
	e := engine.New()
	for _, c := range []struct {
		shape  board.Shape
		moves  string
		col    int
		reason string
	}{
		{board.Standard(), "121212", 0, "wins now"},
		{board.Standard(), "644444667766677722222521743331111331", 2, "wins in 2"},
		{board.Standard(), "455554444533123212261132", 2, "makes two threats"},
		{board.Standard(), "433343633761665566174", 3, "blocks column 4"},
		{board.Standard(), "54555443434451221256666112266", 2, "blocks column 3, but still loses in 1"},
		{board.Standard(), "455521545343321332563677222", 5, "the only move that holds the draw"},
		{board.Standard(), "75555524444633767736634", 3, "holds the draw"},
		{board.Standard(), "45553254433332522235", 5, "holds out longest: loses in 9"},
		{board.Standard(), "54555443", 3, "wins in 14"}, // just past the book
		{board.Standard(), "44445646", 4, "holds out longest: loses in 16"},
		{board.Standard(), "343344433446766663677271771211222121", 4, "the only move left"},
		{shapeOf(9, 9, 10), "", 4, "holds the draw"},
	} {
		if h := hint(t, e, position(t, c.shape, c.moves)); h.Col != c.col || h.Reason != c.reason {
			t.Errorf("on %v after %s got %+v, want column %d, %q", c.shape, c.moves, h, c.col, c.reason)
		}
	}
}

func TestEstimatesAreNotCalledProven(t *testing.T) {
	skipIfShort(t)
	e, b := engine.New(), position(t, nine, "55")
	if h := hint(t, e, b); h.Proven || h.Moves != 0 || !strings.HasPrefix(h.Reason, "looks best: ") {
		t.Errorf("got %+v", h)
	}
	if j := judged(t, e, b, 3); j.Mistake() || j.Played.Proven || j.Best != j.Played {
		t.Errorf("a sound opening move was judged %+v", j)
	}
}

func TestJudgeOnAWideBoard(t *testing.T) {
	skipIfShort(t)
	e, b := engine.New(), position(t, shapeOf(1, 5000, 4), "100,3000,101,3002,102,99")
	j := judged(t, e, b, 4000)
	if want := (engine.Verdict{Col: 102, Outcome: engine.Win, Proven: true, Moves: 1}); !j.Mistake() || j.Best != want || j.Played.Col != 4000 {
		t.Errorf("passing up a win was judged %+v", j)
	}
}

func TestJudgeRefusesAnIllegalMove(t *testing.T) {
	b := position(t, shapeOf(2, 3, 3), "11")
	for _, col := range []int{-1, 0, 3} {
		if _, err := engine.New().Judge(t.Context(), b, col); err == nil {
			t.Errorf("column %d was judged", col)
		}
	}
}

func TestFirstMovesOnTheStandardBoard(t *testing.T) {
	e, b := engine.New(), position(t, board.Standard(), "")
	want := []engine.Outcome{engine.Loss, engine.Loss, engine.Draw, engine.Win, engine.Draw, engine.Loss, engine.Loss}
	for _, v := range verdicts(t, e, b) {
		if !v.Proven || v.Outcome != want[v.Col] {
			t.Errorf("got %+v, want a proven %v", v, want[v.Col])
		}
	}
	if h := hint(t, e, b); h.Col != 3 || h.Reason != "wins in 21" {
		t.Errorf("got the hint %+v", h)
	}
	if j := judged(t, e, b, 2); !j.Mistake() || j.Best.Col != 3 {
		t.Errorf("throwing away the win was judged %+v", j)
	}
	if col := move(t, e, b, engine.Master, 1); col != 3 {
		t.Errorf("master opened in column %d", col)
	}
}
