package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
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

const (
	// Each round solves the positions in at least so much demand, and the next
	// lowers the bar.
	firstBar, barStep = 0.02, 0.75
	// reach is how far under the bar a parent's chance may be and still count,
	// since a position has several parents.
	reach = 6

	// shallowPlies is how far to look for a quick end to a game. A position that
	// has one is quick to search, and takes no room in the book.
	shallowPlies = 8

	// Positions with fewer than scratchLeft empty cells are most of those searched,
	// and the cheapest. They go in a table that fits the processor's cache.
	scratchLeft, scratchBytes = 24, 4 << 20
)

// generator adds positions to a deep book.
//
// Solving a position costs about what it saves whoever asks for it, so the best
// use of time is to take positions in order of demand, however hard they are.
type generator struct {
	openings  book.Book
	table     *table.Table
	searchers []*bitboard.Searcher
	nodes     atomic.Int64

	mu          sync.Mutex
	slow, quick map[int]int8 // scores by index; the slow ones are the book
}

func newGenerator(openings book.Book, scores map[int]int8, workers, tableBytes int) *generator {
	g := &generator{openings: openings, table: table.New(tableBytes), slow: scores, quick: map[int]int8{}}
	earlier := book.Pack(scores) // It stands in for the table that the last run had.
	for range workers {
		searcher := bitboard.New(board.Standard(), 1)
		searcher.UseScratch(table.New(scratchBytes), scratchLeft)
		searcher.UseBook(earlier, rows*cols-book.SearchedDepth)
		g.searchers = append(g.searchers, searcher)
	}
	return g
}

// scoreOf is a lookup. No worker may be running.
func (g *generator) scoreOf(index int) (int, bool) {
	if index < book.Size {
		return g.openings.At(index)
	}
	exact, ok := g.slow[index]
	if !ok {
		exact, ok = g.quick[index]
	}
	return int(exact), ok
}

// grow works through the games that follow from root, until the book has limit
// positions or the context ends.
func (g *generator) grow(ctx context.Context, root position, limit int, progress io.Writer) {
	start := []spot{{position: root, index: root.index(), chance: 1}}
	for range book.Depth - root.played() {
		start = advance(start, 0, g.scoreOf)
	}
	for bar := float32(firstBar); ctx.Err() == nil && len(g.slow) < limit; bar *= barStep {
		layer, shares := start, ""
		for moves := book.Depth + 1; moves <= book.DeepDepth && ctx.Err() == nil; moves++ {
			layer = advance(layer, bar/reach, g.scoreOf)
			g.solveAll(ctx, g.wanted(layer, bar), limit)
			shares += fmt.Sprintf(" %d:%.0f%%", moves, 100*g.met(layer)/cols)
		}
		fmt.Fprintf(progress, "%d positions, %d million nodes; demand met, by moves played:%s\n", len(g.slow), g.nodes.Load()/1e6, shares)
	}
}

// wanted returns the unsolved spots that reach the bar, with like ones together,
// since those share subtrees.
func (g *generator) wanted(layer []spot, bar float32) (spots []spot) {
	for _, s := range layer {
		if s.demand >= bar {
			if _, solved := g.scoreOf(s.index); !solved {
				spots = append(spots, s)
			}
		}
	}
	slices.SortFunc(spots, func(a, b spot) int { return cmp.Compare(a.index, b.index) })
	return spots
}

// met returns the demand for the solved spots of a layer.
func (g *generator) met(layer []spot) (demand float64) {
	for _, s := range layer {
		if _, solved := g.scoreOf(s.index); solved {
			demand += float64(s.demand)
		}
	}
	return demand
}

func (g *generator) solveAll(ctx context.Context, spots []spot, limit int) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for _, searcher := range g.searchers {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(spots)); i = taken.Add(1) - 1 {
				exact, err := g.solve(ctx, searcher, spots[i])
				if err != nil || !g.record(spots[i], exact, limit) {
					return
				}
			}
		})
	}
	workers.Wait()
}

func (g *generator) solve(ctx context.Context, searcher *bitboard.Searcher, s spot) (int, error) {
	b := s.board()
	known, err := score.Possible(ctx, b)
	if err != nil || known.Exact() {
		return known.Lower, err
	}
	known.Lower = max(known.Lower, int(s.floor))
	var nodes atomic.Int64 // Its own count spares each worker the other's cache traffic.
	defer func() { g.nodes.Add(nodes.Load()) }()
	searcher.SetPosition(b)
	m := meter.New(ctx, &nodes, 0)
	return known.Close(score.Left(b), 0, shallowPlies, func(target int) (int, error) {
		return searcher.Probe(m, g.table, target)
	})
}

// record keeps a score, unless the book is full.
func (g *generator) record(s spot, exact, limit int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case len(g.slow) >= limit:
		return false
	case score.Plies(rows*cols-s.played(), exact) <= shallowPlies:
		g.quick[s.index] = int8(exact)
	default:
		g.slow[s.index] = int8(exact)
	}
	return true
}

// snapshot returns the book so far.
func (g *generator) snapshot() book.Deep {
	g.mu.Lock()
	defer g.mu.Unlock()
	return book.Pack(g.slow)
}
