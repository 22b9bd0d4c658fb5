package bitboard

import (
	"math"
	"sync/atomic"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

func solveWith(t *testing.T, s probe.Searcher, b *board.Board) (exact int, nodes int64) {
	t.Helper()
	known := probe.Possible(b)
	if known.Exact() {
		return known.Lower, 0
	}
	var total atomic.Int64
	m, memory := probe.NewMeter(t.Context(), &total, math.MaxInt64), probe.NewTable(0)
	s.SetPosition(b)
	for !known.Exact() {
		target := known.Nearest(0)
		bound, err := s.Probe(m, memory, target)
		if err != nil {
			t.Fatal(err)
		}
		known.Narrow(target, bound)
	}
	return known.Lower, total.Load()
}

// addTree puts the positions up to so many moves after b in a book.
func addTree(t *testing.T, scores map[int]int8, b *board.Board, moves int) {
	t.Helper()
	for col := 0; col < b.Shape().Cols && moves > 0; col++ {
		if b.Drop(col) != nil {
			continue
		}
		if !b.Over() {
			score, _ := solveWith(t, New(b.Shape(), 1, nil), b)
			scores[book.IndexOf(b)] = int8(score)
			addTree(t, scores, b, moves-1)
		}
		b.Undo()
	}
}

func TestABookKeepsTheScoreAndSavesNodes(t *testing.T) {
	for _, moves := range []string{"4444443556551", "4444655553324"} {
		b, err := board.Parse(board.Standard(), moves)
		if err != nil {
			t.Fatal(err)
		}
		want, unaided := solveWith(t, New(b.Shape(), 1, nil), b)

		scores := map[int]int8{}
		addTree(t, scores, b, 2)
		s := New(b.Shape(), 1, book.Pack(scores)).(*searcher)
		s.bookLeft = probe.Left(b) - 2
		if got, nodes := solveWith(t, s, b); got != want || nodes >= unaided/4 {
			t.Errorf("%s with a book: %d in %d nodes, want %d in far fewer than %d", moves, got, nodes, want, unaided)
		}
	}
}
