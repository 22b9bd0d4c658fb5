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

// Meter watches over one search. Its threads may share it.
type Meter struct {
	ctx    context.Context
	total  *atomic.Int64
	start  int64
	budget int64
}

// New returns a meter that adds to total, and allows budget more nodes, or any
// number if budget is not positive.
func New(ctx context.Context, total *atomic.Int64, budget int64) Meter {
	if budget <= 0 {
		budget = math.MaxInt64
	}
	return Meter{ctx: ctx, total: total, start: total.Load(), budget: budget}
}

// Within returns a meter like m that allows at most so many more nodes.
func (m Meter) Within(nodes int64) Meter {
	m.budget = min(m.budget, m.Spent()+nodes)
	return m
}

// Spent returns the number of nodes counted since New.
func (m Meter) Spent() int64 { return m.total.Load() - m.start }

// Add counts nodes.
func (m Meter) Add(nodes int64) { m.total.Add(nodes) }

// Allow returns how many of the wanted nodes may be searched before the next
// call, or else the reason to stop.
func (m Meter) Allow(wanted int64) (int64, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	if left := m.budget - m.Spent(); left > 0 {
		return min(wanted, left), nil
	}
	return 0, ErrBudget
}
