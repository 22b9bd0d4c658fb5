package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// opening has seven moves, and so seven positions to solve.
const opening = "4444335"

func testSettings(t *testing.T) settings {
	t.Helper()
	dir := t.TempDir()
	return settings{
		output: filepath.Join(dir, "book"), checkpoint: filepath.Join(dir, "partial"),
		tableMB: 16, workers: 2, interval: time.Hour,
	}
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

func TestReproducesTheBook(t *testing.T) {
	s := testSettings(t)
	var progress strings.Builder
	if err := run(t.Context(), s, opening, &progress); err != nil {
		t.Fatal(err)
	}
	scores, err := load(s.output)
	if err != nil {
		t.Fatal(err)
	}
	root := parse(t, opening)
	for _, b := range append(leaves(root), root) {
		want, err := solver.New(solver.Options{}).Solve(t.Context(), b)
		if got, ok := scores.Score(b); err != nil || !ok || got != want {
			t.Errorf("%s: got %d, %v, want %d, %v", b.Notation(), got, ok, want, err)
		}
	}
	if !strings.Contains(progress.String(), "7 of 7 positions (100%)") {
		t.Errorf("the progress display is %q", &progress)
	}
	if _, err := os.Stat(s.checkpoint); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the checkpoint is still there: %v", err)
	}
}

func TestResumes(t *testing.T) {
	s := testSettings(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run(ctx, s, opening, io.Discard); err == nil {
		t.Fatal("an interrupted run succeeded")
	}

	// Scores that no search would find show that the checkpoint is trusted.
	const marker = 20
	scores, err := load(s.checkpoint)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range leaves(parse(t, opening)) {
		scores.Set(b, marker)
	}
	if err := errors.Join(save(s.checkpoint, scores), run(t.Context(), s, opening, io.Discard)); err != nil {
		t.Fatal(err)
	}
	scores, err = load(s.output)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := scores.Score(parse(t, opening)); got != -marker {
		t.Errorf("the opening scores %d, want %d", got, -marker)
	}
}

func TestRefusesAForeignCheckpoint(t *testing.T) {
	s := testSettings(t)
	if err := os.WriteFile(s.checkpoint, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := run(t.Context(), s, opening, io.Discard); err == nil || !strings.Contains(err.Error(), "not a checkpoint") {
		t.Errorf("got %v", err)
	}
}
