package puzzle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/connectn/solver"
)

// example puts a lesson's claims to the rules and the solver. Its columns and rows count from
// 1, as in the text.
type example struct {
	*testing.T
	puzzle.Lesson
}

func (e example) says(words string, holds bool) {
	e.Helper()
	if !holds || !strings.Contains(e.Explanation.Reason, words) {
		e.Errorf("%q is %v, in: %s", words, holds, e.Explanation.Reason)
	}
}

func (e example) after(moves string) *board.Board {
	e.Helper()
	b, err := board.Parse(board.Standard(), e.Example.Notation()+moves)
	if err != nil {
		e.Fatal(err)
	}
	return b
}

func (e example) wins(moves string, side board.Piece) string {
	return board.Standard().Notation(e.after(moves).Wins(side))
}

// threats returns the cells of a side's, as a column and a row each.
func (e example) threats(moves string, side board.Piece) string {
	var cells []string
	b := e.after(moves)
	for col := range b.Shape().Cols {
		for row := range b.Shape().Rows {
			if b.Threat(board.Cell{Row: row, Col: col}, side) {
				cells = append(cells, fmt.Sprint(col+1, ",", row+1))
			}
		}
	}
	return strings.Join(cells, " ")
}

// oddColumns returns those with an odd number of empty cells.
func (e example) oddColumns(moves string) string {
	b := e.after(moves)
	return b.Shape().Notation(slices.DeleteFunc(openColumns(b), func(col int) bool { return (b.Shape().Rows-b.Height(col))%2 == 0 }))
}

// endings plays the drawn plan against every defence, and returns the cells in which it wins,
// which is nothing if it ever fails to.
func (e example) endings() (cells map[board.Cell]bool) {
	plan := e.Explanation.Plan
	b, seen := plan.Start.Clone(), map[string]bool{}
	cells = map[board.Cell]bool{}
	var holds func() bool
	holds = func() bool {
		key := ""
		for i := range b.Shape().Cells() {
			key += b.At(i/7, i%7).String()
		}
		if seen[key] {
			return true
		}
		seen[key] = true
		return !b.Over() && !slices.ContainsFunc(openColumns(b), func(col int) bool {
			_ = b.Drop(col)
			defer b.Undo()
			if b.Over() {
				return true
			}
			reply, _ := plan.Reply(b)
			if b.WouldWin(reply, b.Turn()) {
				cells[b.Landing(reply)] = true
				return false
			}
			_ = b.Drop(reply)
			defer b.Undo()
			return !holds()
		})
	}
	if !holds() {
		return nil
	}
	return cells
}

func (e example) marksRow(row int) bool {
	return len(e.Explanation.Cells) == 4 && !slices.ContainsFunc(e.Explanation.Cells, func(c board.Cell) bool { return c.Row != row-1 })
}

func groupsThrough(col, row int) (count int) {
	for group := range board.Standard().Groups() {
		if slices.Contains(group, board.Cell{Row: row - 1, Col: col - 1}) {
			count++
		}
	}
	return count
}

func TestEachExampleIsAsItsLessonSays(t *testing.T) {
	const x, o = board.X, board.O
	tests := []struct {
		key, line string // the moves that are drawn
		check     func(example)
	}{
		{"win-and-block", "5", func(e example) { e.says("X has one in column 5", e.wins("", x) == "5") }},
		{"open-row", "326", func(e example) {
			e.says("only one of columns 2 and 6", e.wins("3", x) == "26")
			for _, stop := range []string{"4453", "4456"} {
				b, _ := board.Parse(board.Standard(), stop)
				score, _ := newSolver().Solve(t.Context(), b)
				e.says("play right next to them", solver.Plies(b, score) > 20)
			}
		}},
		{"under-a-threat", "2", func(e example) {
			e.says("two in row 2, in columns 2 and 6", e.threats("", o) == "2,2 6,2")
			e.says("X played column 2, to make three in a row", strings.HasSuffix(e.Example.Notation(), "2") && e.wins("", x) == "1")
			e.says("O drops a piece on top and wins", e.after("2").Winner() == o)
		}},
		{"two-threats", "122", func(e example) { e.says("each needs column 2", e.threats("1", x) == "2,1 2,2") }},
		{"forced-runs", "12323", func(e example) {
			e.says("O must block in 2", e.wins("1", x) == "2" && e.wins("1", o) == "")
			e.says("in 3, makes a double threat", e.wins("12", x) == "" && e.wins("123", x) == "23" && e.wins("123", o) == "")
		}},
		{"centre", "4", func(e example) {
			e.says("the 7 that are marked, a corner in only 3", groupsThrough(4, 1) == 7 && len(e.Explanation.Cells) == 7*4 && groupsThrough(1, 1) == 3)
			e.says("middle of the board in 13", groupsThrough(4, 3) == 13 && groupsThrough(4, 4) == 13)
		}},
		{"out-of-moves", "7", func(e example) {
			b := e.after("7")
			e.says("X has a threat in column 6", e.threats("", x) == "6,5" && b.Height(5) == 3)
			e.says("six are left", b.Shape().Cells()-b.Played()-3 == 6)
			e.says("O has to play in column 6", e.endings()[board.Cell{Row: 4, Col: 5}])
		}},
		{"odd-and-even", "7", func(e example) {
			e.says("O's is in column 2, row 2", e.threats("", o) == "2,2")
			e.says("X must play below it", e.endings()[board.Cell{Row: 1, Col: 1}])
		}},
		{"answering-on-top", "7", func(e example) {
			e.says("an even number of empty cells", e.oddColumns("7") == "" && e.Explanation.Plan.Pairs[0].Upright())
			e.says("O completes row 2", e.endings() != nil && e.marksRow(2))
		}},
		{"pairing", "2", func(e example) {
			b := e.after("2")
			e.says("columns 1 and 7 each have an odd number", e.oddColumns("2") == "17")
			e.says("pair their lowest cells", e.Explanation.Plan.Pairs[0] == coach.Pair{b.Landing(0), b.Landing(6)})
			e.says("wins in row 6", e.endings() != nil && e.marksRow(6))
		}},
	}
	lessons := puzzle.Lessons()
	if len(lessons) != len(tests) {
		t.Fatalf("there are %d lessons", len(lessons))
	}
	for i, test := range tests {
		t.Run(test.key, func(t *testing.T) {
			const mostThatFit = 330
			why := lessons[i].Explanation
			if line := board.Standard().Notation(why.Line); lessons[i].Key != test.key || line != test.line || len(why.Reason) > mostThatFit {
				t.Fatalf("%s draws %s, in %d characters", lessons[i].Key, line, len(why.Reason))
			}
			test.check(example{t, lessons[i]})
		})
	}
}

func TestEveryIdeaHasALesson(t *testing.T) {
	for _, idea := range coach.Ideas() {
		if _, ok := puzzle.LessonOf(idea); !ok {
			t.Errorf("%s has none", idea)
		}
	}
}

func TestExercisesPractiseTheirLessonAndPlansArePlayedOut(t *testing.T) {
	t.Parallel()
	s := newSolver()
	for _, lesson := range puzzle.Lessons() {
		for number := 1; number <= puzzle.Exercises; number++ {
			p, err := lesson.Exercise(t.Context(), number, 1)
			if err != nil {
				t.Fatalf("%s %d: %v", lesson.Key, number, err)
			}
			taught, _ := puzzle.LessonOf(p.Idea)
			if taught.Key != strings.Replace(lesson.Key, "open-row", "two-threats", 1) || scoreOf(t, s, p.Start, p.Solution[0]) < 0 {
				t.Errorf("%s %d is %s", lesson.Key, number, describe(p))
			}
			if end := solveByHints(t, p).Board(); p.Plan != nil && end.Winner() != p.Start.Turn() {
				t.Errorf("%s %d ends at %s", lesson.Key, number, end.Notation())
			}
		}
	}
}

func TestWhileAPlanIsPlayedOutAMoveIsRightIfItKeepsTheWin(t *testing.T) {
	lesson, _ := puzzle.LessonOf(coach.EvenThreat)
	p, err := lesson.Exercise(t.Context(), 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	s, states := newSolver(), map[puzzle.State]bool{}
	for a := play(t, puzzle.Attempt{Puzzle: p}, p.Solution[0]); a.State != puzzle.Solved; {
		b, next := a.Board(), a
		for _, col := range openColumns(b) {
			tried := play(t, a, col)
			states[tried.State] = true
			if right := tried.State != puzzle.Refuted; right != (scoreOf(t, s, b, col) > 0) {
				t.Fatalf("%s: that column %d is right is %v", b.Notation(), col+1, right)
			} else if right {
				next = tried
			}
		}
		a = next
	}
	if len(states) != 3 {
		t.Errorf("the states were %v", states)
	}
}

func BenchmarkExercise(b *testing.B) {
	for _, lesson := range puzzle.Lessons() {
		b.Run(lesson.Key, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := lesson.Exercise(b.Context(), 1+i%puzzle.Exercises, uint64(i)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
