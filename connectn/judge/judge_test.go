package judge_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

var nine = shapeOf(9, 9, 5)

func shapeOf(rows, cols, n int) board.Shape { return board.Shape{Rows: rows, Cols: cols, N: n} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newJudge() *judge.Judge { return judge.New(judge.Options{}) }

func newSolver() *solver.Solver { return solver.New(solver.Options{Threads: 1, TableBytes: 4 << 20}) }

func position(shape board.Shape, moves string) *board.Board { return must(board.Parse(shape, moves)) }

// endgames returns random positions with at most 18 empty cells, on boards of many kinds.
func endgames(count int) (boards []*board.Board) {
	random := rand.New(rand.NewPCG(7, 7))
	shapes := []board.Shape{board.Standard(), shapeOf(4, 4, 3), shapeOf(7, 8, 5), shapeOf(1, 30, 3), shapeOf(3, 3, 4), shapeOf(2, 2, 1)}
	for len(boards) < count {
		shape := shapes[len(boards)%len(shapes)]
		b := position(shape, "")
		moves := shape.Cells() - 1 - random.IntN(18)
		for tries := 0; b.Played() < moves && tries < 20*moves; tries++ {
			if col := random.IntN(shape.Cols); b.CanDrop(col) && !b.WouldWin(col, b.Turn()) {
				_ = b.Drop(col)
			}
		}
		boards = append(boards, b)
	}
	return boards
}

// truth returns the verdict on a move, with its distance counted along the solver's line.
func truth(t *testing.T, s *solver.Solver, b *board.Board, col int) judge.Verdict {
	t.Helper()
	v := judge.Verdict{Col: col, Proven: true, Exact: true, Score: must(s.SolveMove(t.Context(), b, col))}
	end := b.Clone()
	_ = end.Drop(col)
	if !end.Over() {
		for _, next := range must(s.Line(t.Context(), end)) {
			_ = end.Drop(next)
		}
	}
	switch end.Winner() {
	case board.Empty:
		return v
	case b.Turn():
		v.Outcome = judge.Win
	default:
		v.Outcome = judge.Loss
	}
	v.Moves = (end.Played() - b.Played() + 1) / 2
	return v
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("spends a whole budget")
	}
}

func ExampleJudge_Move() {
	before, _ := board.Parse(board.Standard(), "")
	judged, _ := judge.New(judge.Options{}).Move(context.Background(), before, 2)
	fmt.Println(judged.Played.Outcome == judge.Draw, "but column", judged.Best.Col, "wins in", judged.Best.Moves)
	// Output: true but column 3 wins in 21
}

func TestEveryAnswerAgreesWithTheSolver(t *testing.T) {
	j, s, ctx := newJudge(), newSolver(), t.Context()
	for _, b := range endgames(48) {
		score := must(s.Solve(ctx, b))
		best := must(j.Best(ctx, b))
		if best != truth(t, s, b, best.Col) || best.Score != score || must(j.Score(ctx, b)) != score {
			t.Errorf("%v after %s scores %d, but the best move is %+v", b.Shape(), b.Notation(), score, best)
		}
		if !must(j.AtLeast(ctx, b, score)) || must(j.AtLeast(ctx, b, score+1)) {
			t.Errorf("%v after %s is not put at %d", b.Shape(), b.Notation(), score)
		}
		for _, got := range must(j.Columns(ctx, b, nil)) {
			want := judge.Judgement{Index: b.Played(), Played: truth(t, s, b, got.Col), Best: best, Exact: true}
			if want.Played.Score == score {
				want.Best = want.Played
			}
			if judged := must(j.Move(ctx, b, got.Col)); got != want.Played || judged != want || got.Chances() != float64(got.Outcome+1)/2 {
				t.Errorf("on %v after %s got %+v and %+v, want %+v", b.Shape(), b.Notation(), got, judged, want)
			}
		}
	}
}

func TestALineIsTheStartOfBestPlay(t *testing.T) {
	j, ctx := newJudge(), t.Context()
	for _, b := range endgames(24) {
		whole := must(j.Solution(ctx, b))
		if got := must(j.Line(ctx, b, must(j.Best(ctx, b)), 5)); !slices.Equal(got, whole[:min(5, len(whole))]) {
			t.Errorf("on %v after %s got %v, want the start of %v", b.Shape(), b.Notation(), got, whole)
		}
	}
	b := position(board.Standard(), "41573")
	if got := must(j.Line(ctx, b, must(j.Move(ctx, b, 0)).Played, 9)); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("the line of a move that loses at once is %v", got)
	}
}

func TestAnEstimateIsNotCalledProven(t *testing.T) {
	skipIfShort(t)
	j, ctx, b := newJudge(), t.Context(), position(nine, "55")
	best := must(j.Best(ctx, b))
	if best.Proven || best.Moves != 0 || best.Chances() < 0.2 || best.Chances() > 0.8 {
		t.Errorf("the best move is %+v", best)
	}
	if line := must(j.Line(ctx, b, best, 9)); !slices.Equal(line, []int{best.Col}) {
		t.Errorf("its line is %v", line)
	}
	if got := must(j.Move(ctx, b, 3)); got.Exact || got.Played.Proven || got.Best != got.Played {
		t.Errorf("a sound opening move was judged %+v", got)
	}
	if _, err := j.Score(ctx, b); !errors.Is(err, judge.ErrOutOfReach) {
		t.Errorf("its score failed with %v", err)
	}
}

func TestAskingAgainProvesNoMore(t *testing.T) {
	j, b := newJudge(), position(shapeOf(12, 12, 4), "7,8,4,5,7,4,7,7,7,5,4,4,5,5,5,5")
	for range 6 { // together enough to find the score
		if score, err := j.Score(t.Context(), b); !errors.Is(err, judge.ErrOutOfReach) {
			t.Fatalf("got %d, %v", score, err)
		}
	}
}

// A seed's puzzles depend on these bounds.
func TestAnEndgameHasFewerCellsOnALargerBoard(t *testing.T) {
	for shape, want := range map[board.Shape]bool{
		shapeOf(5, 6, 4): true, shapeOf(1, 31, 4): false,
	} {
		if got := judge.Endgame(position(shape, "")); got != want {
			t.Errorf("the empty %v is an endgame: %v", shape, got)
		}
	}
	// This board takes more than 64 bits, and no group fits on it.
	b := position(shapeOf(1, 40, 41), "")
	for col := range 20 {
		if judge.Endgame(b) {
			t.Errorf("%d empty cells are an endgame", 40-col)
		}
		_ = b.Drop(col)
	}
	if !judge.Endgame(b) {
		t.Error("20 empty cells are no endgame")
	}
}

func TestAMoveFarFromTheActionIsJudged(t *testing.T) {
	skipIfShort(t)
	got := must(newJudge().Move(t.Context(), position(shapeOf(1, 5000, 4), "100,3000,101,3002,102,99"), 4000))
	if got.Best.Col != 102 || got.Best.Outcome != judge.Win || got.Best.Moves != 1 || got.Played.Col != 4000 || got.Played.Proven {
		t.Errorf("passing up a win was judged %+v", got)
	}
}

func TestAnIllegalMoveIsRefused(t *testing.T) {
	for _, col := range []int{-1, 0, 3} {
		if _, err := newJudge().Move(t.Context(), position(shapeOf(2, 3, 3), "11"), col); err == nil {
			t.Errorf("column %d was judged", col)
		}
	}
}

func TestFinishedGamesAndCancelledCallsAreRefused(t *testing.T) {
	j := newJudge()
	errorsOf := func(ctx context.Context, b *board.Board) []error {
		errs := make([]error, 7)
		_, errs[0] = j.Best(ctx, b)
		_, errs[1] = j.Move(ctx, b, 3)
		_, errs[2] = j.Columns(ctx, b, nil)
		_, errs[3] = j.Score(ctx, b)
		_, errs[4] = j.Line(ctx, b, judge.Verdict{Col: 3}, 9)
		_, errs[5] = j.AtLeast(ctx, b, 1)
		_, errs[6] = j.Solution(ctx, b)
		return errs
	}
	if errs := errorsOf(t.Context(), position(board.Standard(), "1212121")); slices.Contains(errs, nil) {
		t.Errorf("after the end of the game: %v", errs)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for i, err := range errorsOf(cancelled, position(nine, "55")) {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}
