// Package bitboard searches boards that fit in a 64-bit word.
//
// The search is alpha-beta with a null window: it asks only whether a position
// reaches a target score. Before it searches any child of a node, it tries to
// decide each of them cheaply: by playing out forced moves, by a pairing strategy
// for the opponent, and from the transposition table.
package bitboard

import (
	"dropline/connectn/board"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
)

// Searcher proves bounds on the scores of boards of one shape.
type Searcher struct {
	geometry *geometry
	root     position
	workers  []*worker // each is made when it is first needed
	marks    marks
}

// New returns a searcher for a shape that Fits, with at least one thread.
func New(shape board.Shape, threads int) *Searcher {
	return &Searcher{geometry: newGeometry(shape), workers: make([]*worker, threads)}
}

// SetPosition makes b the subject of the next probes. Its game must not be over,
// nor its player able to win at once.
func (s *Searcher) SetPosition(b *board.Board) { s.root = s.geometry.position(b) }

// Probe returns a lower bound on the score that is at least target, or an upper
// bound that is below it. Other searchers of the same shape may share the table.
func (s *Searcher) Probe(m meter.Meter, t *table.Table, target int) (int, error) {
	// The root is settled as a child of the opponent's last move.
	root := node{position: s.root}
	if bound, decided := s.geometry.settle(&root, 1-target); decided {
		return -bound, nil
	}
	root.slot = t.Slot(s.geometry.tableKey(&root.position))
	target = root.targetFor(1 - target)
	if bound, decided := root.recall(target); decided {
		return -root.sign * bound, nil
	}
	crew := &team{marks: &s.marks, searcher: s, root: root, target: target, table: t, meter: m}
	s.worker(0).run(crew, false)
	crew.helpers.Wait()
	return -root.sign * crew.bound, crew.err
}

func (s *Searcher) worker(i int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = newWorker(s.geometry)
	}
	return s.workers[i]
}
