package odds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
)

func TestEachExampleShowsItsLesson(t *testing.T) {
	// What a lesson says, as the coach's own tested sentences have it.
	shared := map[coach.Topic][]string{
		coach.ReadingClues:  {"The 2 at 3 has a mine on each side, so 4 is a mine. The 1 at 5 already has its mine at 4, so 6 is safe."},
		coach.CountingMines: {"2 mines", "at 2, and ", "beside the 1 at 5"},
		coach.Banking:       {"2 mines for 7 ", "a mine 2 times in 7", "3 points", "In 7 tries you win 15 (5 x 3) and lose 8 (2 x 4)"},
	}
	for _, lesson := range puzzle.Lessons() {
		steps, err := lesson.Example.HintSteps(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		said := lesson.Explanation
		if steps[2].Topic != lesson.Key || !slices.Equal(said.Clues, steps[1].Clues) {
			t.Errorf("%s: the coach says %+v", lesson.Title, steps)
		}
		for _, claim := range shared[lesson.Key] {
			if !strings.Contains(said.Text, claim) || !strings.Contains(steps[1].Text+steps[2].Text, claim) {
				t.Errorf("%s: the lesson and the coach do not both say %q: %+v", lesson.Title, claim, steps)
			}
		}
		cells := lesson.Example.Cells
		possible := layouts(lesson.Example.Mines, cells)
		solver := oracle{}
		if solver.Worth(cells, possible, said.Position) < solver.Best(cells, possible)-1e-9 {
			t.Errorf("%s: %d is not the best choice", lesson.Title, said.Position)
		}
		for _, mine := range said.Mines {
			if slices.ContainsFunc(possible, func(l layout) bool { return !l.MineAt(mine - 1) }) {
				t.Errorf("%s: %d need not be a mine", lesson.Title, mine)
			}
		}
		if safe := safeIn(cells, possible); lesson.Key == coach.CountingMines &&
			(len(safe) != 3 || !strings.Contains(said.Text, fmt.Sprintf("%d, %d and %d are safe", safe[0], safe[1], safe[2]))) {
			t.Errorf("%s: the safe positions are %v", lesson.Title, safe)
		}
	}
}

func TestExercisesNeedTheirLessonAndNoLaterOne(t *testing.T) {
	for _, lesson := range puzzle.Lessons() {
		for seed := range uint64(10) {
			var banks []bool
			for number := 1; number <= puzzle.Exercises; number++ {
				p, err := lesson.Exercise(t.Context(), number, seed)
				if err != nil || p.Explanation.Topic != lesson.Key {
					t.Fatalf("%s, exercise %d: %+v, %v", lesson.Title, number, p, err)
				}
				banks = append(banks, p.Explanation.Position == odds.Bank)
				if p.Kind != puzzle.Clear {
					continue
				}
				counting, blind := clearAll(t, p, p.Sight.Mines, p.Sight.Mines), clearAll(t, p, 0, len(p.Sight.Cells))
				if counting.Left() > 0 || (blind.Left() > 0) != (lesson.Key == coach.CountingMines) {
					t.Errorf("%s: %+v gets to %s, and to %s without the count", lesson.Title, p.Sight, counting.Sight.Cells, blind.Sight.Cells)
				}
			}
			if lesson.Key == coach.Banking && banks[0] == banks[1] {
				t.Errorf("the first two exercises of seed %d have the same answer", seed)
			}
		}
		if _, err := lesson.Exercise(t.Context(), puzzle.Exercises+1, 0); err == nil {
			t.Errorf("%s has an exercise too many", lesson.Title)
		}
	}
}
