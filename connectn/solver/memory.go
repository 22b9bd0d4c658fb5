package solver

import (
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
)

// defaultTableBytes leaves room for the rest of a program within 128 MB.
const defaultTableBytes = 96 << 20

// stage is a table that serves for so many nodes, before evictions begin to tell.
type stage struct {
	bytes int
	nodes int64
	table *table.Table // made when it is first needed
}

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

// memory is a transposition table that grows in stages. Quick positions then stay
// in the processor's cache, and never pay for mapping or clearing a large table.
type memory struct {
	stages      [3]stage // no slice, so that a Solver stays comparable
	inUse, last int      // indices of stages
	spent       int64    // nodes searched with the one in use
}

func newMemory(bytes int) memory {
	first, middle, whole := stage{bytes: table.MinBytes, nodes: 100_000}, stage{bytes: 8 << 20, nodes: 2_000_000}, stage{bytes: bytes}
	if bytes > 4*middle.bytes {
		return memory{stages: [...]stage{first, middle, whole}, last: 2}
	}
	return memory{stages: [3]stage{first, whole}, last: 1}
}

// probe runs a probe with the table in use, and moves on to a larger one whenever
// the probe fills it.
func (mem *memory) probe(m meter.Meter, s search, target int) (int, error) {
	for mem.inUse < mem.last {
		full, allowed, before := mem.table(), mem.stages[mem.inUse].nodes, m.Spent()
		bound, err := s.Probe(m.Within(allowed-mem.spent), full, target)
		mem.spent += m.Spent() - before
		if !errors.Is(err, meter.ErrBudget) || mem.spent < allowed {
			return bound, err
		}
		mem.inUse, mem.spent = mem.inUse+1, 0
		mem.table().Absorb(full)
	}
	return s.Probe(m, mem.table(), target)
}

func (mem *memory) table() *table.Table {
	current := &mem.stages[mem.inUse]
	if current.table == nil {
		current.table = table.New(current.bytes)
	}
	return current.table
}

func (mem *memory) forget() {
	for _, used := range mem.stages[:mem.inUse+1] {
		if used.table != nil {
			used.table.Clear()
		}
	}
	mem.inUse, mem.spent = 0, 0
}
