package odds_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
)

// sample returns how many puzzles to check, which DROPLINE_PUZZLES overrides.
func sample(usual int) int {
	if n, err := strconv.Atoi(os.Getenv("DROPLINE_PUZZLES")); err == nil {
		return n
	}
	return usual
}

// safeIn returns the hidden positions that are safe in every layout.
func safeIn(cells string, possible []layout) []int {
	return slices.DeleteFunc(choicesOn(cells)[1:], func(position int) bool {
		return slices.ContainsFunc(possible, func(l layout) bool { return l.MineAt(position - 1) })
	})
}

// clearAll reveals what enumeration shows to be safe, for as long as it can. The
// player knows only that the number of mines is from fewest to most.
func clearAll(t *testing.T, p puzzle.Puzzle, fewest, most int) puzzle.Puzzle {
	t.Helper()
	var possible []layout
	for mines := fewest; mines <= most; mines++ {
		possible = append(possible, layouts(mines, p.Sight.Cells)...)
	}
	for {
		safe := safeIn(p.Sight.Cells, possible)
		for _, position := range choicesOn(p.Sight.Cells)[1:] {
			if _, err := p.Reveal(position); fewest == most && errors.Is(err, puzzle.ErrNotCertain) == slices.Contains(safe, position) {
				t.Fatalf("%+v: revealing %d gives %v, but the safe positions are %v", p.Sight, position, err, safe)
			}
		}
		if len(safe) == 0 {
			return p
		}
		p, _ = p.Reveal(safe[0])
		possible = slices.DeleteFunc(possible, func(l layout) bool { return l.Clue(safe[0]-1) != p.Sight.Cells[safe[0]-1] })
	}
}

func TestLinesClearWithNoGuessAndHarderOnesNeedTheCount(t *testing.T) {
	for seed := range sample(45) {
		p := must(puzzle.New(t.Context(), puzzle.Clear, puzzle.Difficulty(seed%3), uint64(seed)))
		if end := clearAll(t, p, p.Sight.Mines, p.Sight.Mines); end.Left() != 0 || strings.Count(end.Sight.Cells, ".") != p.Sight.Mines {
			t.Errorf("%+v needs a guess at %s", p.Sight, end.Sight.Cells)
		}
		if blind := clearAll(t, p, 0, len(p.Sight.Cells)); (blind.Left() == 0) != (p.Difficulty == puzzle.Easy) {
			t.Errorf("%+v has difficulty %d, but without the count gets to %s", p.Sight, p.Difficulty, blind.Sight.Cells)
		}
	}
}

func TestBankOrGoOnEqualsEnumerationAndTheLessonDecidesIt(t *testing.T) {
	banks := 0
	n := sample(8)
	for seed := range n {
		p := must(puzzle.New(t.Context(), puzzle.BankOrGoOn, puzzle.Difficulty(seed%3), uint64(seed)))
		cells := p.Sight.Cells
		solver := oracle{}
		possible := layouts(p.Sight.Mines, cells)
		stake := float64(scoreOf(cells))
		var goingOn, survival float64
		for _, position := range choicesOn(cells)[1:] {
			alive := slices.DeleteFunc(slices.Clone(possible), func(l layout) bool { return l.MineAt(position - 1) })
			goingOn = max(goingOn, solver.Worth(cells, possible, position))
			survival = max(survival, float64(len(alive))/float64(len(possible)))
		}
		answer := solver.Worth(cells, possible, p.Explanation.Position)
		if answer < max(goingOn, stake)-1e-9 || math.Abs(goingOn-stake) < 0.039*stake {
			t.Errorf("%+v: going on is worth %v, but the answer is %+v", p.Sight, goingOn, p.Explanation)
		}
		if survival*(stake+1) >= stake || survival*(stake+float64(p.Left())) <= stake {
			t.Errorf("%+v: the rules of thumb agree", p.Sight)
		}
		if risk := 1 - survival; goingOn > stake && risk < 0.251 || goingOn < stake && risk > 0.399 {
			t.Errorf("%+v: a risk of %v gives the answer away", p.Sight, risk)
		}
		prize := min(math.Floor(1/(1-survival)+1e-9), float64(p.Left()))
		if (survival*(stake+prize) > stake+1e-9) != (goingOn > stake) || !strings.Contains(p.Explanation.Text, " tries you win ") {
			t.Errorf("%+v: the lesson's sums do not give the answer: %s", p.Sight, p.Explanation.Text)
		}
		if p.Explanation.Position == odds.Bank {
			banks++
		}
	}
	if banks < n/4 || banks > n*3/4 {
		t.Errorf("%d of %d answers are to bank", banks, n)
	}
}
