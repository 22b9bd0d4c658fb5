package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
)

func TestEveryQuestionAgreesWithTheExactScore(t *testing.T) {
	lines := midGames(25)
	exact, _ := runBatch(t, lines, 1, question{})
	weak, _ := runBatch(t, lines, 3, question{weak: true})
	all, _ := runBatch(t, lines, 2, question{allColumns: true, best: true, timeout: time.Hour})
	for i, want := range exact {
		score, _ := strconv.Atoi(string(want.Score))
		if got := weak[i]; got.Index != i+1 || string(got.Score) != strconv.Itoa(cmp.Compare(score, 0)) {
			t.Errorf("%v: the weak result is %v", want, got)
		}
		got := all[i]
		if best, _ := strconv.Atoi(string(got.Best)); got.Score != want.Score || got.Columns[best-1] != want.Score {
			t.Errorf("%v: with all columns and the best it is %v", want, got)
		}
		start, _ := board.Parse(board.Standard(), want.Moves)
		end, err := board.Parse(board.Standard(), want.Moves+got.Line)
		if err != nil || !end.Over() || len(got.Line) != solver.Plies(start, score) {
			t.Errorf("%v: best play is %q, %v", want, got.Line, err)
		}
	}
}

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

func runBatch(tb testing.TB, lines string, threads int, asked question) (results []solveResult, took time.Duration) {
	tb.Helper()
	started := time.Now()
	inputs := batch.Stream(strings.NewReader(lines), notation.Options{})
	err := asked.answers(solver.Options{Threads: threads}, nil).run(tb.Context(), inputs, batch.Job[task, task]{Emit: func(done task) error {
		result, _ := done.json.(solveResult)
		results = append(results, result)
		return done.Err
	}})
	if err != nil {
		tb.Fatal(err)
	}
	return results, time.Since(started)
}

// BenchmarkBatch times 10,000 mid-game positions against exact scores on one thread.
func BenchmarkBatch(b *testing.B) {
	lines := midGames(10_000)
	var one, two, weak time.Duration
	add := func(total *time.Duration, threads int, asked question) {
		_, took := runBatch(b, lines, threads, asked)
		*total += took
	}
	for b.Loop() {
		add(&one, 1, question{})
		add(&two, 2, question{})
		add(&weak, 1, question{weak: true})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(one.Seconds()/float64(b.N), "s-on-one")
	b.ReportMetric(float64(two)/float64(one), "x-on-two")
	b.ReportMetric(float64(weak)/float64(one), "x-weak")
}

func TestALateZeroInAFileStopsItsFirstAnswer(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.txt")
	if err := os.WriteFile(path, []byte(strings.Repeat("3342\n", 5000)+"30\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	inputs := slices.Collect(readFile(t.Context(), path, notation.Options{}))
	if len(inputs) != 1 || !strings.Contains(fmt.Sprint(inputs[0].Err), "no column 0") {
		t.Errorf("it gives %d inputs, of which the first has the error %v", len(inputs), inputs[0].Err)
	}
}
