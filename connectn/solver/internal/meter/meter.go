// Package meter counts the nodes of a search and says when it must stop.
package meter

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
)

// ErrBudget reports that a search has used all its nodes.
var ErrBudget = errors.New("the search ran out of nodes")

// Meter watches over one call to the solver. Its threads may share it.
type Meter struct {
	ctx   context.Context
	total *atomic.Int64
	start int64
	limit int64
}

// New returns a meter that adds to total, and allows budget more nodes, or any
// number if budget is not positive.
func New(ctx context.Context, total *atomic.Int64, budget int64) *Meter {
	if budget <= 0 {
		budget = math.MaxInt64
	}
	return &Meter{ctx: ctx, total: total, start: total.Load(), limit: budget}
}

// Spent returns the number of nodes counted by this meter.
func (m *Meter) Spent() int64 { return m.total.Load() - m.start }

// Add counts nodes.
func (m *Meter) Add(nodes int64) { m.total.Add(nodes) }

// Spend counts nodes, and returns the reason to stop if there is one.
func (m *Meter) Spend(nodes int64) error {
	if m.total.Add(nodes)-m.start > m.limit {
		return ErrBudget
	}
	return m.ctx.Err()
}
