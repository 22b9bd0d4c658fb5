package solve_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/solve"
)

// midGames returns lines of 16 to 24 random moves, none of which wins or lets the
// opponent win at once.
func midGames(count int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var lines strings.Builder
	for count > 0 {
		b, _ := board.New(board.Standard())
		length := 16 + random.IntN(9)
		for tries := 0; b.Played() < length && tries < 200; tries++ {
			wins := func(col int) bool { return b.WouldWin(col, b.Turn()) }
			if b.Drop(random.IntN(7)) == nil && slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5, 6}, wins) {
				b.Undo()
			}
		}
		if b.Played() == length {
			lines.WriteString(b.Notation() + "\n")
			count--
		}
	}
	return lines.String()
}

func run(tb testing.TB, lines string, threads int, question solve.Question) (results []solve.Result, took time.Duration) {
	tb.Helper()
	started := time.Now()
	_, err := solve.Batch{
		Question: question,
		Solver:   solver.Options{Threads: threads},
		Print:    func(result solve.Result) error { results = append(results, result); return nil },
		Flush:    func() error { return nil },
		Complain: func(message string) { tb.Error(message) },
	}.Run(tb.Context(), batch.Stream(strings.NewReader(lines), notation.Options{}))
	if err != nil {
		tb.Fatal(err)
	}
	return results, time.Since(started)
}

// BenchmarkBatch times 10,000 mid-game positions against exact scores on one thread.
func BenchmarkBatch(b *testing.B) {
	lines := midGames(10_000)
	var one, two, weak time.Duration
	add := func(total *time.Duration, threads int, question solve.Question) {
		_, took := run(b, lines, threads, question)
		*total += took
	}
	for b.Loop() {
		add(&one, 1, solve.Question{})
		add(&two, 2, solve.Question{})
		add(&weak, 1, solve.Question{Weak: true})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(one.Seconds()/float64(b.N), "s-on-one")
	b.ReportMetric(float64(two)/float64(one), "x-on-two")
	b.ReportMetric(float64(weak)/float64(one), "x-weak")
}
