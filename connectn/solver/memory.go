package solver

import (
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
)

const (
	// defaultTableBytes leaves room for the rest of a program within 128 MB.
	defaultTableBytes = 96 << 20
	// smallTableNodes is how many nodes the small table holds with few evictions.
	smallTableNodes = 40_000
)

// search is a search of one position.
type search interface {
	// Probe returns a lower bound on the score that is at least target, or an
	// upper bound that is below it.
	Probe(m meter.Meter, t *table.Table, target int) (int, error)
}

// tunedSearch is a bitboard search, which serves every position of its shape.
type tunedSearch interface {
	search
	SetPosition(b *board.Board)
}

// memory is a transposition table that starts small. Quick positions then stay
// in the processor's cache, and never pay for mapping or clearing a large table.
type memory struct {
	bytes        int // the size of the large table
	small, large *table.Table
	smallNodes   int64 // searched with the small table since it was cleared
	grown        bool  // whether the large table is the one in use
}

// probe runs a probe with the table in use, and moves to the large table if the
// probe fills the small one.
func (mem *memory) probe(m meter.Meter, s search, target int) (int, error) {
	if !mem.grown {
		if mem.small == nil {
			mem.small = table.New(table.MinBytes)
		}
		before := m.Spent()
		bound, err := s.Probe(m.Within(smallTableNodes-mem.smallNodes), mem.small, target)
		mem.smallNodes += m.Spent() - before
		if !errors.Is(err, meter.ErrBudget) || mem.smallNodes < smallTableNodes {
			return bound, err
		}
		mem.grow()
	}
	return s.Probe(m, mem.large, target)
}

func (mem *memory) grow() {
	if mem.large == nil {
		mem.large = table.New(mem.bytes)
	}
	mem.large.Absorb(mem.small)
	mem.grown = true
}

func (mem *memory) forget() {
	if mem.small != nil {
		mem.small.Clear()
	}
	if mem.grown {
		mem.large.Clear()
	}
	mem.smallNodes, mem.grown = 0, false
}
