package bitboard

import "dropline/connectn/solver/internal/table"

// guides is what all the workers of a searcher go by.
type guides struct {
	roster *roster

	book     Book
	bookLeft int

	scratch     *table.Table
	scratchLeft int
}

// Book knows the scores of some positions, by their keys.
type Book interface {
	Score(key uint64) (score int, ok bool)
}

// UseBook makes the search look up each position with at least so many empty
// cells before searching it.
func (s *Searcher) UseBook(book Book, minLeft int) { s.book, s.bookLeft = book, minLeft }

// UseScratch keeps the positions with fewer than so many empty cells in a table
// of their own. Where the main one is huge, that spares most trips to memory.
func (s *Searcher) UseScratch(t *table.Table, left int) { s.scratch, s.scratchLeft = t, left }

func (w *worker) tableFor(n *node) *table.Table {
	if n.left < w.scratchLeft {
		return w.scratch
	}
	return w.table
}

// consultBook raises the best bound by the children that are in the book, and
// returns it with the children that still matter.
func (g *guides) consultBook(children []*node, target, best int) (int, []*node) {
	open := children[:0]
	for _, child := range children {
		exact, ok := g.book.Score(child.id())
		if !ok {
			open = append(open, child)
			continue
		}
		best = max(best, child.sign*exact)
		if best >= target {
			return best, nil
		}
	}
	return best, open
}
