package main

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
)

// opening has seven moves, and so seven positions to solve.
const opening = "4444335"

func testSettings(t *testing.T, name, root string) settings {
	t.Helper()
	return settings{
		book: name, root: parse(t, root), openings: "../../book.bin", output: filepath.Join(t.TempDir(), "book"),
		tableMB: 16, workers: 2, interval: time.Hour,
	}
}

// generate runs the program to its end, and returns the book and the progress that it showed.
func generate(t *testing.T, s settings) (file []byte, progress string) {
	t.Helper()
	var shown strings.Builder
	if err := run(t.Context(), s, &shown); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(s.output)
	if err != nil {
		t.Fatal(err)
	}
	return file, shown.String()
}

func parse(t *testing.T, moves string) *board.Board {
	t.Helper()
	b, err := board.Parse(board.Standard(), moves)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestLeaves(t *testing.T) {
	if got := len(leaves(parse(t, ""))); got != 91_295 {
		t.Errorf("got %d positions to solve, want 91295", got)
	}
}

func TestReproducesTheOpeningBook(t *testing.T) {
	s := testSettings(t, "opening", opening)
	file, progress := generate(t, s)
	for _, b := range append(leaves(s.root), s.root) {
		want, err := solver.New(solver.Options{}).Solve(t.Context(), b)
		if got, ok := book.Book(file).Score(b); err != nil || !ok || got != want {
			t.Errorf("%s: got %d, %v, want %d, %v", b.Notation(), got, ok, want, err)
		}
	}
	if !strings.Contains(progress, "7 of 7 positions") {
		t.Errorf("the progress shown is %q", progress)
	}
}

func TestTheOpeningBookCarriesOn(t *testing.T) {
	s := testSettings(t, "opening", opening)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run(ctx, s, io.Discard); err == nil {
		t.Fatal("an interrupted run succeeded")
	}

	// Scores that no search would find show that the earlier work is trusted.
	const marker = 20
	file, err := os.ReadFile(s.output)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range leaves(s.root) {
		book.Book(file).Set(b, marker)
	}
	if err := save(s.output, file); err != nil {
		t.Fatal(err)
	}
	file, _ = generate(t, s)
	if got, _ := book.Book(file).Score(s.root); got != -marker {
		t.Errorf("the opening scores %d, want %d", got, -marker)
	}
}

func TestTheDeepBookGetsTrueScoresAndCarriesOn(t *testing.T) {
	s := testSettings(t, "deep", "44444435")
	var scores map[int]int8
	for _, s.limit = range []int{2, 8} {
		file, _ := generate(t, s)
		grown, err := book.Deep(file).Unpack()
		if err != nil || len(grown) != s.limit {
			t.Fatalf("the book has %d positions, want %d (%v)", len(grown), s.limit, err)
		}
		for index := range scores {
			if _, kept := grown[index]; !kept {
				t.Errorf("position %d was lost", index)
			}
		}
		scores = grown
	}

	reference := solver.New(solver.Options{NoBook: true, Threads: 1})
	layer := []candidate{{position: positionOf(s.root)}}
	for range 2 {
		layer = advance(layer, 0, func(int) (int, bool) { return 0, false })
		for _, s := range layer {
			if got, ok := scores[s.index]; ok {
				if want, err := reference.Solve(t.Context(), s.board()); err != nil || int(got) != want {
					t.Errorf("%s scores %d, want %d (%v)", s.board().Notation(), got, want, err)
				}
				delete(scores, s.index)
			}
		}
	}
	if len(scores) > 0 {
		t.Errorf("%d positions do not follow from the root", len(scores))
	}
}

func TestAForeignFileIsLeftAlone(t *testing.T) {
	for name, want := range map[string]string{"opening": "not an opening book", "deep": "not a deep book"} {
		s := testSettings(t, name, opening)
		if err := os.WriteFile(s.output, []byte("notes"), 0o600); err != nil {
			t.Fatal(err)
		}
		err := run(t.Context(), s, io.Discard)
		if text, _ := os.ReadFile(s.output); err == nil || !strings.Contains(err.Error(), want) || string(text) != "notes" {
			t.Errorf("%s: got %v, and the file holds %q", name, err, text)
		}
	}
}

func TestPlayerMostlyBlocks(t *testing.T) {
	var options [cols]option
	for col := range options {
		options[col].open = true
	}
	chances, total := positionOf(parse(t, "14141")).chances(&options), 0.0
	for _, chance := range chances {
		total += chance
	}
	if chances[0] < 0.6 || math.Abs(total-1) > 1e-9 {
		t.Errorf("the chances are %.3f", chances)
	}
}
