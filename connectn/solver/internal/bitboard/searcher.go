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
	guides
	workers []*worker // each is made when it is first needed
	marks   marks
}

// New returns a searcher for a shape that Fits, with at least one thread.
func New(shape board.Shape, threads int) *Searcher {
	g := newGeometry(shape)
	return &Searcher{geometry: g, guides: guides{roster: newRoster(g), bookLeft: wordBits}, workers: make([]*worker, threads)}
}

// SetPosition makes b the subject of the next probes. Its game must not be over,
// nor its player able to win at once.
func (s *Searcher) SetPosition(b *board.Board) {
	s.root = s.geometry.position(b)
	s.roster.enrol(&s.root)
	for _, w := range s.workers {
		if w != nil {
			w.history = history{} // Lessons from another position do more harm than good.
		}
	}
}

// Probe returns a lower bound on the score that is at least target, or an upper
// bound that is below it. Other searchers of the same shape may share the table.
func (s *Searcher) Probe(m meter.Meter, t *table.Table, target int) (int, error) {
	// The root is settled as a child of the opponent's last move.
	root := node{position: s.root}
	if bound, decided := s.geometry.settle(&root, 1-target); decided {
		return -bound, nil
	}
	target = root.targetFor(1 - target)
	root.locate(t, s.geometry.tableKey(&root.position), target)
	if bound, decided := root.recall(target); decided {
		return -root.sign * bound, nil
	}
	if root.left >= s.bookLeft {
		if exact, ok := s.book.Score(root.id()); ok {
			return -root.sign * exact, nil
		}
	}
	crew := &team{marks: &s.marks, searcher: s, root: root, target: target, table: t, meter: m}
	s.worker(0).run(crew, false)
	crew.helpers.Wait()
	return -root.sign * crew.bound, crew.err
}

func (s *Searcher) worker(i int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = newWorker(s.geometry, &s.guides)
	}
	return s.workers[i]
}
