package solve_test

import (
	"cmp"
	"strconv"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/ui/cli/internal/solve"
)

func TestEveryQuestionAgreesWithTheExactScore(t *testing.T) {
	lines := midGames(25)
	exact, _ := run(t, lines, 1, solve.Question{})
	weak, _ := run(t, lines, 3, solve.Question{Weak: true})
	all, _ := run(t, lines, 2, solve.Question{AllColumns: true, Best: true, Timeout: time.Hour})
	for i, want := range exact {
		score, _ := strconv.Atoi(string(want.Score))
		if got := weak[i]; got.Index != i+1 || string(got.Score) != strconv.Itoa(cmp.Compare(score, 0)) {
			t.Errorf("%v: the weak result is %v", want, got)
		}
		got := all[i]
		if best, _ := strconv.Atoi(string(got.Best)); got.Score != want.Score || got.Columns[best-1] != want.Score {
			t.Errorf("%v: with all columns and the best it is %v", want, got)
		}
		start, _ := board.Parse(board.Standard(), *want.Moves)
		end, err := board.Parse(board.Standard(), *want.Moves+got.Line)
		if err != nil || !end.Over() || len(got.Line) != solver.Plies(start, score) {
			t.Errorf("%v: best play is %q, %v", want, got.Line, err)
		}
	}
}
