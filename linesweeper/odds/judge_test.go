package odds_test

import (
	"math/rand/v2"
	"testing"

	"dropline/linesweeper/internal/oracle"
	"dropline/linesweeper/odds"
)

func TestJudgementsEqualEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range trials(600) {
		mines, text := oracle.RandomLine(random, 1+random.IntN(11))
		o, possible, line := oracle.Table{}, oracle.Layouts(mines, text), parse(t, mines, text)
		best, risks := o.Best(text, possible), append([]float64{odds.Bank: 0}, line.MineProbabilities()...)
		for _, choice := range oracle.Choices(text) {
			got, want := judge(t, line, choice), best-o.Worth(text, possible, choice)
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
	text := ".1" + oracle.Untouched(498) + "0" + oracle.Untouched(199) + "2" + oracle.Untouched(299)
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
	for range trials(12) {
		mines := 3 + random.IntN(5)
		text := guessingLine(t, random, 20, mines, random.IntN(3))
		line, all := parse(t, mines, text), oracle.Choices(text)
		for _, choice := range []int{odds.Bank, advise(t, line).Position, all[random.IntN(len(all))]} {
			got, want := line.JudgeWithoutSearch(t.Context(), choice), judge(t, line, choice)
			if want.Cost == 0 && got.Cost > 0 || want.Cost > want.Best.Expected/10 && got.Cost == 0 {
				t.Errorf("%d %s, choice %d: the cost is %v, but estimated as %v", mines, text, choice, want.Cost, got.Cost)
			}
		}
	}
}
