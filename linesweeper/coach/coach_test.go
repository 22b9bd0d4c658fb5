package coach_test

import (
	"strconv"
	"strings"
	"testing"

	"dropline/linesweeper/coach"
)

func explain(t *testing.T, mines int, cells string, position int) coach.Remark {
	t.Helper()
	remark, err := coach.Sight{Cells: cells, Mines: mines}.Explain(position)
	if err != nil {
		t.Fatalf("%d %.60s, position %d: %v", mines, cells, position, err)
	}
	return remark
}

func TestDeductionsInWords(t *testing.T) {
	for _, c := range []struct {
		mines    int
		cells    string
		position int
		want     string
	}{
		{3, "..2.1.....", 6, "The 2 at 3 has a mine on each side, so 4 is a mine. The 1 at 5 already has its mine at 4, so 6 is safe."},
		{2, "....0.....", 6, "The 0 at 5 has no mine beside it, so 6 is safe."},
		{4, ".2..2.....", 9, "All 4 mines are accounted for (at 1, 3, 4 and 6), so 9 is safe."},
		{3, "1...1..1..", 10, "All 3 mines are accounted for (at 2, and one beside each of the 1s at 5 and 8), so 10 is safe."},
		{1, ".1.1..", 3, "The only mine is accounted for (one beside the 1 at 4), so 1 is safe. The 1 at 2 has no mine at 1, so 3 is a mine."},
		{3, ".1.1..", 6, "With 1 mine accounted for (one beside the 1 at 2), there is only just room for 2 more, so 6 is a mine."},
		{4, "..101..1....", 12, "Nothing settles 12: it is a mine 25% of the time."},
		{
			25_000, strings.Repeat("1.", 50_000), 100_000, "The 1 at 1 has only one neighbour, so 2 is a mine. " +
				"Mines and safe positions alternate along the 1s from 3 to 99997, so 99998 is a mine. " +
				"The 1 at 99999 already has its mine at 99998, so 100000 is safe.",
		},
		{25_000, strings.Repeat(".1..", 25_000), 4, "All 25000 mines are accounted for (one beside each of 25000 separate 1s), so 4 is safe."},
	} {
		if got := explain(t, c.mines, c.cells, c.position).Text; got != c.want {
			t.Errorf("%d %.20s, position %d:\n got %s\nwant %s", c.mines, c.cells, c.position, got, c.want)
		}
	}
}

func TestHints(t *testing.T) {
	for _, c := range []struct {
		sight          coach.Sight
		near, position int
		want           string
	}{
		{coach.Sight{Cells: "..2.1....0..", Mines: 4}, 12, 11, "The 0 at 10 has no mine beside it, so 11 is safe."},
		{coach.Sight{Cells: "..101..1....", Mines: 4}, 1, 12, "Going on averages 5.8; banking keeps 4."},
		{coach.Sight{Cells: "0001...", Mines: 2}, 1, 0, "Bank your 4. The safest guess is a mine 1 time in 2, with only 1 point left to win."},
		{coach.Sight{Cells: "01.", Mines: 1}, 1, 0, "Bank: no safe position is left."},
		{coach.Sight{Cells: strings.Repeat(".", 16), Mines: 4, SafeStart: true}, 1, 11, "never a mine, and from there best play averages 7.4."},
		{coach.Sight{Cells: strings.Repeat(".", 100_000), Mines: 300}, 1, -1, "(an estimate). Its risk is <1%. Best play averages about "},
	} {
		hint, err := c.sight.Hint(t.Context(), c.near)
		if err != nil || c.position >= 0 && hint.Position != c.position || !strings.Contains(hint.Text, c.want) {
			t.Errorf("%.20s: %+v, %v; want position %d and %q", c.sight.Cells, hint, err, c.position, c.want)
		}
	}
}

func TestExplainRefusesWhatIsNotHidden(t *testing.T) {
	for _, position := range []int{0, 2, 4} {
		if _, err := (coach.Sight{Cells: ".1.", Mines: 1}).Explain(position); err == nil {
			t.Errorf("position %d gave no error", position)
		}
	}
}

func TestHintsInSteps(t *testing.T) {
	for _, c := range []struct {
		mines int
		cells string
		want  []string
	}{
		{2, "....0...", []string{"A 0 has no mine", "Look at the clue at 5.", "so 4 is safe"}},
		{3, "..2.1....", []string{"A 1 beside a mine", "Look at the clues at 3 and 5.", "so 6 is safe"}},
		{2, "1...1...", []string{"Count the mines.", "You can account for 2 mines (at 2, and one beside the 1 at 5).", "so 3 is safe"}},
		{3, ".1.1..", []string{"only just room", "You can account for 1 mine (one beside the 1 at 4).", "so 3 is safe"}},
		{4, "..101..1....", []string{
			"against your 4.",
			"You can account for 3 mines (at 2 and 6, and one beside the 1 at 8). That leaves 1 mine for 4 other places.",
			"Go on at 12. It is a mine 1 time in 4, so reckon on 4 points if it is safe. In 4 tries you win 12 (3 x 4) and lose 4 (1 x 4).",
		}},
		{2, ".1.", nil},
		{1, ".1.", []string{"against your 1.", "every guess is a coin toss", "Bank your 1."}},
		{1, ".....", []string{"Start at"}},
	} {
		steps, err := coach.Sight{Cells: c.cells, Mines: c.mines}.HintSteps(t.Context(), 1)
		if len(steps) != len(c.want) || (err != nil) != (c.want == nil) {
			t.Fatalf("%s: %+v, %v", c.cells, steps, err)
		}
		for i, step := range steps {
			if !strings.Contains(step.Text, c.want[i]) || i < len(steps)-1 && step.Position != 0 {
				t.Errorf("%s: step %d is %+v, want %q and no move before the last", c.cells, i+1, step, c.want[i])
			}
		}
	}
}

func TestAChanceAndItsOppositeAddUp(t *testing.T) {
	perCent := func(text string) int { n, _ := strconv.Atoi(strings.Trim(text, "<>%")); return n }
	for places := 2; places < 200; places++ {
		for mines := 1; mines < places; mines++ {
			risk := float64(mines) / float64(places)
			mine, safe := coach.Percent(risk), coach.Percent(1-risk)
			if perCent(mine)+perCent(safe) != 100 {
				t.Fatalf("%d in %d is %s, and its opposite %s", mines, places, mine, safe)
			}
		}
	}
}

func TestAHintLeavesOutSumsThatMisleadOrAreOfAnotherGuess(t *testing.T) {
	for cells, want := range map[string]string{
		"......1.1...11.": "Go on at 6. Its risk is 43%, and if safe it opens the way to 3.3 points on average, not just 1.",
		".........1..":    "Go on at 12. Its risk is 56%,",
	} {
		hint, err := coach.Sight{Cells: cells, Mines: 6}.Hint(t.Context(), 1)
		if err != nil || !strings.HasPrefix(hint.Text, want) || hint.Topic != "" {
			t.Errorf("%s: %+v, %v; want %q", cells, hint, err, want)
		}
	}
}
