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
	puzzle.Page
	Explanation coach.Explanation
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
	return b.Shape().Notation(slices.DeleteFunc(b.Legal(), func(col int) bool { return (b.Shape().Rows-b.Height(col))%2 == 0 }))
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
		return !b.Over() && !slices.ContainsFunc(b.Legal(), func(col int) bool {
			_ = b.Drop(col)
			defer b.Undo()
			if b.Over() {
				return true
			}
			answer, _ := plan.Answer(b)
			reply := answer.Col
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

func (e example) claimsEvenRows() bool {
	return !slices.ContainsFunc(e.Explanation.Plan.Pairs, func(pair coach.Pair) bool { return !pair.Upright() || pair[1].Row%2 == 0 })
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
		{"odd-and-even", "2", func(e example) {
			e.says("O has one in column 5, row 4", e.threats("", o) == "5,4" && e.threats("", x) == "")
			e.says("gets the even rows", e.claimsEvenRows())
			e.says("X must play below it", e.endings()[board.Cell{Row: 3, Col: 4}])
		}},
		{"odd-and-even", "5", func(e example) {
			e.says("X has one in column 4, row 3", e.threats("", x) == "4,3" && e.threats("", o) == "")
			e.says("an even number of cells is left in the other columns", e.Example.Height(3) == 1 && e.oddColumns("5") == "4")
			e.says("O gets row 2, and X row 3", e.endings()[board.Cell{Row: 2, Col: 3}])
		}},
		{"odd-and-even", "5", func(e example) {
			e.says("X's is in column 6, row 3, and O's in column 1, row 2", e.threats("", x) == "6,3" && e.threats("", o) == "1,2")
			e.says("where X blocks", e.Explanation.Plan.Claims(board.Cell{Row: 1, Col: 0}))
			e.says("X's odd one beats O's even one", e.endings()[board.Cell{Row: 2, Col: 5}])
		}},
		{"odd-and-even", "1", func(e example) {
			e.says("In column 5, X has row 5, but O has row 4", e.threats("", x) == "5,5" && e.threats("", o) == "5,4")
			e.says("gets the even rows", e.claimsEvenRows() && e.endings()[board.Cell{Row: 3, Col: 4}])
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
	for _, lesson := range puzzle.Lessons() {
		for _, page := range lesson.Pages {
			test := tests[0]
			tests = tests[1:]
			t.Run(test.key, func(t *testing.T) {
				why, err := page.Explain(t.Context())
				if line := board.Standard().Notation(why.Line); err != nil || lesson.Key != test.key || line != test.line {
					t.Fatalf("%s draws %s, %v", lesson.Key, line, err)
				}
				test.check(example{t, page, why})
			})
		}
	}
	if len(tests) > 0 {
		t.Errorf("%s has no page", tests[0].key)
	}
}

func TestParagraphsAreShort(t *testing.T) {
	const mostWords = 35
	for _, lesson := range puzzle.Lessons() {
		for _, page := range lesson.Pages {
			for paragraph := range strings.SplitSeq(page.Text, "\n\n") {
				if len(strings.Fields(paragraph)) > mostWords {
					t.Errorf("%q is too long", paragraph)
				}
			}
		}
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
			solveByHints(t, p)
			if p.Plan != nil && obey(t, p).Board().Winner() != p.Start.Turn() {
				t.Errorf("%s %d is not won by its rules", lesson.Key, number)
			}
		}
	}
}

func TestAnExerciseAcceptsWhatItsTaskSays(t *testing.T) {
	t.Parallel()
	for _, idea := range []coach.Idea{coach.UnderThreat, coach.StackedThreats, coach.Pairing} {
		lesson, _ := puzzle.LessonOf(idea)
		p, err := lesson.Exercise(t.Context(), 3, 1)
		if err != nil {
			t.Fatal(err)
		}
		audit(t, newSolver(), p)
	}
}

func TestAPlayerWhoLeavesAPlanIsGivenTheRulesOfAnother(t *testing.T) {
	lesson, _ := puzzle.LessonOf(coach.EvenThreat)
	p, err := lesson.Exercise(t.Context(), 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	others := 0
	for a := play(t, puzzle.Attempt{Puzzle: p}, p.Solution[0]); a.State == puzzle.Open; {
		rule, _ := a.Rule()
		for _, col := range a.Board().Legal() {
			tried := play(t, a, col)
			if _, ok := tried.Rule(); ok && tried.State == puzzle.Open && !slices.Contains(rule.Cols, col) {
				others++
			}
		}
		a = play(t, a, rule.Col)
	}
	if others == 0 {
		t.Errorf("%s: no other move got a rule", describe(p))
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
