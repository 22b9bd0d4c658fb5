package train

import (
	"slices"
	"strings"
	"testing"

	"dropline/connectn/judge"
)

// In planNext, column 5 begins a plan, and column 1 wins without one.
const planNext = "444443345357"

// playing plays a column, counted from 1.
func playing(t *testing.T, teacher *Teacher, g Game, column int) Game {
	t.Helper()
	g, err := teacher.Play(t.Context(), g, column-1)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestWhatAMoveComesTo(t *testing.T) {
	teacher := newTeacher()
	for _, c := range []struct {
		moves  string
		column int
		event  Event
		remark string
	}{
		{"42", 6, Taught, "Four of O's seven replies then lose to a short tactic, and 3, 5 and 7 go on."},
		{"46", 2, Taught, "and 1, 3 and 5 go on."},
		{"42", 2, Detour, "Column 2 keeps the win, but the move to learn is 6. Four of"},
		{"42", 4, Slipped, "4"},
		{planNext, 5, Planned, "5"},
		{planNext, 2, Detour, "Column 2 keeps the win, but 5 begins a plan at once."},
		{"4455", 3, Closing, ""},
		{"4455", 4, Detour, "Column 4 keeps the win, but 3 wins in 2."},
	} {
		start := standard(t, c.moves)
		g := playing(t, teacher, NewProgress().Next(start, noon, 1), c.column)
		if g.Event != c.event || !strings.Contains(g.Remark.Reason, c.remark) || (g.Plan != nil) != (c.event == Planned) {
			t.Errorf("%d after %s: event %d and %q, want %d and %q", c.column, c.moves, g.Event, g.Remark.Reason, c.event, c.remark)
		}
		played, slips := start.Played()+2, []int(nil)
		if c.event == Slipped {
			played, slips = start.Played(), []int{start.Played()}
		}
		if g.Board.Played() != played || !slices.Equal(g.Slips, slips) {
			t.Errorf("%d after %s: the board is %s, with slips at %v", c.column, c.moves, g.Board.Notation(), g.Slips)
		}
	}
}

func TestHintsWinAgainstEveryDefenceAndAreFreeInAPlan(t *testing.T) {
	teacher, j := newTeacher(), judge.New(judge.Options{})
	for defence := range Longest + 1 {
		g := NewProgress().Next(standard(t, "44444334"), noon, uint64(defence))
		g.Defence = defence
		for !g.Finished {
			hinted, err := teacher.Hint(t.Context(), g)
			if err != nil {
				t.Fatal(err)
			}
			if slipped := len(hinted.Slips) > len(g.Slips); slipped != (g.Plan == nil) {
				t.Errorf("after %s, a hint is a slip: %v", g.Board.Notation(), slipped)
			}
			before, col := g.Board, hinted.Remark.Line[0]
			if g = playing(t, teacher, hinted, col+1); g.Event == Slipped || g.Event == Detour {
				t.Fatalf("after %s, the hint's move gets %q", before.Notation(), g.Remark.Reason)
			}
			if defence != Longest || g.Finished {
				continue
			}
			if reply, err := j.Move(t.Context(), before.After(col), g.Board.Move(before.Played()+1)); err != nil || reply.Played.Score < reply.Best.Score {
				t.Errorf("%s does not end in the longest defence", g.Board.Notation())
			}
		}
		if !g.Board.Over() {
			t.Errorf("%s is not won", g.Board.Notation())
		}
	}
}
