package odds_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/linesweeper/internal/oracle"
	"dropline/linesweeper/odds"
)

func TestKnownPars(t *testing.T) {
	for _, c := range []struct {
		length, mines int
		par           float64
	}{
		{5, 1, 16.0 / 5}, {8, 2, 55.0 / 14}, {10, 3, 397.0 / 120}, {12, 3, 1079.0 / 220}, {14, 4, 591.0 / 143},
	} {
		if got := advise(t, parse(t, c.mines, oracle.Untouched(c.length))); !got.Exact || !near(got.Expected, c.par) {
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

// checkSound checks what holds of any advice, exact or not.
func checkSound(t *testing.T, text string, line odds.Line, a odds.Advice) {
	t.Helper()
	risk := 0.0
	if a.Position != odds.Bank {
		risk = line.MineProbabilities()[a.Position-1]
	}
	switch {
	case !(float64(oracle.Score(text)) <= a.Low && a.Low <= a.Expected && a.Expected <= a.High):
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
	o, possible, line := oracle.Table{}, oracle.Layouts(mines, text), parse(t, mines, text)
	got, want := advise(t, line), o.Best(text, possible)
	checkSound(t, text, line, got)
	if !got.Exact || !near(got.Expected, want) {
		t.Fatalf("%d %s: %+v, want exactly %v", mines, text, got, want)
	}
	if worth := o.Worth(text, possible, got.Position); !near(worth, want) {
		t.Fatalf("%d %s: choice %d is worth %v, but the best %v", mines, text, got.Position, worth, want)
	}
	if near(want, float64(oracle.Score(text))) && got.Position != odds.Bank {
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
	for range trials(600) {
		mines, text := oracle.RandomLine(random, 1+random.IntN(11))
		checkAdvice(t, mines, text)
	}
	for range trials(200) {
		length, mines := 13+random.IntN(4), 3+random.IntN(4)
		checkAdvice(t, mines, guessingLine(t, random, length, mines, length-11))
	}
}

func TestSafeStartEqualsEnumeration(t *testing.T) {
	for length := 1; length <= 9; length++ {
		for mines := range length {
			text, o := oracle.Untouched(length), oracle.Table{}
			line := parse(t, mines, text).WithSafeStart()
			par, best := advise(t, line), 0.0
			for position := 1; position <= length; position++ {
				possible := slices.DeleteFunc(oracle.Layouts(mines, text), func(l oracle.Layout) bool { return l.MineAt(position - 1) })
				worth := o.Worth(text, possible, position)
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
		check(mines, oracle.Untouched(20))
	}
	for range trials(200) {
		check(oracle.RandomLine(random, 20))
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
		{"no mine", 0, oracle.Untouched(n), 1, n},
		{"one mine", 1, oracle.Untouched(n), n, (n - 1.0) * (n - 1.0) / n},
		{"only mines", n, oracle.Untouched(n), odds.Bank, 0},
		{"nearly all revealed", 1, strings.Repeat("0", n-5) + ".....", n - 4, n - 1},
		{"too much to lose", 200, strings.Repeat("0", n-1001) + "1" + oracle.Untouched(1000), odds.Bank, n - 1000},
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
		f, text := randomField(random, length, mines), oracle.Untouched(length)
		for {
			position, ok := chosen[text]
			if !ok {
				position = choose(text)
				chosen[text] = position
			}
			if position == odds.Bank {
				sum += float64(oracle.Score(text))
				squares += float64(oracle.Score(text) * oracle.Score(text))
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
		par := advise(t, parse(t, c.mines, oracle.Untouched(c.length))).Expected
		mean, stdErr := simulate(trials(100_000), c.length, c.mines, func(text string) int {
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
		line := parse(t, length/4, oracle.Untouched(length))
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
