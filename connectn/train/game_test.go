package train

import (
	"slices"
	"strings"
	"testing"

	"dropline/connectn/judge"
)

// In planNext, column 5 begins a plan, and column 2 wins without one.
const planNext = "444443345357"

// playing tries a column, counted from 1.
func playing(tb testing.TB, teacher *Teacher, g Game, column int) Game {
	tb.Helper()
	next, right, err := teacher.Play(tb.Context(), g, column-1)
	if made := next.Board.Played() > g.Board.Played(); err != nil || right != made {
		tb.Fatalf("%d after %s: right is %v, with %v", column, g.Board.Notation(), right, err)
	}
	return next
}

func TestWhatAWinningMoveIsTold(t *testing.T) {
	teacher := newTeacher()
	for _, c := range []struct {
		moves        string
		column       int
		remark, task string
	}{
		{"42", 6, "Column 6 is the move to learn. Four of O's seven replies then lose to a short tactic, and 3, 5 and 7 go on.", ""},
		{"46", 2, "Column 2 is the move to learn. Four of O's seven replies then lose to a short tactic, and 1, 3 and 5 go on.", ""},
		{"42", 2, "Column 2 keeps the win, but 6 is the move to learn. Four of", ""},
		{planNext, 5, "5", "play"},
		{planNext, 2, "Column 2 keeps the win, but 5 begins a plan at once.", ""},
		{"4455", 3, "", "Now win in 1."},
		{"4455", 4, "Column 4 keeps the win, but there was a win in 2.", ""},
	} {
		g := playing(t, teacher, NewProgress().Next(standard(t, c.moves), noon, 1), c.column)
		if !strings.Contains(g.Remark.Reason, c.remark) || !strings.Contains(g.Task, c.task) || g.Detour != strings.Contains(c.remark, "but") {
			t.Errorf("%d after %s: %q and %q, and Detour is %v", c.column, c.moves, g.Remark.Reason, g.Task, g.Detour)
		}
	}
}

func TestAMoveThatGivesTheWinAwayIsRefutedAndTakenBack(t *testing.T) {
	teacher := newTeacher()
	g := NewProgress().Next(standard(t, "42"), noon, 1)
	for _, column := range []int{1, 4} { // a loss and a draw
		g = playing(t, teacher, g, column)
		if line := g.Remark.Line; g.Board.Notation() != "42" || !slices.Equal(g.Slips, []int{2}) || len(line) < 2 || line[0] != column-1 {
			t.Errorf("%d gets %+v", column, g)
		}
	}
}

func TestAPlanIsDroppedWithAMoveThatLeavesIt(t *testing.T) {
	teacher, j := newTeacher(), judge.New(judge.Options{})
	left := 0
	for g := playing(t, teacher, NewProgress().Next(standard(t, planNext), noon, 1), 5); !g.Finished; {
		answer, _ := g.Plan.Answer(g.Board)
		for _, move := range columns(t, j, g.Board) {
			if move.Outcome != judge.Win {
				continue
			}
			keeps := slices.Contains(answer.Cols, move.Col)
			if !keeps {
				left++
			}
			if next := playing(t, teacher, g, move.Col+1); (next.Plan == g.Plan) != keeps {
				t.Errorf("%d after %s: the rules allow %v", move.Col+1, g.Board.Notation(), answer.Cols)
			}
		}
		g = playing(t, teacher, g, answer.Col+1)
	}
	if left == 0 {
		t.Error("no move left the plan")
	}
}

func TestTheLongestDefenceHoldsOutLongest(t *testing.T) {
	teacher, j := newTeacher(), judge.New(judge.Options{})
	g := NewProgress().Next(standard(t, "44444334"), noon, 1)
	g.Defence = Longest
	for !g.Finished {
		g = playing(t, teacher, g, advise(t, teacher, g.Board, g.Plan).Col+1)
		if g.Slips != nil {
			t.Fatalf("after %s, the advice gets %q", g.Board.Notation(), g.Remark.Reason)
		}
	}
	for i := g.Given + 1; i < g.Board.Played(); i += 2 {
		if reply, err := j.Move(t.Context(), g.Board.UpTo(i), g.Board.Move(i)); err != nil || reply.Played.Score < reply.Best.Score {
			t.Errorf("move %d of %s is not the longest defence", i+1, g.Board.Notation())
		}
	}
}
