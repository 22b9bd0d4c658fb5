package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

const (
	// Each round solves the positions in at least so much demand, and the next
	// lowers the bar.
	firstBar, barStep = 0.02, 0.75
	// reach is how far under the bar a parent's chance may be and still count,
	// since a position has several parents.
	reach = 6

	// quickPlies is how far to look for a quick end to a game. A position that
	// has one is quick to search, and takes no room in the book.
	quickPlies = 8
)

// deepGenerator adds positions to a deep book.
//
// Solving a position costs about what it saves whoever asks for it, so the best
// use of time is to take positions in order of demand, however hard they are.
type deepGenerator struct {
	*pool
	root     position
	limit    int
	openings book.Book

	mu          sync.Mutex
	slow, quick map[int]int8 // scores by index; the slow ones are the book
	demandMet   string       // in the latest round
}

func newDeep(s settings, workers *pool, earlier []byte) (generator, error) {
	openings, err := os.ReadFile(s.openings)
	if err != nil {
		return nil, err
	}
	if err := checkOpenings(s.openings, openings); err != nil {
		return nil, err
	}
	if earlier == nil {
		earlier = book.Pack(nil)
	}
	g := &deepGenerator{pool: workers, root: positionOf(s.root), limit: s.limit, openings: openings, quick: map[int]int8{}}
	g.slow, err = book.Deep(earlier).Unpack()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.output, err)
	}
	for _, searcher := range g.searchers {
		// The book stands in for the table that the last run had.
		searcher.UseBook(book.Deep(earlier), rows*cols-book.SearchedDepth)
	}
	return g, nil
}

func (g *deepGenerator) grow(ctx context.Context) {
	start := []candidate{{position: g.root, index: g.root.index(), chance: 1}}
	for range book.Depth - g.root.played() {
		start = advance(start, 0, g.scoreOf)
	}
	for bar := float32(firstBar); ctx.Err() == nil && len(g.slow) < g.limit; bar *= barStep {
		layer := start
		var met strings.Builder
		for moves := book.Depth + 1; moves <= book.DeepDepth && ctx.Err() == nil; moves++ {
			layer = advance(layer, bar/reach, g.scoreOf)
			g.solveLayer(ctx, layer, bar)
			fmt.Fprintf(&met, " %d:%.0f%%", moves, 100*g.met(layer)/cols)
		}
		g.mu.Lock()
		g.demandMet = met.String()
		g.mu.Unlock()
	}
}

func (g *deepGenerator) snapshot() (file []byte, status string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return book.Pack(g.slow), fmt.Sprintf("%d positions; demand met, by moves played:%s", len(g.slow), g.demandMet)
}

// scoreOf is a lookup. No worker may be running.
func (g *deepGenerator) scoreOf(index int) (int, bool) {
	if index < book.Size {
		return g.openings.At(index)
	}
	exact, ok := g.slow[index]
	if !ok {
		exact, ok = g.quick[index]
	}
	return int(exact), ok
}

// solveLayer solves the candidates whose demand reaches the bar.
func (g *deepGenerator) solveLayer(ctx context.Context, layer []candidate, bar float32) {
	var wanted []candidate
	for _, c := range layer {
		if c.demand >= bar && !g.solved(c) {
			wanted = append(wanted, c)
		}
	}
	// Like positions go together, since they share subtrees.
	slices.SortFunc(wanted, func(a, b candidate) int { return cmp.Compare(a.index, b.index) })
	g.each(len(wanted), func(searcher *bitboard.Searcher, task int) bool {
		c := wanted[task]
		exact, err := g.solve(ctx, searcher, c.board(), hunch{floor: int(c.floor), plies: quickPlies})
		return err == nil && g.record(c, exact)
	})
}

func (g *deepGenerator) solved(c candidate) bool {
	_, ok := g.scoreOf(c.index)
	return ok
}

// met returns the demand for the solved candidates of a layer.
func (g *deepGenerator) met(layer []candidate) (demand float64) {
	for _, c := range layer {
		if g.solved(c) {
			demand += float64(c.demand)
		}
	}
	return demand
}

// record keeps a score, unless the book is full.
func (g *deepGenerator) record(c candidate, exact int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case len(g.slow) >= g.limit:
		return false
	case probe.Plies(rows*cols-c.played(), exact) <= quickPlies:
		g.quick[c.index] = int8(exact)
	default:
		g.slow[c.index] = int8(exact)
	}
	return true
}

// candidate is a position that games may come to or near.
type candidate struct {
	position
	index  int
	chance float32 // that a game passes through it
	demand float32 // that a game passes through a parent, which asks for its score
	floor  int8    // the least that it scores, as its parents' scores show
}

// lookup returns the score of the position with an index, if it is known.
type lookup func(index int) (score int, ok bool)

// advance returns the candidates one move after those of a layer. It passes over
// parents with less than the least chance.
func advance(layer []candidate, least float32, scoreOf lookup) (next []candidate) {
	places := map[int]int32{}
	for _, parent := range layer {
		if parent.chance < least {
			continue
		}
		var options [cols]option
		var children [cols]candidate
		for col := range cols {
			if cell, open := parent.landing(col); open && !completes(parent.mine, cell) {
				child := parent.play(col)
				children[col] = candidate{position: child, index: child.index(), floor: math.MinInt8}
				score, solved := scoreOf(children[col].index)
				options[col] = option{open: true, solved: solved, score: -score}
			}
		}
		chances := parent.chances(&options)
		score, solved := scoreOf(parent.index)
		for col, child := range children {
			if !options[col].open {
				continue
			}
			place, seen := places[child.index]
			if !seen {
				place = int32(len(next))
				places[child.index] = place
				next = append(next, child)
			}
			merged := &next[place]
			merged.chance += parent.chance * float32(chances[col])
			merged.demand += parent.chance
			if solved {
				merged.floor = max(merged.floor, int8(-score))
			}
		}
	}
	return next
}
