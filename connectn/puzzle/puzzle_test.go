package puzzle_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/connectn/solver"
)

func mustMake(tb testing.TB, r puzzle.Request) puzzle.Puzzle {
	tb.Helper()
	p, err := puzzle.Make(tb.Context(), r)
	if err != nil {
		tb.Fatalf("%+v: %v", r, err)
	}
	return p
}

// verify checks a puzzle against the full score of every column.
func verify(tb testing.TB, s *solver.Solver, p puzzle.Puzzle) {
	tb.Helper()
	b, _ := p.Board()
	var right []int
	for col := range p.Shape.Cols {
		score, err := s.SolveMove(tb.Context(), b, col)
		switch {
		case err != nil:
		case score > 0 || score == 0 && p.Goal == puzzle.Defend:
			right = append(right, col)
			if p.Goal == puzzle.Defend && score != 0 || p.Goal == puzzle.Win && solver.Plies(b, score) != 2*p.Within-1 {
				tb.Errorf("%+v: column %d scores %d", p, col+1, score)
			}
		case p.Goal == puzzle.Defend && solver.Plies(b, score) > 2*p.Within:
			tb.Errorf("%+v: column %d loses too slowly", p, col+1)
		}
	}
	if !slices.Equal(right, p.Solution[:1]) || !p.Unique || p.Idea.Title() == "" || p.Explain().Reason == "" {
		tb.Errorf("%+v: the right moves are %v", p, right)
	}
	if p.Goal == puzzle.Defend {
		return
	}
	player := b.Turn()
	for i, col := range p.Solution {
		if score, err := s.SolveMove(tb.Context(), b, col); err != nil || solver.Plies(b, score) != 2*p.Within-1-i {
			tb.Fatalf("%+v: move %d of the solution is not best play: %d, %v", p, i+1, score, err)
		}
		_ = b.Drop(col)
	}
	if b.Winner() != player {
		tb.Errorf("%+v: the solution does not win", p)
	}
}

func TestPuzzlesAgreeWithTheSolver(t *testing.T) {
	s, goals := solver.New(solver.Options{Threads: 1}), map[puzzle.Goal]int{}
	for shape, count := range map[board.Shape]uint64{board.Standard(): 12, {Rows: 5, Cols: 6, N: 4}: 2, {Rows: 4, Cols: 4, N: 3}: 2} {
		for number := range count {
			p := mustMake(t, puzzle.Request{Shape: shape, Seed: 1, Number: number})
			verify(t, s, p)
			goals[p.Goal]++
		}
	}
	if len(goals) != 2 {
		t.Errorf("the goals are %v", goals)
	}
}

func TestEveryIdeaHasPuzzles(t *testing.T) {
	s := solver.New(solver.Options{Threads: 1})
	for _, idea := range coach.Ideas()[:7] {
		p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 2, Idea: idea})
		verify(t, s, p)
		if p.Idea != idea || p.Explain().Idea != idea {
			t.Errorf("%s gives %+v, explained as %+v", idea, p, p.Explain())
		}
	}
}

func TestAPuzzleIsNearTheRating(t *testing.T) {
	for _, rating := range []int{500, puzzle.FirstRating, 1400, 2000} {
		if p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 3, Rating: rating}); p.Difficulty < rating-100 || p.Difficulty > rating+100 {
			t.Errorf("%d gives %+v", rating, p)
		}
	}
}

func TestALargeBoardHasShortWins(t *testing.T) {
	p := mustMake(t, puzzle.Request{Shape: board.Shape{Rows: 9, Cols: 9, N: 5}, Seed: 4, Idea: coach.ForcedRun})
	b, _ := p.Board()
	s, winning := solver.New(solver.Options{Threads: 1}), (p.Shape.Cells()+1-(b.Played()+len(p.Solution)-1))/2
	for col := range p.Shape.Cols {
		if b.Drop(col) != nil {
			continue
		}
		escapes, err := s.AtLeast(t.Context(), b, 1-winning)
		b.Undo()
		if err != nil || escapes == (col == p.Solution[0]) {
			t.Errorf("%+v: after column %d, an escape is %v, %v", p, col+1, escapes, err)
		}
	}
}

func TestABoardWithoutPuzzlesSaysWhy(t *testing.T) {
	for request, want := range map[puzzle.Request]string{
		{Shape: board.Shape{Rows: 1000, Cols: 1000, N: 5}}:               "at most 20 rows",
		{Shape: board.Shape{Rows: 6, Cols: 7, N: 8}}:                     "fits the board",
		{Shape: board.Standard(), Idea: "fork"}:                          "double-threat",
		{Shape: board.Shape{Rows: 1, Cols: 9, N: 3}, Idea: "odd-threat"}: "try another idea",
	} {
		if _, err := puzzle.Make(t.Context(), request); !errors.Is(err, puzzle.ErrNone) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", request, err, want)
		}
	}
}

func TestMakingCanBeCalledOff(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := puzzle.Make(ctx, puzzle.Request{Shape: board.Standard()}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// People share these, so they may never change.
func TestTheDailyPuzzleIsPinned(t *testing.T) {
	kiribati := time.FixedZone("", 14*60*60)
	for date, want := range map[time.Time]string{
		time.Date(2027, 1, 4, 0, 30, 0, 0, kiribati): "35535336551142423 win [1 1 0 3 3] forced-run 900",
		time.Date(2027, 1, 7, 12, 0, 0, 0, time.UTC): "6533636623325153551522221711177 win [6 5 5 6 6 3 3] even-threat 1275",
		time.Date(2027, 1, 10, 0, 0, 0, 0, time.UTC): "524644452144517621122215 win [4 4 5 5 5 5 0 6 6 2 2] even-threat 1800",
	} {
		p, err := puzzle.Daily(t.Context(), date)
		if got := fmt.Sprint(p.Moves, " ", p.Goal, " ", p.Solution, " ", p.Idea, " ", p.Difficulty); err != nil || got != want {
			t.Errorf("%v gives %q, %v, want %q", date, got, err, want)
		}
	}
}

func TestARatingMovesByHowMuchTheResultSurprises(t *testing.T) {
	for _, test := range []struct {
		rating, tried, difficulty int
		solved                    bool
		want                      int
	}{
		{900, 0, 900, true, 960}, {900, 0, 900, false, 840}, {900, 99, 900, true, 915},
		{900, 99, 1300, true, 927}, {900, 99, 1300, false, 897}, {405, 0, 500, false, 400},
	} {
		if got := puzzle.Rate(test.rating, test.tried, test.difficulty, test.solved); got != test.want {
			t.Errorf("%+v gives %d", test, got)
		}
	}
}

// BenchmarkMake runs on one core, so its time is a puzzle's CPU time. Outside that
// time it checks each puzzle against the solver.
func BenchmarkMake(b *testing.B) {
	for name, rating := range map[string]func(number uint64) int{
		"any":   func(uint64) int { return 0 },
		"rated": func(number uint64) int { return 500 + 100*int(number%17) },
	} {
		b.Run(name, func(b *testing.B) {
			s := solver.New(solver.Options{Threads: 1})
			for number := uint64(0); b.Loop(); number++ {
				p := mustMake(b, puzzle.Request{Shape: board.Standard(), Number: number, Rating: rating(number)})
				b.StopTimer()
				verify(b, s, p)
				b.StartTimer()
			}
		})
	}
}
