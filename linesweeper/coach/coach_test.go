package coach_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/internal/oracle"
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

var (
	number   = regexp.MustCompile(`\d+`)
	verdict  = regexp.MustCompile(`so (\d+) is (safe|a mine)`)
	quoted   = regexp.MustCompile(`[Tt]he ([012]) at (\d+)`)
	besideIt = regexp.MustCompile(`(has its|has no) mine at (\d+)`)
	account  = regexp.MustCompile(`accounted for \((?:at ([\d, and]*\d))?(?:, and )?(?:one beside (?:the 1|each of the 1s) at ([\d, and]+))?\)`)
)

func numbers(text string) (all []int) {
	for _, digits := range number.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		all = append(all, n)
	}
	return all
}

// always reports whether a position is a mine in every layout, or in none.
func always(possible []oracle.Layout, position int, mine bool) bool {
	return !slices.ContainsFunc(possible, func(l oracle.Layout) bool { return l.MineAt(position-1) != mine })
}

// Each claim is read back out of the sentence, as a player would read it.
func TestEveryStatedDeductionHoldsInEveryLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		mines, cells := oracle.RandomLine(random, 1+random.IntN(13))
		possible := oracle.Layouts(mines, cells)
		for _, position := range oracle.Choices(cells)[1:] {
			remark := explain(t, mines, cells, position)
			certain := always(possible, position, true) || always(possible, position, false)
			verdicts := verdict.FindAllStringSubmatch(remark.Text, -1)
			if certain != (verdicts != nil) || certain && numbers(verdicts[len(verdicts)-1][1])[0] != position {
				t.Fatalf("%d %s: position %d is certain: %t, but the coach says: %s", mines, cells, position, certain, remark.Text)
			}
			if wrong := falseClaim(remark, mines, cells, possible); wrong != "" {
				t.Fatalf("%d %s: %q is wrong in: %+v", mines, cells, wrong, remark)
			}
		}
	}
}

func falseClaim(remark coach.Remark, mines int, cells string, possible []oracle.Layout) string {
	for _, m := range verdict.FindAllStringSubmatch(remark.Text, -1) {
		if !always(possible, numbers(m[1])[0], m[2] == "a mine") {
			return m[0]
		}
	}
	for _, m := range besideIt.FindAllStringSubmatch(remark.Text, -1) {
		if !always(possible, numbers(m[2])[0], m[1] == "has its") {
			return m[0]
		}
	}
	for _, m := range quoted.FindAllStringSubmatch(remark.Text, -1) {
		if at := numbers(m[2])[0]; cells[at-1] != m[1][0] || !slices.Contains(remark.Clues, at) {
			return m[0]
		}
	}
	if slices.ContainsFunc(remark.Mines, func(at int) bool { return !always(possible, at, true) }) {
		return "a marked mine"
	}
	if m := account.FindStringSubmatch(remark.Text); m != nil && !countHolds(remark.Text, numbers(m[1]), numbers(m[2]), mines, cells, possible) {
		return m[0]
	}
	return ""
}

// countHolds checks a count as an argument: its places share no position, each
// holds exactly one mine, and the sum leaves the first verdict no way out.
func countHolds(text string, found, pairs []int, mines int, cells string, possible []oracle.Layout) bool {
	places := slices.Clone(found)
	for _, clue := range pairs {
		if cells[clue-1] != '1' {
			return false
		}
		places = append(places, clue-1, clue+1)
	}
	first := numbers(verdict.FindString(text))[0]
	left := mines - len(found) - len(pairs)
	slices.Sort(places)
	if len(slices.Compact(slices.Clone(places))) < len(places) || slices.Contains(places, first) ||
		slices.ContainsFunc(found, func(at int) bool { return !always(possible, at, true) }) {
		return false
	}
	if !strings.Contains(text, "room for") {
		return left == 0
	}
	room := slices.DeleteFunc(oracle.Choices(cells)[1:], func(at int) bool {
		return slices.Contains(places, at) || always(possible, at, false)
	})
	return len(room) == left && strings.Contains(text, "room for "+strconv.Itoa(left)+" more")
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
		{coach.Sight{Cells: oracle.Untouched(16), Mines: 4, SafeStart: true}, 1, 11, "never a mine, and from there best play averages 7.4."},
		{coach.Sight{Cells: oracle.Untouched(100_000), Mines: 300}, 1, -1, "(an estimate). Its risk is <1%. Best play averages about "},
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
	for places := 2; places < 200; places++ {
		for mines := 1; mines < places; mines++ {
			risk := float64(mines) / float64(places)
			mine, safe := coach.Percent(risk), coach.Percent(1-risk)
			if numbers(mine)[0]+numbers(safe)[0] != 100 {
				t.Fatalf("%d in %d is %s, and its opposite %s", mines, places, mine, safe)
			}
		}
	}
}

// The sums are read back out of the sentence, as a player would check them.
func TestTheSumsOfAGuessAreTrueAndLeadToTheBestChoice(t *testing.T) {
	sums := regexp.MustCompile(`a mine \d+ times? in .* and lose .*?\)`)
	random := rand.New(rand.NewPCG(7, 8))
	for checked := 0; checked < 200; {
		mines, cells := oracle.RandomLine(random, 6+random.IntN(6))
		hint, err := coach.Sight{Cells: cells, Mines: mines}.Hint(t.Context(), 1)
		said := numbers(sums.FindString(hint.Text))
		if err != nil || (said != nil) != (hint.Topic == coach.Banking) {
			t.Fatalf("%d %s: %+v, %v", mines, cells, hint, err)
		}
		if said == nil {
			continue
		}
		checked++
		possible := oracle.Layouts(mines, cells)
		fewestFatal := len(possible)
		for _, position := range oracle.Choices(cells)[1:] {
			fatal := slices.DeleteFunc(slices.Clone(possible), func(l oracle.Layout) bool { return !l.MineAt(position - 1) })
			fewestFatal = min(fewestFatal, len(fatal))
		}
		bad, tries := said[0], said[1]
		stake := oracle.Score(cells)
		prize := min(tries/bad, len(cells)-mines-stake)
		wins, losses := (tries-bad)*prize, bad*stake
		if bad*len(possible) != fewestFatal*tries || !slices.Equal(said[2:], []int{prize, tries, wins, tries - bad, prize, losses, bad, stake}) {
			t.Fatalf("%d %s: the numbers are wrong in: %s", mines, cells, hint.Text)
		}
		if goOn := (oracle.Solver{}).Best(cells, possible) > float64(stake)+1e-9; goOn != (wins > losses) {
			t.Fatalf("%d %s: the sums mislead in: %s", mines, cells, hint.Text)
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
