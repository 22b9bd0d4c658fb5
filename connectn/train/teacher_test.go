package train

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

func advise(tb testing.TB, teacher *Teacher, b *board.Board, plan *coach.Plan) Advice {
	tb.Helper()
	advice, err := teacher.Advise(tb.Context(), b, plan)
	if err != nil {
		tb.Fatal(err)
	}
	return advice
}

func columns(tb testing.TB, j *judge.Judge, b *board.Board) judge.Columns {
	tb.Helper()
	all, err := j.Columns(tb.Context(), b, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

// wonPosition returns one that is won, but not within a short win, after careless play by both.
func wonPosition(tb testing.TB, j *judge.Judge, plies int, random *rand.Rand) *board.Board {
	tb.Helper()
	for {
		b := standard(tb, "")
		for range plies {
			b = b.After(random.IntN(4) + random.IntN(4))
		}
		if b.Over() {
			continue
		}
		best, err := j.Best(tb.Context(), b)
		if err != nil {
			tb.Fatal(err)
		}
		if best.Outcome == judge.Win && best.Moves > shortWin {
			return b
		}
	}
}

// recount works out the count of a move by the judge and the coach alone.
func recount(t *testing.T, j *judge.Judge, b *board.Board) (c count) {
	t.Helper()
	for _, reply := range columns(t, j, b) {
		after := b.After(reply.Col)
		beginsPlan := func(v judge.Verdict) bool {
			return v.Outcome == judge.Win && coach.FindPlan(after.After(v.Col), judge.Win) != nil
		}
		switch {
		case reply.Moves <= shortWin:
			c.tactics++
		case slices.ContainsFunc(columns(t, j, after), beginsPlan):
			c.plans++
		default:
			c.open = append(c.open, reply.Col)
		}
	}
	return c
}

func TestTheCountIsTrueAndNoMoveLeavesFewerReplies(t *testing.T) {
	teacher, j, random := newTeacher(), judge.New(judge.Options{}), rand.New(rand.NewPCG(1, 1))
	positions := []*board.Board{standard(t, "43"), standard(t, "44444334"), standard(t, "4265644466")}
	for range 3 {
		positions = append(positions, wonPosition(t, j, 4, random))
	}
	for _, b := range positions {
		advice := advise(t, teacher, b, nil)
		if image := advise(t, teacher, mirror(b), nil); keyOf(mirror(b).After(image.Col)) != keyOf(b.After(advice.Col)) {
			t.Errorf("after %s it teaches %d, but %d in the mirror image", b.Notation(), advice.Col+1, image.Col+1)
		}
		if advice.Keeps != nil {
			continue
		}
		taught := recount(t, j, b.After(advice.Col))
		if want := taught.tell(board.O); !strings.HasSuffix(advice.Reason, want) {
			t.Errorf("after %s it says %q, want %q", b.Notation(), advice.Reason, want)
		}
		for _, move := range columns(t, j, b) {
			if move.Outcome == judge.Win && len(recount(t, j, b.After(move.Col)).open) < len(taught.open) {
				t.Errorf("after %s it says %q, but %d leaves fewer replies", b.Notation(), advice.Reason, move.Col+1)
			}
		}
	}
}

func TestAShortWinTakesAtMostFourMoves(t *testing.T) {
	s, game := newSearch(t.Context()), standard(t, "44444666622226255437353333771261175557711")
	for played := 26; played < game.Played(); played++ {
		b, want := game.UpTo(played), 0
		best := s.verdict(b, bestMove(s, b))
		if best.Outcome == judge.Win && best.Moves <= 4 {
			want = best.Moves
		}
		if got := s.shortestWin(b); got != want {
			t.Errorf("after %d moves it is %v, with %+v", played, got, best)
		}
	}
}

func TestACountInWords(t *testing.T) {
	for want, c := range map[string]count{
		"Five of O's seven replies then lose to a plan, and 3 and 5 go on.":              {plans: 5, open: []int{2, 4}},
		"One of O's four replies then loses to a short tactic, and 1, 2 and 7 go on.":    {tactics: 1, open: []int{0, 1, 6}},
		"Six of O's seven replies then lose to a plan or a short tactic, and 4 goes on.": {tactics: 2, plans: 4, open: []int{3}},
		"Each of O's six replies then loses to a plan.":                                  {plans: 6},
		"None of O's two replies loses to a plan yet.":                                   {open: []int{0, 1}},
	} {
		if got := c.tell(board.O); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAdviceKeepsToItsPlanAndWins(t *testing.T) {
	teacher, random := newTeacher(), rand.New(rand.NewPCG(2, 2))
	start := standard(t, planNext)
	first := advise(t, teacher, start, nil)
	for range 20 {
		b := start.After(first.Col)
		for !b.Over() {
			replies := b.Legal()
			b = b.After(replies[random.IntN(len(replies))])
			advice := advise(t, teacher, b, first.Keeps)
			if advice.Keeps != first.Keeps || advice.Rule == 0 {
				t.Fatalf("after %s it left its plan: %q", b.Notation(), advice.Reason)
			}
			b = b.After(advice.Col)
		}
		if b.Winner() != board.X {
			t.Errorf("the advice did not win %s", b.Notation())
		}
	}
}

func TestAPlanToDrawGivesWayToAWin(t *testing.T) {
	teacher, j, random := newTeacher(), judge.New(judge.Options{}), rand.New(rand.NewPCG(3, 3))
	for wins := 0; wins < 3; {
		b := parse(t, board.Shape{Rows: 4, Cols: 5, N: 4}, "")
		for range 8 {
			b = b.After(random.IntN(5))
		}
		plan := coach.FindPlan(b, judge.Draw)
		if plan == nil {
			continue
		}
		for _, reply := range columns(t, j, b) {
			advice := advise(t, teacher, b.After(reply.Col), plan)
			if reply.Outcome == judge.Loss {
				wins++
			}
			strayed := reply.Outcome == judge.Draw && advice.Keeps != plan
			if strayed || advice.Outcome != -reply.Outcome {
				t.Errorf("after %s and %+v it says %q", b.Notation(), reply, advice.Reason)
			}
		}
	}
}

func TestCheckSaysWhyNot(t *testing.T) {
	for want, b := range map[string]*board.Board{
		"O, who is to move, cannot force a win": standard(t, "4"),
		"X, who is to move, cannot force a win": standard(t, "34"),
		"the game is already over":              standard(t, "1212121"),
		"on 8x8x4":                              parse(t, board.Shape{Rows: 8, Cols: 8, N: 4}, ""),
	} {
		if err := newTeacher().Check(t.Context(), b); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("after %s: got %v, want %q", b.Notation(), err, want)
		}
	}
}

func TestACallThatIsCancelledAtAnyPointLeavesNoTrace(t *testing.T) {
	teacher := newTeacher()
	for _, moves := range []string{"42", planNext} {
		g := NewProgress().Next(standard(t, moves), noon, 1)
		want := playing(t, newTeacher(), g, 2)
		for patience := int64(1); ; patience += 1 + patience/4 {
			var asked atomic.Int64
			got, _, err := teacher.Play(solver.Until(t.Context(), func() bool { return asked.Add(1) >= patience }), g, 1)
			if errors.Is(err, context.Canceled) {
				continue
			}
			if err != nil || got.Remark.Reason != want.Remark.Reason || got.Task != want.Task {
				t.Errorf("after %s: got %q, %q and %v", moves, got.Remark.Reason, got.Task, err)
			}
			break
		}
	}
}

// BenchmarkWait reports how long a learner waits for a hint, and for the answer to a right or a
// wrong move. Each iteration is a game with a new teacher, from the empty board or, every other
// time, from a careless opening. The learner tries moves at random.
func BenchmarkWait(b *testing.B) {
	j, random := judge.New(judge.Options{}), rand.New(rand.NewPCG(4, 4))
	var waits []time.Duration
	timed := func(call func() error) {
		start := time.Now()
		if err := call(); err != nil {
			b.Fatal(err)
		}
		waits = append(waits, time.Since(start))
	}
	for i := 0; b.Loop(); i++ {
		teacher, g := newTeacher(), NewProgress().Next(wonPosition(b, j, i%2*(6+random.IntN(8)), random), noon, random.Uint64())
		g.Defence = Defence(i % 3)
		for !g.Finished {
			if random.IntN(4) == 0 {
				timed(func() error {
					_, err := teacher.Advise(b.Context(), g.Board, g.Plan)
					return err
				})
			}
			cols := g.Board.Legal()
			timed(func() (err error) {
				g, _, err = teacher.Play(b.Context(), g, cols[random.IntN(len(cols))])
				return err
			})
		}
	}
	slices.Sort(waits)
	for unit, percent := range map[string]int{"ms-median": 50, "ms-99%": 99, "ms-worst": 100} {
		b.ReportMetric(waits[(len(waits)-1)*percent/100].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(len(waits)), "waits")
}
