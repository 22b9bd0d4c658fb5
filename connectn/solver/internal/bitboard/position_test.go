package bitboard

import (
	"slices"
	"testing"

	"dropline/connectn/board"
)

// keySet is a set of keys that is quick for those of a small board.
type keySet struct {
	small [1 << 25]bool
	large map[uint64]bool
}

// add reports whether the key is new.
func (s *keySet) add(key uint64) (added bool) {
	if key < uint64(len(s.small)) {
		added, s.small[key] = !s.small[key], true
	} else {
		added, s.large[key] = !s.large[key], true
	}
	return added
}

// countPositions returns the number of distinct keys after 0, 1, 2... moves.
func countPositions(shape board.Shape, moves int) []int {
	g := newGeometry(shape)
	counts, line := make([]int, moves+1), make([]position, moves)
	seen := &keySet{large: map[uint64]bool{}}
	var visit func(p *position, played int, won bool)
	visit = func(p *position, played int, won bool) {
		if !seen.add(p.key) {
			return
		}
		counts[played]++
		for open := g.playable(p.filled); open != 0 && !won && played < moves; open &= open - 1 {
			g.play(&line[played], p, lowest(open))
			visit(&line[played], played+1, lowest(open)&p.myThreats != 0)
		}
	}
	visit(&position{left: shape.Cells()}, 0, false)
	return counts
}

// The counts are sequence A212693 of the OEIS.
func TestStandardPositionCounts(t *testing.T) {
	want := []int{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186}
	if got := countPositions(board.Standard(), len(want)-1); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The counts are John Tromp's.
func TestSmallBoardPositionCounts(t *testing.T) {
	for shape, want := range map[board.Shape]int{
		{Rows: 4, Cols: 4, N: 4}: 161_029,
		{Rows: 5, Cols: 4, N: 4}: 1_706_255,
		{Rows: 4, Cols: 5, N: 4}: 3_945_711,
	} {
		if testing.Short() && shape.Cells() > 16 {
			continue
		}
		got := 0
		for _, count := range countPositions(shape, shape.Cells()) {
			got += count
		}
		if got != want {
			t.Errorf("%v has %d positions, want %d", shape, got, want)
		}
	}
}
