package bitboard

import (
	"slices"
	"testing"

	"dropline/connectn/board"
)

// countPositions returns the number of distinct keys after 0, 1, 2... moves.
func countPositions(shape board.Shape, moves int) []int {
	g := newGeometry(shape)
	counts, line := make([]int, moves+1), make([]position, moves)
	seen := map[uint64]uint64{} // a sparse set of bits
	var visit func(p *position, played int, won bool)
	visit = func(p *position, played int, won bool) {
		word, bit := p.key/64, uint64(1)<<(p.key%64)
		if seen[word]&bit != 0 {
			return
		}
		seen[word] |= bit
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
