// Package bitboard searches boards that fit in a 64-bit word.
package bitboard

import (
	"dropline/connectn/board"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
)

// Searcher proves bounds on the scores of boards of one shape.
type Searcher struct {
	w *worker
}

// New returns a searcher for a shape that Fits.
func New(shape board.Shape, shared *table.Table) *Searcher {
	return &Searcher{&worker{geometry: *newGeometry(shape), far: shared, near: table.New(0)}}
}

// Clear forgets what the searcher keeps outside the shared table.
func (s *Searcher) Clear() { s.w.near.Clear() }

// Probe returns a bound on the score of b: a lower bound of at least target, or
// an upper bound below it. The player to move must not be able to win at once.
func (s *Searcher) Probe(m *meter.Meter, b *board.Board, target int) (int, error) {
	w := s.w
	root := node{position: w.position(b)}
	if bound, decided := w.settle(&root, 1-target); decided {
		return -bound, nil
	}
	if lower, upper := root.recall(); -upper >= target {
		return -upper, nil
	} else if -lower < target {
		return -lower, nil
	}
	var err error
	reported := w.nodes
	w.stopped, w.nextPoll = false, w.nodes
	w.poll = func() bool {
		err = m.Spend(w.nodes - reported)
		reported, w.nextPoll = w.nodes, w.nodes+1024
		return err != nil
	}
	bound := -root.sign * w.search(&root, flip(target, -root.sign))
	_ = m.Spend(w.nodes - reported)
	return bound, err
}
