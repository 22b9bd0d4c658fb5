package solver

import (
	"context"
	"math"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/probe"
)

// ProbeGenerally runs a probe with the general search, whatever the shape of b.
func ProbeGenerally(ctx context.Context, b *board.Board, target int) (bound int, err error) {
	var s generalSearch
	s.SetPosition(b)
	return s.Probe(probe.NewMeter(ctx, new(atomic.Int64), math.MaxInt64), probe.NewTable(0), target)
}
