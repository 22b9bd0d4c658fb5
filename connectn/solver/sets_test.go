package solver_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
		if set = append(set, scored{parse(tb, board.Standard(), moves), score}); len(set) == *setsFirst {
			break
		}
	}
	return set
}

func (p scored) check(tb testing.TB, s *solver.Solver) {
	tb.Helper()
	if got := solve(tb, s, p.board); got != p.score {
		tb.Errorf("%s scores %d, want %d", p.board.Notation(), got, p.score)
	}
}

func TestSets(t *testing.T) {
	s := solver.New(solver.Options{})
	for _, file := range setFiles(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			for _, p := range readSet(t, file) {
				p.check(t, s)
			}
		})
	}
}

// BenchmarkSets solves each set without the book, and each position with an
// empty table. The -cpu flag sets the threads.
func BenchmarkSets(b *testing.B) {
	for _, file := range setFiles(b) {
		b.Run(filepath.Base(file), func(b *testing.B) {
			set, s := readSet(b, file), solver.New(solver.Options{NoBook: true})
			for range b.N {
				for _, p := range set {
					b.StopTimer()
					s.Reset()
					b.StartTimer()
					p.check(b, s)
				}
			}
			b.ReportMetric(float64(s.Nodes())/float64(b.N), "nodes/op")
		})
	}
}
