package main

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
)

const (
	openings = "../../book.bin"

	// opening has seven moves, and so seven positions to solve.
	opening = "4444335"
)

func newGenerator(t *testing.T, root string) *generator {
	t.Helper()
	return &generator{root: parse(t, root), output: filepath.Join(t.TempDir(), "book"), solver: solver.New(solver.Options{NoBook: true})}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(t *testing.T, moves string) *board.Board {
	t.Helper()
	b, err := board.Parse(board.Standard(), moves)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestReproducesTheOpeningBook(t *testing.T) {
	g := newGenerator(t, opening)
	must(0, g.opening(t.Context()))
	want, filled := must(readOpenings(openings)), 0
	for index, got := range must(readOpenings(g.output)) {
		if got == 0 {
			continue
		}
		filled++
		if got != want[index] {
			t.Errorf("byte %d is %d, want %d", index, got, want[index])
		}
	}
	if filled != 15 {
		t.Errorf("it filled %d bytes, want 15: 8 positions, of which one is its own mirror image", filled)
	}
}

func TestTheOpeningBookCarriesOn(t *testing.T) {
	g := newGenerator(t, opening)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := g.opening(ctx); err == nil {
		t.Fatal("an interrupted run succeeded")
	}

	// Scores that no search would find show that the earlier work is trusted.
	const marker = 20
	scores := must(readOpenings(g.output))
	for _, col := range "1234567" {
		scores.Set(parse(t, opening+string(col)), marker)
	}
	must(0, g.save(scores))
	must(0, g.opening(t.Context()))
	if got, _ := must(readOpenings(g.output)).At(book.IndexOf(g.root)); got != -marker {
		t.Errorf("the opening scores %d, want %d", got, -marker)
	}
}

// The likeliest positions after a common opening are all in the real book.
func TestReproducesTheDeepBookAndCarriesOn(t *testing.T) {
	g, want := newGenerator(t, "44444435"), must(readDeep("../../deep.bin"))
	for _, limit := range []int{2, 7} {
		must(0, g.deep(t.Context(), openings, limit))
		got := must(readDeep(g.output))
		if len(got) != limit || g.solved != limit {
			t.Fatalf("the book has %d positions after solving %d, want %d", len(got), g.solved, limit)
		}
		for index, score := range got {
			if wanted, ok := want[index]; !ok || score != wanted {
				t.Errorf("position %d scores %d, want %d, %v", index, score, wanted, ok)
			}
		}
	}
}

func TestAForeignFileIsLeftAlone(t *testing.T) {
	g := newGenerator(t, opening)
	must(0, os.WriteFile(g.output, []byte("notes"), 0o600))
	for want, err := range map[string]error{"not an opening book": g.opening(t.Context()), "not a deep book": g.deep(t.Context(), openings, 1)} {
		if text := must(os.ReadFile(g.output)); err == nil || !strings.Contains(err.Error(), want) || string(text) != "notes" {
			t.Errorf("got %v, want %q, and the file holds %q", err, want, text)
		}
	}
}

func TestPlayerMostlyBlocks(t *testing.T) {
	all, total := options(parse(t, "14141"), nil), 0.0
	for _, o := range all {
		total += o.likelihood
	}
	if all[0].likelihood < 0.6 || math.Abs(total-1) > 1e-9 {
		t.Errorf("the options are %+v", all)
	}
}
