package solver_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/notation"
	"dropline/connectn/solver"
)

// plausibleGame returns a game of the hard level against itself, with one move in
// five at random, where nobody has had a win in one.
func plausibleGame(b *testing.B, rng *rand.Rand, shape board.Shape, moves int) *board.Board {
	b.Helper()
	game, player, seed := parse(b, shape, ""), engine.New(), rng.Uint64()
	for game.Played() < moves {
		col, err := player.Move(b.Context(), game, engine.Hard, seed)
		if err != nil {
			b.Fatal(err)
		}
		slipped := rng.IntN(5) == 0 && quietGame(rng, game, shape.Cells()-game.Played()-1)
		if !slipped && (game.Drop(col) != nil || canWin(game)) {
			game, seed = parse(b, shape, ""), rng.Uint64()
		}
	}
	return game
}

// BenchmarkMidGames solves 60 positions after 26 to 34 moves, on boards of 72 bits.
func BenchmarkMidGames(b *testing.B) {
	for _, shape := range []board.Shape{{Rows: 7, Cols: 9, N: 4}, {Rows: 8, Cols: 8, N: 4}} {
		rng, reference := rand.New(rand.NewPCG(9, 9)), solver.New(solver.Options{})
		set := make([]scored, 60)
		for i := range set {
			game := plausibleGame(b, rng, shape, 26+i%9)
			set[i] = scored{game, solve(b, reference, game)}
		}
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("%v/threads=%d", shape, threads), func(b *testing.B) {
				solveFromCold(b, set, solver.New(solver.Options{Threads: threads}))
			})
		}
	}
}

var gamesFile = flag.String("games", "", "`file` of games for BenchmarkAllColumns, in any form that dropline reads")

// gamesToScore returns the games of the flag's file, or else 50 plausible openings.
func gamesToScore(b *testing.B) (games []*board.Board) {
	b.Helper()
	if *gamesFile == "" {
		rng := rand.New(rand.NewPCG(10, 10))
		for range 50 {
			games = append(games, plausibleGame(b, rng, board.Standard(), 20))
		}
		return games
	}
	text, err := os.ReadFile(*gamesFile)
	if err != nil {
		b.Fatal(err)
	}
	for game, err := range notation.Read(bytes.NewReader(text), notation.Options{}) {
		if err != nil {
			b.Fatal(err)
		}
		games = append(games, game.Board)
	}
	return games
}

// BenchmarkAllColumns scores every column of every position of some games, on one thread.
func BenchmarkAllColumns(b *testing.B) {
	games := gamesToScore(b)
	var positions, nodes float64
	for b.Loop() {
		s := solver.New(solver.Options{Threads: 1})
		for _, game := range games {
			for moves := 1; moves < game.Played(); moves++ {
				scoreColumns(b, s, game.UpTo(moves))
				positions++
			}
		}
		nodes += float64(s.Nodes())
	}
	b.ReportMetric(1000*b.Elapsed().Seconds()/positions, "ms/position")
	b.ReportMetric(nodes/positions, "nodes/position")
}

func scoreColumns(b *testing.B, s *solver.Solver, position *board.Board) {
	b.Helper()
	for col := range position.Shape().Cols {
		if _, err := s.SolveMove(b.Context(), position, col); err != nil && position.CanDrop(col) {
			b.Fatal(err)
		}
	}
}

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
