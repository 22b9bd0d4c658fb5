package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/connectn/solver"
)

func after(moves string) (p position) {
	for _, move := range moves {
		p = p.play(int(move - '1'))
	}
	return p
}

func testSettings(t *testing.T) settings {
	t.Helper()
	return settings{openings: "../../book.bin", output: filepath.Join(t.TempDir(), "deep"), tableMB: 8, workers: 2, interval: time.Hour}
}

func TestAddsTrueScoresAndCarriesOn(t *testing.T) {
	s, root := testSettings(t), after("44444435")
	var scores map[int]int8
	for _, s.limit = range []int{2, 8} {
		earlier := scores
		err := run(t.Context(), s, root, io.Discard)
		if err == nil {
			scores, err = load(s.output)
		}
		if err != nil || len(scores) != s.limit {
			t.Fatalf("the book has %d positions, want %d (%v)", len(scores), s.limit, err)
		}
		for index := range earlier {
			if _, kept := scores[index]; !kept {
				t.Errorf("position %d was lost", index)
			}
		}
	}

	reference := solver.New(solver.Options{NoBook: true, Threads: 1})
	layer := []spot{{position: root}}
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

func TestLeavesAForeignFileAlone(t *testing.T) {
	s := testSettings(t)
	if err := os.WriteFile(s.output, []byte("notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := run(t.Context(), s, position{}, io.Discard)
	if text, _ := os.ReadFile(s.output); err == nil || !strings.Contains(err.Error(), "not a deep book") || string(text) != "notes" {
		t.Errorf("got %v, and the file holds %q", err, text)
	}
}

func TestPlayerMostlyBlocks(t *testing.T) {
	var options [cols]option
	for col := range options {
		options[col].open = true
	}
	chances, total := after("14141").chances(&options), 0.0
	for _, chance := range chances {
		total += chance
	}
	if chances[0] < 0.6 || math.Abs(total-1) > 1e-9 {
		t.Errorf("the chances are %.3f", chances)
	}
}
