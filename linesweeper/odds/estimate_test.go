package odds_test

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBoundsHoldWhereverTheSearchStops(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 16))
	for range cases(2000) {
		mines, text := randomLine(random, 1+random.IntN(19))
		line := parse(t, mines, text)
		if random.IntN(2) == 0 {
			line = line.WithSafeStart()
		}
		want := advise(t, line).Expected
		for _, work := range []int{0, random.IntN(1000), random.IntN(20_000)} {
			got := line.AdviseWithin(t.Context(), work)
			checkSound(t, text, line, got)
			if got.Low > want+1e-9 || got.High < want-1e-9 {
				t.Fatalf("%d %s within %d: %+v does not hold %v", mines, text, work, got, want)
			}
		}
	}
}

func TestEstimatesAreNearExactValues(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 18))
	for range cases(30) {
		mines := 2 + random.IntN(8)
		text := guessingLine(t, random, 22, mines, random.IntN(3))
		line := parse(t, mines, text)
		got, want := line.AdviseWithoutSearch(t.Context()), advise(t, line).Expected
		if math.Abs(got.Expected-want) > 0.05*want {
			t.Errorf("%d %s: the estimate is %v, but the worth %v", mines, text, got.Expected, want)
		}
		if cost := judge(t, line, got.Position).Cost; cost > 0.03*want {
			t.Errorf("%d %s: choice %d gives up %v of %v", mines, text, got.Position, cost, want)
		}
	}
}

func TestLongLinesGetSoundAdviceThatRepeats(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 20))
	length := cases(100_000)
	for _, mines := range []int{2, 300, length / 5, length * 9 / 10} {
		for _, share := range []float64{0, 0.001, 0.3} {
			text := longLine(random, length, mines, share)
			line := parse(t, mines, text)
			got := advise(t, line)
			checkSound(t, text, line, got)
			if again := advise(t, line); again != got {
				t.Errorf("%d mines, share %v: %+v, but then %+v", mines, share, got, again)
			}
		}
	}
}

func TestFollowingEstimatedAdviceAveragesTheEstimate(t *testing.T) {
	const length, mines = 120, 20
	want := advise(t, parse(t, mines, untouched(length))).Expected
	mean, stdErr := simulate(cases(500), length, mines, func(text string) int {
		return parse(t, mines, text).AdviseWithin(t.Context(), 0).Position
	})
	t.Logf("%.2f ± %.2f, estimated %.2f", mean, stdErr, want)
	if math.Abs(mean-want) > 3*stdErr {
		t.Errorf("the mean is %v ± %v, but the estimate %v", mean, stdErr, want)
	}
}
