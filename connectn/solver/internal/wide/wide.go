// Package wide searches boards of any size.
package wide

import (
	"dropline/connectn/board"
	"dropline/connectn/solver/internal/meter"
)

// Probe returns a lower bound of at least target, or an upper bound below it.
func Probe(m *meter.Meter, b *board.Board, target int) (int, error) {
	if err := m.Spend(1); err != nil {
		return 0, err
	}
	left := b.Shape().Cells() - b.Played()
	for col := range b.Shape().Cols {
		if b.WouldWin(col, b.Turn()) {
			return (left + 1) / 2, nil
		}
	}
	if best := max(left-1, 0) / 2; best < target || left == 0 {
		return best, nil
	}
	for col := range b.Shape().Cols {
		if !b.CanDrop(col) {
			continue
		}
		_ = b.Drop(col)
		bound, err := Probe(m, b, 1-target)
		b.Undo()
		if err != nil || -bound >= target {
			return -bound, err
		}
	}
	return target - 1, nil
}
