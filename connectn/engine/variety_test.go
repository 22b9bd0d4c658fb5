package engine_test

import (
	"slices"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// picture spells a position, or its mirror image if that sorts first.
func picture(b *board.Board) string {
	columns := make([]string, b.Shape().Cols)
	for col := range columns {
		for row := range b.Shape().Rows {
			columns[col] += b.At(row, col).String()
		}
	}
	plain := strings.Join(columns, "")
	slices.Reverse(columns)
	return min(plain, strings.Join(columns, ""))
}

// The defences must differ early, and by more than the order of their moves.
func TestTheMasterVariesItsDefence(t *testing.T) {
	const seeds, plies, least = 40, 16, 15
	e, s := engine.New(), solver.New(solver.Options{})
	reached := map[string]bool{}
	for seed := range uint64(seeds) {
		b := position(t, board.Standard(), "")
		for b.Played() < plies && !b.Over() {
			score, err := s.Solve(t.Context(), b)
			if err != nil {
				t.Fatal(err)
			}
			col, err := s.BestMove(t.Context(), b, score)
			if err != nil {
				t.Fatal(err)
			}
			drop(t, b, col)
			if !b.Over() {
				drop(t, b, move(t, e, b, engine.Master, seed))
			}
		}
		reached[picture(b)] = true
	}
	t.Logf("%d defences in %d seeds", len(reached), seeds)
	if len(reached) < least {
		t.Errorf("want at least %d", least)
	}
}
