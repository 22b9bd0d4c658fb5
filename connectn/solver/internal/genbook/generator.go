package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/meter"
	"dropline/connectn/solver/internal/table"
)

// generator solves one position on each worker, all with the same table.
type generator struct {
	table *table.Table
	nodes atomic.Int64

	mu     sync.Mutex
	scores book.Book
	todo   []*board.Board
	solved int
}

func (g *generator) solveAll(ctx context.Context, positions []*board.Board, s settings) error {
	total := len(positions)
	g.todo = slices.DeleteFunc(positions, func(b *board.Board) bool {
		_, known := g.scores.Score(b)
		return known
	})
	g.solved = total - len(g.todo)
	done := make(chan struct{})
	var workers sync.WaitGroup
	for range s.workers {
		workers.Go(func() { g.work(ctx) })
	}
	go func() { workers.Wait(); close(done) }()
	start := time.Now()
	for finished := false; !finished; {
		select {
		case <-done:
			finished = true
		case <-time.After(s.interval):
		}
		g.mu.Lock()
		fmt.Fprintln(os.Stderr, g.solved, total, g.nodes.Load()/1e6, time.Since(start).Round(time.Second))
		err := save(s.checkpoint, g.scores)
		g.mu.Unlock()
		if err != nil {
			return err
		}
	}
	if g.solved < total {
		return errors.New("interrupted")
	}
	return nil
}

func (g *generator) work(ctx context.Context) {
	searcher := bitboard.New(board.Standard(), g.table)
	m := meter.New(ctx, &g.nodes, 0)
	for {
		g.mu.Lock()
		if len(g.todo) == 0 {
			g.mu.Unlock()
			return
		}
		b := g.todo[0]
		g.todo = g.todo[1:]
		guess := g.guess(b)
		g.mu.Unlock()
		lower, upper := -17, 16
		for col := range 7 {
			if b.WouldWin(col, b.Turn()) {
				lower, upper = 17, 17
			}
		}
		for lower < upper {
			target := min(max(guess, lower+1), upper)
			if upper > 12 {
				target = max(13, lower+1)
			} else if lower < -12 {
				target = min(-12, upper)
			}
			bound, err := searcher.Probe(m, b, target)
			if err != nil {
				return
			}
			if bound >= target {
				lower = bound
			} else {
				upper = bound
			}
		}
		g.mu.Lock()
		g.scores.Set(b, lower)
		g.solved++
		g.mu.Unlock()
	}
}

// guess returns the median score of the solved positions that differ from b in one move.
func (g *generator) guess(b *board.Board) int {
	var near []int
	moves := b.Moves()
	for i := range moves {
		for col := range 7 {
			other, _ := board.New(b.Shape())
			for j, move := range moves {
				if j == i {
					move = col
				}
				_ = other.Drop(move)
			}
			if score, ok := g.scores.Score(other); ok && other.Played() == book.Depth {
				near = append(near, score)
			}
		}
	}
	if len(near) == 0 {
		return 0
	}
	slices.Sort(near)
	return near[len(near)/2]
}
