package odds_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/linesweeper/internal/oracle"
	"dropline/linesweeper/odds"
)

func TestParseSaysWhatIsWrong(t *testing.T) {
	const allowed = ", but may have only . for a hidden position and 0, 1 or 2 for a revealed one"
	const noLayout = "no layout satisfies these clues: "
	for _, c := range []struct {
		mines      int
		text, want string
	}{
		{1, "..3.", `LINE has "3" at position 3` + allowed},
		{1, ".é*", `LINE has "é" at position 2` + allowed},
		{1, "\xff", `LINE has "\xff" at position 1` + allowed},
		{1, ".\x1b", `LINE has "\x1b" at position 2` + allowed},
		{0, "", "LINE has 0 positions, but must have 1 to 100,000"},
		{0, oracle.Untouched(100_001), "LINE has 100001 positions, but must have 1 to 100,000"},
		{-1, "...", "MINES is -1, but must be 0 to 3, the length of the line"},
		{4, "...", "MINES is 4, but must be 0 to 3, the length of the line"},
		{2, "2..", noLayout + "position 1 shows 2, but too few of its neighbours can be mines"},
		{1, "0.1", noLayout + "position 3 shows 1, but too few of its neighbours can be mines"},
		{1, "1.0", noLayout + "position 3 shows 0, but other clues put more mines beside it"},
		{1, ".2..", noLayout + "MINES is 1, but they need at least 2"},
		{3, ".1..", noLayout + "MINES is 3, but they leave room for at most 2"},
	} {
		if _, err := odds.Parse(c.mines, c.text); err == nil || err.Error() != c.want {
			t.Errorf("Parse(%d, %.20q): %v, want %s", c.mines, c.text, err, c.want)
		}
	}
}

// checkOdds holds Parse and MineProbabilities against the list of all layouts.
func checkOdds(t *testing.T, mines int, text string) {
	t.Helper()
	possible := oracle.Layouts(mines, text)
	line, err := odds.Parse(mines, text)
	if (err == nil) != (len(possible) > 0) {
		t.Fatalf("%d %s has %d layouts, but the error is %v", mines, text, len(possible), err)
	}
	if err != nil {
		return
	}
	want := make([]float64, len(text))
	for i := range want {
		for _, l := range possible {
			if l.MineAt(i) {
				want[i]++
			}
		}
		want[i] /= float64(len(possible))
	}
	// Both sides are one correctly rounded division, so they are equal to the bit.
	if got := line.MineProbabilities(); !slices.Equal(got, want) {
		t.Fatalf("%d %s: got %v, want %v", mines, text, got, want)
	}
}

func TestOddsOfEveryShortText(t *testing.T) {
	texts := []string{""}
	for length := 1; length <= 7; length++ {
		var longer []string
		for _, text := range texts {
			longer = append(longer, text+".", text+"0", text+"1", text+"2")
		}
		texts = longer
		for _, text := range texts {
			for mines := range length + 1 {
				checkOdds(t, mines, text)
			}
		}
	}
}

func TestOddsEqualEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range trials(1000) {
		mines, text := oracle.RandomLine(random, 8+random.IntN(9))
		checkOdds(t, mines, text)
		checkOdds(t, random.IntN(len(text)+1), text)
	}
}

func TestOddsOfTheLongestLineSumToItsMines(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, mines := range []int{0, 1, 1000, 50_000, 99_999, 100_000} {
		sum := 0.0
		for _, chance := range parse(t, mines, longLine(random, 100_000, mines, 0.3)).MineProbabilities() {
			sum += chance
		}
		if !(math.Abs(sum-float64(mines)) < 1e-6) {
			t.Errorf("%d mines: the chances sum to %v", mines, sum)
		}
	}
}

func TestSafeStartClearsTheOddsOnlyBeforeTheFirstReveal(t *testing.T) {
	for _, c := range []struct {
		mines int
		text  string
		want  []float64
	}{
		{2, "...", []float64{0, 0, 0}},
		{3, "...", []float64{1, 1, 1}},
		{1, ".1.", []float64{0.5, 0, 0.5}},
	} {
		if got := parse(t, c.mines, c.text).WithSafeStart().MineProbabilities(); !slices.Equal(got, c.want) {
			t.Errorf("%d %s: got %v, want %v", c.mines, c.text, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(4, "..101..1....")
	f.Add(3, ".1.1.1..2.")
	f.Add(2, "..1...1..")
	f.Add(1, "0.1")
	f.Add(0, "")
	f.Add(-1, ".é\xff3")
	f.Add(9, strings.Repeat(".1..", 6))
	f.Fuzz(func(t *testing.T, mines int, text string) {
		line, err := odds.Parse(mines, text)
		switch {
		case text == "" || strings.Trim(text, ".012") != "" || mines < 0 || mines > len(text):
			if err == nil {
				t.Fatalf("Parse(%d, %q) gave no error", mines, text)
			}
		case len(text) <= 10:
			checkOdds(t, mines, text)
			if err == nil {
				checkAdvice(t, mines, text)
			}
		case err == nil:
			checkSound(t, text, line, line.AdviseWithin(t.Context(), 5000))
		}
	})
}
