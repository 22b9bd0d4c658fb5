package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

// openingGenerator solves the positions on the opening book's last move, and scores
// the earlier ones from those.
type openingGenerator struct {
	*pool
	root   *board.Board
	leaves []*board.Board

	mu     sync.Mutex
	scores book.Book
}

func newOpening(s settings, workers *pool, earlier []byte) (generator, error) {
	if earlier == nil {
		earlier = make([]byte, book.Size)
	}
	if err := checkOpenings(s.output, earlier); err != nil {
		return nil, err
	}
	return &openingGenerator{pool: workers, root: s.root, leaves: leaves(s.root), scores: earlier}, nil
}

func checkOpenings(path string, file []byte) error {
	if len(file) != book.Size {
		return fmt.Errorf("%s is not an opening book: it has %d bytes, not %d", path, len(file), book.Size)
	}
	return nil
}

func (g *openingGenerator) grow(ctx context.Context) {
	const quickPlies = 10
	g.each(len(g.leaves), func(searcher *bitboard.Searcher, task int) bool {
		b := g.leaves[task]
		guess, solved := g.guess(b)
		if solved {
			return true
		}
		exact, err := g.solve(ctx, searcher, b, hunch{math.MinInt, quickPlies, guess})
		if err != nil {
			return false
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		g.scores.Set(b, exact)
		return true
	})
	if ctx.Err() == nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		minimax(g.scores, g.root)
	}
}

func (g *openingGenerator) snapshot() (file []byte, status string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	solved := 0
	for _, b := range g.leaves {
		if _, ok := g.scores.Score(b); ok {
			solved++
		}
	}
	return slices.Clone(g.scores), fmt.Sprintf("%d of %d positions", solved, len(g.leaves))
}

// guess returns the score of b if it is solved. Otherwise it returns the median score
// of the solved positions that differ from b in one move, or 0 if there are none.
func (g *openingGenerator) guess(b *board.Board) (score int, solved bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if exact, ok := g.scores.Score(b); ok {
		return exact, true
	}
	var found []int
	for i := range b.Played() {
		for col := range cols {
			moves := b.Moves()
			moves[i] = col
			neighbour, err := board.Parse(b.Shape(), b.Shape().Notation(moves))
			if err != nil {
				continue
			}
			if exact, ok := g.scores.Score(neighbour); ok {
				found = append(found, exact)
			}
		}
	}
	if len(found) == 0 {
		return 0, false
	}
	slices.Sort(found)
	return found[len(found)/2], false
}

// leaves returns the unfinished positions on the book's last move, one of each
// mirrored pair. The order is depth first, so that neighbours share subtrees.
func leaves(root *board.Board) []*board.Board {
	var found []*board.Board
	seen := make([]bool, book.Size)
	var visit func(b *board.Board)
	visit = func(b *board.Board) {
		id := book.ID(b)
		if seen[id] || b.Over() {
			return
		}
		seen[id] = true
		if b.Played() == book.Depth {
			found = append(found, b.Clone())
			return
		}
		for col := range cols {
			if b.Drop(col) == nil {
				visit(b)
				b.Undo()
			}
		}
	}
	visit(root)
	return found
}

// minimax scores b, and every position between it and the leaves, from the
// scores of the leaves.
func minimax(scores book.Book, b *board.Board) int {
	if b.Over() {
		return -probe.Win(probe.Left(b) + 1)
	}
	if known, ok := scores.Score(b); ok {
		return known
	}
	best := math.MinInt
	for col := range cols {
		if b.Drop(col) == nil {
			best = max(best, -minimax(scores, b))
			b.Undo()
		}
	}
	scores.Set(b, best)
	return best
}
