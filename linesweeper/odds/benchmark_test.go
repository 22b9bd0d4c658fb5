package odds_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"dropline/linesweeper/odds"
)

// BenchmarkOdds goes from text to probabilities, with a fifth of the line
// mined and half of the rest revealed.
func BenchmarkOdds(b *testing.B) {
	for _, length := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			text := longLine(rand.New(rand.NewPCG(1, 1)), length, length/5, 0.5)
			for b.Loop() {
				parse(b, length/5, text).MineProbabilities()
			}
		})
	}
}

func benchmarkAdvice(b *testing.B, mines int, text string) {
	b.Helper()
	b.ReportAllocs()
	line := parse(b, mines, text)
	var advice odds.Advice
	for b.Loop() {
		advice = advise(b, line)
	}
	b.ReportMetric(advice.Expected, "expected")
	b.ReportMetric(advice.Low, "low")
	b.ReportMetric(advice.High, "high")
}

// BenchmarkPar takes each length with the number of mines that is hardest.
// Par is exact where low equals high.
func BenchmarkPar(b *testing.B) {
	for _, c := range []struct{ length, mines int }{
		{16, 4}, {20, 5}, {24, 7}, {27, 8}, {30, 9}, {60, 10}, {1000, 30}, {100_000, 300}, {100_000, 20_000},
	} {
		b.Run(fmt.Sprintf("%d/%d", c.length, c.mines), func(b *testing.B) {
			benchmarkAdvice(b, c.mines, untouched(c.length))
		})
	}
}

// BenchmarkFragmented is the worst case for playouts: very many short runs,
// and so few mines among them that play goes on and on.
func BenchmarkFragmented(b *testing.B) {
	benchmarkAdvice(b, 12_500+3, strings.Repeat("..1.....", 12_500))
}

// BenchmarkExactRange reports for how many numbers of mines par is not exact.
func BenchmarkExactRange(b *testing.B) {
	for _, length := range []int{27, 30} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			var inexact []int
			for b.Loop() {
				inexact = inexact[:0]
				for mines := range length + 1 {
					if !advise(b, parse(b, mines, untouched(length))).Exact {
						inexact = append(inexact, mines)
					}
				}
			}
			b.Log("inexact for these numbers of mines:", inexact)
			b.ReportMetric(float64(len(inexact)), "inexact")
		})
	}
}

// BenchmarkEstimateError holds estimates against exact values on 200 lines of
// 24 positions, in per cent of the exact value: the error of Expected, and the
// regret of following the estimated advice for one move.
func BenchmarkEstimateError(b *testing.B) {
	const lines = 200
	for b.Loop() {
		random := rand.New(rand.NewPCG(2, 2))
		var errSum, errMax, regretSum, regretMax, misjudged float64
		for range lines {
			mines := 2 + random.IntN(11)
			line := parse(b, mines, guessingLine(b, random, 24, mines, random.IntN(3)))
			estimate := line.AdviseWithoutSearch(b.Context())
			truth := judge(b, line, estimate.Position)
			err := 100 * math.Abs(estimate.Expected/truth.Best.Expected-1)
			regret := 100 * truth.Cost / truth.Best.Expected
			errSum += err
			errMax = max(errMax, err)
			regretSum += regret
			regretMax = max(regretMax, regret)
			if line.JudgeWithoutSearch(b.Context(), truth.Best.Position).Cost > 0 {
				misjudged++
			}
		}
		b.ReportMetric(errSum/lines, "mean-error-%")
		b.ReportMetric(errMax, "max-error-%")
		b.ReportMetric(regretSum/lines, "mean-regret-%")
		b.ReportMetric(regretMax, "max-regret-%")
		b.ReportMetric(misjudged, "best-choices-blamed")
	}
}

// BenchmarkJudge times one decision of a review on the longest line.
func BenchmarkJudge(b *testing.B) {
	line := parse(b, 1000, "0"+untouched(99_999))
	for name, choice := range map[string]int{"safe": 2, "guess": 50_000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				judge(b, line, choice)
			}
		})
	}
}
