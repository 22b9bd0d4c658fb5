package puzzle_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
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

func newSolver() *solver.Solver { return solver.New(solver.Options{Threads: 1}) }

func describe(p puzzle.Puzzle) string {
	return fmt.Sprint(p.Start.Notation(), " ", p.Goal, " ", p.Start.Shape().Notation(p.Solution), " ", p.Idea, " ", p.Difficulty)
}

func scoreOf(tb testing.TB, s *solver.Solver, b *board.Board, col int) int {
	tb.Helper()
	score, err := s.SolveMove(tb.Context(), b, col)
	if err != nil {
		tb.Fatal(err)
	}
	return score
}

// verify checks a puzzle against the full score of every column.
func verify(tb testing.TB, s *solver.Solver, p puzzle.Puzzle) {
	tb.Helper()
	b := p.Start.Clone()
	var right []int
	for _, col := range b.Legal() {
		switch score := scoreOf(tb, s, b, col); {
		case score > 0 || score == 0 && p.Goal == puzzle.Defend:
			right = append(right, col)
		case p.Goal == puzzle.Defend && p.Plan == nil && solver.Plies(b, score) > 2*5:
			tb.Errorf("%s: column %d loses too slowly for a tactic", describe(p), col+1)
		}
	}
	if !slices.Equal(right, p.Solution[:1]) || p.Idea.Title() == "" || !strings.Contains(p.Reason, fmt.Sprint("Column ", right[0]+1)) {
		tb.Errorf("%s: the right moves are %v, and the reason is %q", describe(p), right, p.Reason)
	}
	if p.Goal == puzzle.Defend {
		if len(p.Solution) != 1 {
			tb.Errorf("%s: a defence is one move", describe(p))
		}
		return
	}
	for i, col := range p.Solution {
		if solver.Plies(b, scoreOf(tb, s, b, col)) != len(p.Solution)-i {
			tb.Fatalf("%s: move %d of the solution is not best play", describe(p), i+1)
		}
		_ = b.Drop(col)
	}
	if b.Winner() != p.Start.Turn() || p.Plan == nil && len(p.Solution) != 2*p.Within-1 {
		tb.Errorf("%s: the solution does not win in %d", describe(p), p.Within)
	}
}

// series is what some consecutive puzzles at a rating are like.
type series struct {
	count, defences, narrow, near int
	ideas                         map[coach.Idea]int
	// medium and adaptive count the right moves in so many tries, the latter at the difficulty.
	medium, adaptive, tries int
}

func (s *series) add(tb testing.TB, p puzzle.Puzzle, rating int) {
	tb.Helper()
	if s.count == 0 {
		s.ideas = map[coach.Idea]int{}
	}
	count := func(tally *int, is bool) {
		if is {
			*tally++
		}
	}
	s.count++
	s.ideas[p.Idea]++
	count(&s.defences, p.Goal == puzzle.Defend)
	count(&s.narrow, len(p.Start.Legal()) < 4)
	count(&s.near, max(p.Difficulty-rating, rating-p.Difficulty) <= 150)
	e := engine.New()
	for seed := range uint64(8) { // The maker's own seeds are others.
		s.tries++
		col, _ := e.Move(tb.Context(), p.Start, engine.Medium, seed)
		count(&s.medium, col == p.Solution[0])
		col, _ = e.MoveAt(tb.Context(), p.Start, engine.Rating(p.Difficulty), seed)
		count(&s.adaptive, col == p.Solution[0])
	}
}

func (s *series) commonest() int { return slices.Max(slices.Collect(maps.Values(s.ideas))) }

func TestASeriesIsProvenVariedAndAsHardAsAsked(t *testing.T) {
	for rating, want := range map[int]struct{ count, leastMedium, mostMedium int }{700: {10, 85, 100}, 1200: {30, 20, 80}, 1900: {10, 0, 40}} {
		t.Run(fmt.Sprint(rating), func(t *testing.T) {
			t.Parallel()
			var s series
			proof := newSolver()
			for number := range uint64(want.count) {
				p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 1, Number: number, Rating: rating})
				verify(t, proof, p)
				s.add(t, p, rating)
			}
			if share := 100 * s.medium / s.tries; share < want.leastMedium || share > want.mostMedium {
				t.Errorf("medium solves %d%%", share)
			}
			if share := 100 * s.adaptive / s.tries; share < 35 || share > 70 {
				t.Errorf("at a puzzle's difficulty the adaptive level solves %d%%", share)
			}
			if s.commonest() > s.count/3+1 || s.defences < s.count/5 || s.narrow > 0 || s.near < s.count/2 {
				t.Errorf("the series is %+v", s)
			}
		})
	}
}

func TestEveryIdeaHasPuzzles(t *testing.T) {
	t.Parallel()
	s := newSolver()
	for _, idea := range puzzle.Ideas() {
		p := mustMake(t, puzzle.Request{Shape: board.Standard(), Seed: 2, Idea: idea})
		verify(t, s, p)
		if p.Idea != idea {
			t.Errorf("%s gives %s", idea, describe(p))
		}
	}
}

func TestASmallBoardIsSolvedToTheEnd(t *testing.T) {
	for _, shape := range []board.Shape{{Rows: 5, Cols: 6, N: 4}, {Rows: 4, Cols: 4, N: 3}} {
		verify(t, newSolver(), mustMake(t, puzzle.Request{Shape: shape, Seed: 1}))
	}
}

func TestALargeBoardHasShortWins(t *testing.T) {
	p := mustMake(t, puzzle.Request{Shape: board.Shape{Rows: 9, Cols: 9, N: 5}, Seed: 1, Idea: coach.StackedThreats})
	b, s := p.Start, newSolver()
	winning := (b.Shape().Cells() + 1 - (b.Played() + len(p.Solution) - 1)) / 2
	for _, col := range b.Legal() {
		if wins, err := s.MoveAtLeast(t.Context(), b, col, winning); err != nil || wins != (col == p.Solution[0]) {
			t.Errorf("%s: that column %d wins in time is %v, %v", describe(p), col+1, wins, err)
		}
	}
}

// The test is of work and not of time: a search to the end of such a game takes many seconds.
func TestALowWideBoardHasPlansOnlyWhereFewColumnsAreOpen(t *testing.T) {
	p := mustMake(t, puzzle.Request{Shape: board.Shape{Rows: 2, Cols: 20, N: 4}, Seed: 1})
	if open := len(p.Start.Legal()); p.Plan == nil || open > 10 {
		t.Errorf("%s has %d open columns", describe(p), open)
	}
	solveByHints(t, p)
}

func TestABoardWithoutPuzzlesSaysWhy(t *testing.T) {
	for request, want := range map[puzzle.Request]string{
		{Shape: board.Shape{Rows: 1000, Cols: 1000, N: 5}}:                    "at most 20 rows",
		{Shape: board.Shape{Rows: 20, Cols: 20, N: 20}}:                       "an N from 3 to",
		{Shape: board.Shape{Rows: 5, Cols: 5, N: 6}}:                          "fits the board",
		{Shape: board.Standard(), Idea: "fork"}:                               "double-threat",
		{Shape: board.Shape{Rows: 7, Cols: 8, N: 4}, Idea: "odd-threat"}:      "an even number of rows",
		{Shape: board.Shape{Rows: 1, Cols: 9, N: 3}, Idea: "stacked-threats"}: "try another idea",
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

// People share these, so they must be the same on every machine.
func TestTheDailyPuzzleIsPinned(t *testing.T) {
	kiribati := time.FixedZone("", 14*60*60)
	for date, want := range map[time.Time]string{
		time.Date(2027, 1, 4, 0, 30, 0, 0, kiribati): "445355765444545333633771 win 766 stacked-threats 810",
		time.Date(2027, 1, 7, 12, 0, 0, 0, time.UTC): "554443763565544451333 win 2321222211117777766 even-threat 1220",
		time.Date(2027, 1, 10, 0, 0, 0, 0, time.UTC): "44351225455334244322 win 5325366666677777711 odd-threat 1650",
	} {
		if p, err := puzzle.Daily(t.Context(), date); err != nil || describe(p) != want {
			t.Errorf("%v gives %q, %v, want %q", date, describe(p), err, want)
		}
	}
}

// BenchmarkMake runs on one core, so on an idle machine its time is a puzzle's CPU time.
// Outside that time it checks each puzzle against the solver, and has the levels try it.
func BenchmarkMake(b *testing.B) {
	for _, rating := range []int{700, 1000, 1300, 1600, 1900} {
		b.Run(fmt.Sprint(rating), func(b *testing.B) {
			var s series
			proof := newSolver()
			for number := uint64(0); b.Loop(); number++ {
				p := mustMake(b, puzzle.Request{Shape: board.Standard(), Seed: 24, Number: number, Rating: rating})
				b.StopTimer()
				verify(b, proof, p)
				s.add(b, p, rating)
				b.StartTimer()
			}
			for unit, share := range map[string][2]int{
				"%medium": {s.medium, s.tries}, "%adaptive": {s.adaptive, s.tries}, "%near": {s.near, s.count},
				"%commonest": {s.commonest(), s.count}, "%defences": {s.defences, s.count}, "%narrow": {s.narrow, s.count},
			} {
				b.ReportMetric(100*float64(share[0])/float64(share[1]), unit)
			}
		})
	}
}
