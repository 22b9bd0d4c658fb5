package puzzle_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/puzzle"
	"dropline/connectn/solver"
)

// explore tries every move of an attempt against the solver, and goes on with the
// last right one, which is often not the solution's.
func explore(t *testing.T, c *coach.Coach, s *solver.Solver, a puzzle.Attempt) (strayed bool) {
	t.Helper()
	for a.State != puzzle.Solved {
		b, _ := a.Board()
		next := a
		for col := range a.Puzzle.Shape.Cols {
			got, err := a.Play(t.Context(), c, col)
			score, illegal := s.SolveMove(t.Context(), b, col)
			right := score > 0 && solver.Plies(b, score) < 2*a.Left() || a.Puzzle.Goal == puzzle.Defend && score >= 0
			switch {
			case (err != nil) != (illegal != nil), err == nil && right == (got.State == puzzle.Refuted):
				t.Fatalf("%+v: column %d scores %d, but gives %+v, %v", a, col+1, score, got, err)
			case err != nil:
			case !right:
				if why := got.Refutation; got.Wrong != 1 || !slices.Equal(got.Played, a.Played) || len(why.Line) < 2 ||
					why.Line[0] != col || a.Puzzle.Goal == puzzle.Defend && score < 0 && solver.Plies(b, score) <= 6 && why.Idea == coach.NoIdea {
					t.Errorf("%+v: column %d is refuted by %+v", a, col+1, why)
				}
			default:
				end, _ := got.Board()
				if left, err := s.Solve(t.Context(), end); got.State == puzzle.Open && (err != nil || left != score) {
					t.Errorf("%+v: the reply to column %d does not hold out longest", a, col+1)
				}
				next = got
			}
		}
		if len(next.Played) == len(a.Played) {
			t.Fatalf("%+v has no right move", a)
		}
		a = next
	}
	return !slices.Equal(a.Played, a.Puzzle.Solution)
}

func TestAnAttemptTakesEveryMoveThatReachesTheGoalAndNoOther(t *testing.T) {
	c, s, strayed := coach.New(judge.New(judge.Options{})), solver.New(solver.Options{Threads: 1}), false
	for number := range uint64(10) {
		p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 1, Number: number})
		strayed = explore(t, c, s, puzzle.Attempt{Puzzle: p}) || strayed
	}
	if !strayed {
		t.Error("no attempt left the solution")
	}
}

func TestAMistakeComesBackAsAPuzzle(t *testing.T) {
	c := coach.New(judge.New(judge.Options{}))
	for _, test := range []struct {
		shape       board.Shape
		moves, task string // the mistake is the last move
		refutation  string
	}{
		{board.Standard(), "4542343452527", "X to play. Find the only defence.", "Column 7 loses."},
		{board.Standard(), "4455337", "X to play and win in 1.", "Column 7 still wins, but not in 1."},
		{board.Standard(), "5217343433344243", "O to play and win in 3.", "Column 3 loses."},
		{board.Standard(), "4455", "O to play. Find a defence.", "It threatens to win in columns 2 and 6"},
		{board.Standard(), "3", "", ""},
		{board.Standard(), "4", "", ""},
		{board.Shape{Rows: 12, Cols: 12, N: 3}, "1,12,2,11,6", "X to play and win in 1.", "Column 6 loses."},
	} {
		before, _ := board.Parse(test.shape, test.moves)
		col, _ := before.Undo()
		ply, _ := c.Move(t.Context(), before, col)
		p, err := puzzle.FromMistake(t.Context(), before, ply)
		if test.task == "" && errors.Is(err, puzzle.ErrNone) {
			continue
		}
		if err != nil || p.Task() != test.task {
			t.Fatalf("%s gives %+v, %v, want %q", test.moves, p, err, test.task)
		}
		again, _ := puzzle.Attempt{Puzzle: p}.Play(t.Context(), c, col)
		retry, _ := again.Play(t.Context(), c, p.Solution[0])
		if !strings.Contains(again.Refutation.Reason, test.refutation) || retry.State == puzzle.Refuted || retry.Wrong != 1 {
			t.Errorf("%s: the mistake gives %+v, and then the solution %+v", test.moves, again, retry)
		}
	}
}
