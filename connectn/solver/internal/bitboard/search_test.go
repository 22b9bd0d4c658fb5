package bitboard

import (
	"sync/atomic"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

type mapBook map[uint64]int

func (m mapBook) Score(key uint64) (int, bool) {
	exact, ok := m[key]
	return exact, ok
}

func solveWith(t *testing.T, s *Searcher, b *board.Board) (exact int, nodes int64) {
	t.Helper()
	known, err := probe.Possible(t.Context(), b)
	if err != nil || known.Exact() {
		return known.Lower, 0
	}
	var total atomic.Int64
	m, memory := probe.NewMeter(t.Context(), &total, 0), probe.NewTable(0)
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
func addTree(t *testing.T, scores mapBook, b *board.Board, moves int) {
	t.Helper()
	for col := 0; col < b.Shape().Cols && moves > 0; col++ {
		if b.Drop(col) != nil {
			continue
		}
		if !b.Over() {
			scores[book.Key(b)], _ = solveWith(t, New(b.Shape(), 1), b)
			addTree(t, scores, b, moves-1)
		}
		b.Undo()
	}
}

func TestABookAndAScratchTableKeepTheScore(t *testing.T) {
	for _, moves := range []string{"44444435565512", "4444655553324"} {
		b, err := board.Parse(board.Standard(), moves)
		if err != nil {
			t.Fatal(err)
		}
		want, unaided := solveWith(t, New(b.Shape(), 1), b)

		scores, s := mapBook{}, New(b.Shape(), 1)
		addTree(t, scores, b, 2)
		s.UseBook(scores, probe.Left(b)-2)
		if got, nodes := solveWith(t, s, b); got != want || nodes >= unaided/4 {
			t.Errorf("%s with a book: %d in %d nodes, want %d in far fewer than %d", moves, got, nodes, want, unaided)
		}

		s = New(b.Shape(), 1)
		s.UseScratch(probe.NewTable(0), probe.Left(b)-4)
		if got, _ := solveWith(t, s, b); got != want {
			t.Errorf("%s with a scratch table: %d, want %d", moves, got, want)
		}
	}
}
