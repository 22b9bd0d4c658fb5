package puzzle_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"strings"
	"testing"

	"dropline/linesweeper/coach"
	"dropline/linesweeper/puzzle"
)

// deal returns the puzzle of a seed, with the difficulties by turns.
func deal(tb testing.TB, kind puzzle.Kind, seed int) puzzle.Puzzle {
	tb.Helper()
	p, err := puzzle.New(tb.Context(), kind, puzzle.Difficulty(seed%3), uint64(seed))
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestASeedKeepsItsPuzzle(t *testing.T) {
	sum := fnv.New64a()
	for seed := range 60 {
		p := deal(t, puzzle.Kind(seed%2), seed)
		fmt.Fprintln(sum, p.Sight.Mines, p.Sight.Cells, p.Explanation.Position)
	}
	if got, want := sum.Sum64(), uint64(0xfe1575a21365bfb5); got != want {
		t.Errorf("the puzzles hash to %#x, want %#x", got, want)
	}
}

func TestEveryDilemmaIsExplainedByTheLesson(t *testing.T) {
	for seed := range 60 {
		if p := deal(t, puzzle.BankOrGoOn, seed); p.Explanation.Topic != coach.Banking {
			t.Errorf("%+v: %s", p.Sight, p.Explanation.Text)
		}
	}
}

func TestRevealBesideZeros(t *testing.T) {
	opened := 0
	for seed := range 30 {
		p := deal(t, puzzle.Clear, seed)
		want := p
		for range p.Sight.Cells {
			if i := strings.Index(want.Sight.Cells, ".0"); i >= 0 {
				want, _ = want.Reveal(i + 1)
			} else if i := strings.Index(want.Sight.Cells, "0."); i >= 0 {
				want, _ = want.Reveal(i + 2)
			}
		}
		if got := p.RevealBesideZeros(); got.Sight != want.Sight {
			t.Errorf("%s opens to %s, want %s", p.Sight.Cells, got.Sight.Cells, want.Sight.Cells)
		}
		opened += p.Left() - want.Left()
	}
	if opened == 0 {
		t.Error("no puzzle had a 0 to open")
	}
}

func TestWhatIsNoPuzzleOrNoMoveIsAnError(t *testing.T) {
	if _, err := puzzle.New(t.Context(), puzzle.Clear, puzzle.Hard+1, 0); err == nil {
		t.Error("an unknown difficulty gave no error")
	}
	p := deal(t, puzzle.Clear, 0)
	for _, position := range []int{0, len(p.Sight.Cells) + 1, strings.IndexByte(p.Sight.Cells, '1') + 1} {
		if _, err := p.Reveal(position); err == nil || errors.Is(err, puzzle.ErrNotCertain) {
			t.Errorf("position %d of %s gave %v", position, p.Sight.Cells, err)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for kind, name := range []string{"Clear", "BankOrGoOn"} {
		b.Run(name, func(b *testing.B) {
			for seed := 0; b.Loop(); seed++ {
				deal(b, puzzle.Kind(kind), seed)
			}
		})
	}
}
