package linesweeper_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dropline/linesweeper"
)

func newLine(t *testing.T, length, mines int, seed uint64) *linesweeper.LineOfMines {
	t.Helper()
	line, err := linesweeper.NewLineOfMines(length, mines, rand.NewPCG(seed, 0))
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func minesOf(line *linesweeper.LineOfMines) (mines []int) {
	for position := 0; position <= line.Length()+1; position++ {
		if line.ContainsMine(position) {
			mines = append(mines, position)
		}
	}
	return mines
}

// wantUniform checks that draw gives each of some layouts equally often.
func wantUniform(t *testing.T, layouts int, draw func(seed uint64) []int) {
	t.Helper()
	const each = 500
	seen := map[string]int{}
	for seed := range uint64(each * layouts) {
		seen[fmt.Sprint(draw(seed))]++
	}
	if len(seen) != layouts {
		t.Fatalf("got the layouts %v, want %d of them", seen, layouts)
	}
	for layout, count := range seen {
		if count < each-90 || count > each+90 { // Four standard deviations.
			t.Errorf("%s came %d times, want about %d", layout, count, each)
		}
	}
}

func TestMinesAreDistinctAndUniformFromNoneToAFullLine(t *testing.T) {
	for mines, layouts := range []int{1, 6, 15, 20, 15, 6, 1} {
		wantUniform(t, layouts, func(seed uint64) []int {
			laid := minesOf(newLine(t, 6, mines, seed))
			if len(laid) != mines {
				t.Fatalf("seed %d lays %v, want %d mines", seed, laid, mines)
			}
			return laid
		})
	}
}

func TestASafeStartLeavesTheMinesUniformElsewhere(t *testing.T) {
	wantUniform(t, 10, func(seed uint64) []int {
		m := linesweeper.New(linesweeper.Config{Name: "Ada", Length: 6, Mines: 3, SafeStart: true, Seed: seed})
		_ = m.Reveal(2)
		wantCount(t, m.Line(), 2)
		return minesOf(m.Line())
	})
}

func TestASafeStartCannotHelpOnAFullLine(t *testing.T) {
	m := linesweeper.New(linesweeper.Config{Name: "Ada", Length: 3, Mines: 3, SafeStart: true})
	_ = m.Reveal(2)
	if !m.Line().HasHitMine() {
		t.Error("a line of mines had a safe position")
	}
}

// Saved rounds and the daily line depend on these never changing.
func TestTheSameSeedGivesTheSameMines(t *testing.T) {
	for seed, want := range map[uint64][]int{0: {7, 9, 11, 12}, 1: {1, 3, 4, 13}, 20261225: {10, 11, 14, 15}} {
		if got := minesOf(newLine(t, 16, 4, seed)); !slices.Equal(got, want) {
			t.Errorf("seed %d lays %v, want %v", seed, got, want)
		}
	}
}

func wantCount(t *testing.T, line *linesweeper.LineOfMines, position int) {
	t.Helper()
	want := linesweeper.Cell('0')
	for _, mine := range minesOf(line) {
		if mine == position-1 || mine == position+1 {
			want++
		}
	}
	if got := line.At(position); got != want {
		t.Fatalf("with mines at %v, position %d shows %c, want %c", minesOf(line), position, got, want)
	}
}

func TestEverySafePositionScoresOnceAndCountsItsNeighbours(t *testing.T) {
	for seed := range uint64(500) {
		length := 1 + int(seed%9)
		mines := int(seed/9) % (length + 1)
		line := newLine(t, length, mines, seed)
		for position := 1; position <= length; position++ {
			if line.ContainsMine(position) {
				continue
			}
			if first, second := line.MakeSelection(position), line.MakeSelection(position); first != nil || second == nil {
				t.Fatalf("revealing %d twice gives %v and %v", position, first, second)
			}
			wantCount(t, line, position)
		}
		if line.Score() != length-mines || line.HasHitMine() {
			t.Fatalf("clearing %d positions with %d mines scores %d", length, mines, line.Score())
		}
	}
}

func TestAMineEndsTheRoundWithNothing(t *testing.T) {
	line := newLine(t, 5, 1, 7) // The mine is at 2.
	for _, position := range []int{1, 2} {
		if err := line.MakeSelection(position); err != nil {
			t.Fatal(err)
		}
	}
	if line.Score() != 0 || !line.HasHitMine() || line.MakeSelection(3) == nil {
		t.Errorf("after a mine the score is %d and the line is\n%s", line.Score(), line.Display())
	}
}

func TestDisplay(t *testing.T) {
	line := newLine(t, 5, 1, 7)
	if err := line.MakeSelection(3); err != nil {
		t.Fatal(err)
	}
	line.GrandReveal()
	if want := "1     2     3     4     5\n_____ __*__ __1__ _____ _____"; line.Display() != want {
		t.Errorf("got\n%s\nwant\n%s", line.Display(), want)
	}
	if longest := newLine(t, linesweeper.MaxLength, 0, 1).Display(); !strings.Contains(longest, " 9999  10000 10001 ") ||
		!strings.Contains(longest, " 99999 100000\n_____ ") {
		t.Error("the positions of the longest line are out of step")
	}
}

func TestIllegalLinesAreRefused(t *testing.T) {
	for _, line := range [][2]int{{0, 0}, {linesweeper.MaxLength + 1, 0}, {5, -1}, {5, 6}} {
		if _, err := linesweeper.NewLineOfMines(line[0], line[1], rand.NewPCG(1, 1)); err == nil {
			t.Errorf("a line of %d with %d mines was laid", line[0], line[1])
		}
	}
}
