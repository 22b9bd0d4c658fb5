package solver_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

var (
	setsFolder = flag.String("sets", "", "`folder` of Pascal Pons's test sets, in files named Test_*")
	setsFirst  = flag.Int("sets.first", 0, "use only the first `n` positions of each set")
)

// scored is a line of a test set.
type scored struct {
	board *board.Board
	score int
}

func setFiles(tb testing.TB) []string {
	tb.Helper()
	if *setsFolder == "" {
		tb.Skip("needs -sets")
	}
	files, err := filepath.Glob(filepath.Join(*setsFolder, "Test_*"))
	if err != nil || len(files) == 0 {
		tb.Fatalf("no sets in %s", *setsFolder)
	}
	return files
}

func readSet(tb testing.TB, file string) []scored {
	tb.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		tb.Fatal(err)
	}
	var set []scored
	for line := range strings.Lines(string(text)) {
		var moves string
		var score int
		if _, err := fmt.Sscan(line, &moves, &score); err != nil {
			tb.Fatalf("%s: %q: %v", file, line, err)
		}
		set = append(set, scored{parse(tb, board.Standard(), moves), score})
		if len(set) == *setsFirst {
			break
		}
	}
	return set
}

func TestSets(t *testing.T) {
	s := solver.New(solver.Options{})
	for _, file := range setFiles(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			for _, p := range readSet(t, file) {
				if got := solve(t, s, p.board); got != p.score {
					t.Errorf("%s scores %d, want %d", p.board.Notation(), got, p.score)
				}
			}
		})
	}
}

// BenchmarkSets solves each set without the book, on one thread and on two.
func BenchmarkSets(b *testing.B) {
	for _, file := range setFiles(b) {
		// The -cpu flag would not do: it misses the first run, and with -benchtime 1x there is no other.
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("%s/threads=%d", filepath.Base(file), threads), func(b *testing.B) {
				solveFromCold(b, readSet(b, file), solver.New(solver.Options{NoBook: true, Threads: threads}))
			})
		}
	}
}

// solveFromCold times each position with an empty table. It keeps its own clock,
// as stopping b's costs more than an easy position does.
func solveFromCold(b *testing.B, set []scored, s *solver.Solver) {
	b.Helper()
	var spent time.Duration
	for range b.N {
		for _, p := range set {
			s.Reset()
			start := time.Now()
			score, err := s.Solve(b.Context(), p.board)
			spent += time.Since(start)
			if err != nil || score != p.score {
				b.Fatalf("%s scores %d (%v), want %d", p.board.Notation(), score, err, p.score)
			}
		}
	}
	b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
	b.ReportMetric(float64(s.Nodes())/float64(b.N), "nodes/op")
}
