package odds_test

import (
	"math/rand/v2"
	"testing"

	"dropline/linesweeper/odds"
)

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

func TestAdviceEqualsEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		mines, text := randomLine(random, 1+random.IntN(12))
		o, possible := oracle{}, layouts(mines, text)
		want := o.best(text, possible)
		got := advise(t, parse(t, mines, text))
		if !got.Exact || !near(got.Expected, want) || got.Low != got.Expected || got.High != got.Expected {
			t.Fatalf("%d %s: %+v, want exactly %v", mines, text, got, want)
		}
		if worth := o.worth(text, possible, got.Position); !near(worth, want) {
			t.Fatalf("%d %s: choice %d is worth %v, but the best %v", mines, text, got.Position, worth, want)
		}
	}
}
