package odds_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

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
		{0, untouched(100_001), "LINE has 100001 positions, but must have 1 to 100,000"},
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
	possible := layouts(mines, text)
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
	for range cases(1000) {
		mines, text := randomLine(random, 8+random.IntN(9))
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

func TestKnownPars(t *testing.T) {
	for _, c := range []struct {
		length, mines int
		par           float64
	}{
		{5, 1, 16.0 / 5}, {8, 2, 55.0 / 14}, {10, 3, 397.0 / 120}, {12, 3, 1079.0 / 220}, {14, 4, 591.0 / 143},
	} {
		if got := advise(t, parse(t, c.mines, untouched(c.length))); !got.Exact || !near(got.Expected, c.par) {
			t.Errorf("%d positions, %d mines: %+v, want exactly %v", c.length, c.mines, got, c.par)
		}
	}
}

func TestAdviceLooksBeyondOneStep(t *testing.T) {
	want := odds.Advice{Position: 12, Expected: 5.75, Exact: true, Low: 5.75, High: 5.75, Risk: 0.25}
	if got := advise(t, parse(t, 4, "..101..1....")); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEqualGuessesGoToTheRight(t *testing.T) {
	for length := 6; length <= 16; length++ {
		if got := advise(t, parse(t, 2, untouched(length))); 2*got.Position <= length {
			t.Errorf("%d positions: the advice is %d, and not its mirror image", length, got.Position)
		}
	}
}

// checkSound checks what holds of any advice, exact or not.
func checkSound(t *testing.T, text string, line odds.Line, a odds.Advice) {
	t.Helper()
	risk := 0.0
	if a.Position != odds.Bank {
		risk = line.MineProbabilities()[a.Position-1]
	}
	switch {
	case !(float64(scoreOf(text)) <= a.Low && a.Low <= a.Expected && a.Expected <= a.High):
		t.Fatalf("%.60s: %+v is out of order", text, a)
	case a.Exact && a.Low != a.High:
		t.Fatalf("%.60s: %+v is exact, but its bounds differ", text, a)
	case a.Position != odds.Bank && text[a.Position-1] != '.':
		t.Fatalf("%.60s: %+v is already revealed", text, a)
	case a.Risk != risk || risk == 1:
		t.Fatalf("%.60s: %+v has risk %v", text, a, risk)
	}
}

// checkAdvice holds the advice against the oracle.
func checkAdvice(t *testing.T, mines int, text string) {
	t.Helper()
	solver := oracle{}
	possible := layouts(mines, text)
	line := parse(t, mines, text)
	got, want := advise(t, line), solver.Best(text, possible)
	checkSound(t, text, line, got)
	if !got.Exact || !near(got.Expected, want) {
		t.Fatalf("%d %s: %+v, want exactly %v", mines, text, got, want)
	}
	if worth := solver.Worth(text, possible, got.Position); !near(worth, want) {
		t.Fatalf("%d %s: choice %d is worth %v, but the best %v", mines, text, got.Position, worth, want)
	}
	if near(want, float64(scoreOf(text))) && got.Position != odds.Bank {
		t.Fatalf("%d %s: %+v gambles for nothing", mines, text, got)
	}
	for i, risk := range line.MineProbabilities() {
		if risk == 0 && text[i] == '.' && got.Risk > 0 {
			t.Fatalf("%d %s: %+v gambles while position %d is safe", mines, text, got, i+1)
		}
	}
}

func TestAdviceEqualsEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range cases(600) {
		mines, text := randomLine(random, 1+random.IntN(11))
		checkAdvice(t, mines, text)
	}
	for range cases(200) {
		length, mines := 13+random.IntN(4), 3+random.IntN(4)
		checkAdvice(t, mines, guessingLine(t, random, length, mines, length-11))
	}
}

func TestSafeStartEqualsEnumeration(t *testing.T) {
	for length := 1; length <= 9; length++ {
		for mines := range length {
			text := untouched(length)
			solver := oracle{}
			line := parse(t, mines, text).WithSafeStart()
			par := advise(t, line)
			best := 0.0
			for position := 1; position <= length; position++ {
				possible := slices.DeleteFunc(layouts(mines, text), func(l layout) bool { return l.MineAt(position - 1) })
				worth := solver.Worth(text, possible, position)
				best = max(best, worth)
				if j := judge(t, line, position); !j.Exact || j.Risk != 0 || !near(j.Cost, par.Expected-worth) {
					t.Errorf("%d %s: position %d is worth %v, but judged %+v", mines, text, position, worth, j)
				}
			}
			if !par.Exact || par.Risk != 0 || !near(par.Expected, best) {
				t.Errorf("%d %s: %+v, want exactly %v without risk", mines, text, par, best)
			}
		}
	}
}

func TestLinesOf20AreExactAndMirrorImagesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	check := func(mines int, text string) {
		mirror := []byte(text)
		slices.Reverse(mirror)
		a, b := advise(t, parse(t, mines, text)), advise(t, parse(t, mines, string(mirror)))
		if !a.Exact || !b.Exact || !near(a.Expected, b.Expected) {
			t.Errorf("%d %s: %+v, but mirrored %+v", mines, text, a, b)
		}
	}
	for mines := range 21 {
		check(mines, untouched(20))
	}
	for range cases(200) {
		check(randomLine(random, 20))
	}
}

func TestSomeLongLinesAreExact(t *testing.T) {
	const n = 100_000
	for _, c := range []struct {
		name     string
		mines    int
		text     string
		position int
		expected float64
	}{
		{"no mine", 0, untouched(n), 1, n},
		{"one mine", 1, untouched(n), n, (n - 1.0) * (n - 1.0) / n},
		{"only mines", n, untouched(n), odds.Bank, 0},
		{"nearly all revealed", 1, strings.Repeat("0", n-5) + ".....", n - 4, n - 1},
		{"too much to lose", 200, strings.Repeat("0", n-1001) + "1" + untouched(1000), odds.Bank, n - 1000},
	} {
		got := advise(t, parse(t, c.mines, c.text))
		if !got.Exact || got.Position != c.position || !near(got.Expected, c.expected) {
			t.Errorf("%s: %+v, want position %d and exactly %v", c.name, got, c.position, c.expected)
		}
	}
}

// simulate plays rounds by the advice, and returns their mean score and its
// standard error.
func simulate(rounds, length, mines int, choose func(text string) int) (mean, stdErr float64) {
	random := rand.New(rand.NewPCG(9, 10))
	chosen := map[string]int{}
	var sum, squares float64
	for range rounds {
		f := randomField(random, length, mines)
		text := untouched(length)
		for {
			position, ok := chosen[text]
			if !ok {
				position = choose(text)
				chosen[text] = position
			}
			if position == odds.Bank {
				sum += float64(scoreOf(text))
				squares += float64(scoreOf(text) * scoreOf(text))
			}
			if position == odds.Bank || f.MineAt(position) {
				break
			}
			text = text[:position-1] + string(f.Clue(position)) + text[position:]
		}
	}
	n := float64(rounds)
	return sum / n, math.Sqrt((squares/n - sum*sum/n/n) / n)
}

func TestFollowingTheAdviceAveragesPar(t *testing.T) {
	for _, c := range []struct{ length, mines int }{{12, 3}, {16, 4}, {18, 7}} {
		par := advise(t, parse(t, c.mines, untouched(c.length))).Expected
		mean, stdErr := simulate(cases(100_000), c.length, c.mines, func(text string) int {
			return advise(t, parse(t, c.mines, text)).Position
		})
		t.Logf("%+v: %.4f ± %.4f, par %.4f", c, mean, stdErr, par)
		if math.Abs(mean-par) > 3*stdErr {
			t.Errorf("%+v: the mean is %v ± %v, but par is %v", c, mean, stdErr, par)
		}
	}
}

// cancelledAfter is a context that is done after being asked a number of times.
type cancelledAfter struct {
	context.Context
	polls int
}

func (c *cancelledAfter) Err() error {
	c.polls--
	if c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsTheWork(t *testing.T) {
	for _, length := range []int{30, 60, 100_000} {
		line := parse(t, length/4, untouched(length))
		ctx := &cancelledAfter{t.Context(), 5}
		if _, err := line.Advise(ctx); !errors.Is(err, context.Canceled) || ctx.polls < -20 {
			t.Errorf("Advise on %d positions: %v after %d more polls", length, err, -ctx.polls)
		}
		ctx = &cancelledAfter{t.Context(), 5}
		if _, err := line.Judge(ctx, 2); !errors.Is(err, context.Canceled) || ctx.polls < -20 {
			t.Errorf("Judge on %d positions: %v after %d more polls", length, err, -ctx.polls)
		}
	}
}

func TestJudgementsEqualEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range cases(600) {
		mines, text := randomLine(random, 1+random.IntN(11))
		solver := oracle{}
		possible := layouts(mines, text)
		line := parse(t, mines, text)
		best := solver.Best(text, possible)
		risks := append([]float64{odds.Bank: 0}, line.MineProbabilities()...)
		for _, choice := range choicesOn(text) {
			got, want := judge(t, line, choice), best-solver.Worth(text, possible, choice)
			if !got.Exact || !near(got.Cost, want) || near(want, 0) && got.Cost != 0 ||
				got.Risk != risks[choice] || !near(got.Best.Expected, best) {
				t.Fatalf("%d %s, choice %d: %+v, want cost %v of %v", mines, text, choice, got, want, best)
			}
		}
	}
}

func TestJudgeRefusesAnImpossibleChoice(t *testing.T) {
	for _, choice := range []int{-1, 2, 4} {
		if _, err := parse(t, 1, ".1.").Judge(t.Context(), choice); err == nil {
			t.Errorf("choice %d gave no error", choice)
		}
	}
}

func TestJudgingALongLine(t *testing.T) {
	// 1 and 3 form a chain, 500 and 502 are safe, and 700 and 702 are mines.
	text := ".1" + untouched(498) + "0" + untouched(199) + "2" + untouched(299)
	line := parse(t, 30, text)
	for _, c := range []struct {
		name          string
		choice        int
		blamed, exact bool
	}{
		{"a safe position", 502, false, true},
		{"a sound guess before a safe position", 250, false, false},
		{"a coin toss", 1, true, false},
		{"a certain mine", 700, true, false},
		{"banking", odds.Bank, true, false},
	} {
		if got := judge(t, line, c.choice); (got.Cost > 0) != c.blamed || got.Exact != c.exact {
			t.Errorf("%s: %+v, want blamed %t and exact %t", c.name, got, c.blamed, c.exact)
		}
	}
}

func TestEstimatesBlameBlundersButNoBestChoice(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	for range cases(12) {
		mines := 3 + random.IntN(5)
		text := guessingLine(t, random, 20, mines, random.IntN(3))
		line := parse(t, mines, text)
		all := choicesOn(text)
		for _, choice := range []int{odds.Bank, advise(t, line).Position, all[random.IntN(len(all))]} {
			got, want := line.JudgeWithoutSearch(t.Context(), choice), judge(t, line, choice)
			if want.Cost == 0 && got.Cost > 0 || want.Cost > want.Best.Expected/10 && got.Cost == 0 {
				t.Errorf("%d %s, choice %d: the cost is %v, but estimated as %v", mines, text, choice, want.Cost, got.Cost)
			}
		}
	}
}
