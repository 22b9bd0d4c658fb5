// Package probe is what the solver's searches share. A probe asks whether a position
// reaches a target score. It counts its nodes on a Meter, remembers in a Table, and
// its answer narrows a Range.
package probe

import (
	"context"
	"errors"
	"sync/atomic"

	"dropline/connectn/board"
)

// Searcher proves bounds on the scores of boards of one shape.
type Searcher interface {
	// SetPosition makes b the subject of the next probes. Its game must not be over,
	// nor its player able to win at once.
	SetPosition(b *board.Board)

	// Probe returns a lower bound on the score that is at least target, or an upper
	// bound that is below it.
	Probe(m Meter, t *Table, target int) (int, error)
}

// Left returns the number of empty cells on b.
func Left(b *board.Board) int { return b.Shape().Cells() - b.Played() }

// Win returns the score of a win whose last piece is dropped with left cells
// empty. It is 0 if there is no cell left to drop it in.
func Win(left int) int { return max(left+1, 0) >> 1 }

// Plies returns the length of the rest of a game with this score and left cells
// empty.
func Plies(left, score int) int {
	switch {
	case score > 0:
		return 2*(Win(left)-score) + 1
	case score < 0:
		return 2*(Win(left-1)+score) + 2
	default:
		return left
	}
}

// Range is the scores that a position may still have, both ends included.
type Range struct {
	Lower, Upper int
}

// Possible returns the range of an unfinished game, as far as it is plain
// without search. It is exact if the player to move can win at once.
func Possible(b *board.Board) Range {
	left := Left(b)
	switch shape := b.Shape(); {
	case shape.N > max(shape.Rows, shape.Cols):
		return Range{}
	case len(b.Wins(b.Turn())) > 0:
		return Range{Win(left), Win(left)}
	case shape.Cols == 1: // The players take turns in it, so neither gets two in a row.
		return Range{}
	default:
		return Range{-Win(left - 1), Win(left - 2)}
	}
}

// Exact reports whether only one score is left.
func (r Range) Exact() bool { return r.Lower == r.Upper }

// Decides reports whether the range tells if the score reaches target.
func (r Range) Decides(target int) bool { return r.Lower >= target || r.Upper < target }

// Narrow takes in the answer to a probe: a lower bound if it reaches the target,
// or else an upper bound.
func (r *Range) Narrow(target, bound int) {
	if bound >= target {
		r.Lower = bound
	} else {
		r.Upper = bound
	}
}

// Nearest returns the undecided target that is nearest to guess.
func (r Range) Nearest(guess int) int { return min(max(guess, r.Lower+1), r.Upper) }

// Shallowest returns the undecided target that takes the fewest moves of
// lookahead, with left cells empty: the fastest win or the fastest loss.
func (r Range) Shallowest(left int) int {
	if r.Lower >= 0 || r.Upper > 0 && Plies(left, r.Upper) < Plies(left, r.Lower) {
		return r.Upper
	}
	return r.Lower + 1
}

// ErrBudget reports that a search has used all its nodes.
var ErrBudget = errors.New("the search ran out of nodes")

// Meter counts the nodes of a probe. Each thread has its own copy.
type Meter struct {
	Nodes int64 // searched by this thread

	ctx                context.Context
	total              *atomic.Int64
	limit              int64
	reported, nextPoll int64
}

// NewMeter returns a meter that adds to total, and ends the probe when that reaches limit.
func NewMeter(ctx context.Context, total *atomic.Int64, limit int64) Meter {
	return Meter{ctx: ctx, total: total, limit: limit}
}

// Due reports whether the thread must Poll before its next node.
func (m *Meter) Due() bool { return m.Nodes >= m.nextPoll }

// Poll returns the reason to stop, or else allows up to so many more nodes.
func (m *Meter) Poll(nodes int64) error {
	m.Report()
	left := m.limit - m.total.Load()
	m.nextPoll = m.Nodes + min(nodes, left)
	if err := m.ctx.Err(); err != nil || left > 0 {
		return err
	}
	return ErrBudget
}

// Report brings the total up to date.
func (m *Meter) Report() {
	m.total.Add(m.Nodes - m.reported)
	m.reported = m.Nodes
}
