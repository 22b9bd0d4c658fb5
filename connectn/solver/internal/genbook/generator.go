package main

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/score"
	"dropline/connectn/solver/internal/table"
)

// shallowPlies is how far to look for a quick end before trusting a guess.
const shallowPlies = 10

// generator solves one position on each worker. All share one table throughout,
// since openings have most of their subtrees in common.
type generator struct {
	table *table.Table
	nodes atomic.Int64

	mu     sync.Mutex
	scores book.Book
	queue  []*board.Board
	solved int
}

// newGenerator returns a generator for the positions that scores lacks.
func newGenerator(scores book.Book, positions []*board.Board, tableBytes int) *generator {
	g := &generator{table: table.New(tableBytes), scores: scores}
	for _, b := range positions {
		if _, known := scores.Score(b); known {
			g.solved++
		} else {
			g.queue = append(g.queue, b)
		}
	}
	return g
}

// work solves positions until none is left or the context ends.
func (g *generator) work(ctx context.Context) {
	searcher := bitboard.New(board.Standard(), 1)
	for {
		b, guess, ok := g.take()
		if !ok {
			return
		}
		exact, err := g.solve(ctx, searcher, b, guess)
		if err != nil {
			return
		}
		g.record(b, exact)
	}
}

func (g *generator) solve(ctx context.Context, searcher *bitboard.Searcher, b *board.Board, guess int) (int, error) {
	known, err := score.Possible(ctx, b)
	if err != nil || known.Exact() {
		return known.Lower, err
	}
	searcher.SetPosition(b)
	m := meter.New(ctx, &g.nodes, 0)
	return known.Close(score.Left(b), guess, shallowPlies, func(target int) (int, error) {
		return searcher.Probe(m, g.table, target)
	})
}

// take returns the next position to solve, and a guess at its score.
func (g *generator) take() (b *board.Board, guess int, ok bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.queue) == 0 {
		return nil, 0, false
	}
	b, g.queue = g.queue[0], g.queue[1:]
	return b, medianOfNeighbours(g.scores, b), true
}

func (g *generator) record(b *board.Board, exact int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.scores.Set(b, exact)
	g.solved++
}

// snapshot returns a copy of the book so far, and how many positions are solved.
func (g *generator) snapshot() (scores book.Book, solved int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.scores), g.solved
}

// medianOfNeighbours returns the median score of the solved positions that differ
// from b in one move, or 0 if there are none.
func medianOfNeighbours(scores book.Book, b *board.Board) int {
	var found []int
	for i := range b.Played() {
		for col := range b.Shape().Cols {
			if other, legal := withMove(b, i, col); legal {
				if exact, ok := scores.Score(other); ok {
					found = append(found, exact)
				}
			}
		}
	}
	if len(found) == 0 {
		return 0
	}
	slices.Sort(found)
	return found[len(found)/2]
}

// withMove returns the game of b with its i-th move in col instead.
func withMove(b *board.Board, i, col int) (other *board.Board, legal bool) {
	other = b.Clone()
	for other.Played() > i {
		other.Undo()
	}
	for _, move := range append([]int{col}, b.Moves()[i+1:]...) {
		if other.Drop(move) != nil {
			return nil, false
		}
	}
	return other, true
}
