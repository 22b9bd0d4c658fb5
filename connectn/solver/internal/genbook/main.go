// Genbook computes one of the solver's two books:
//
//	genbook -o FILE opening
//	genbook -o FILE deep
//
// It saves the book as it goes. Run again with the same file, it carries on from there.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/bitboard"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

type settings struct {
	book                    string // "opening" or "deep"
	output, openings        string
	limit, tableMB, workers int
	interval                time.Duration
	root                    *board.Board // the book is of the games that follow from it
}

func main() {
	var s settings
	flag.StringVar(&s.output, "o", "", "add to the book in this `file`, or start one")
	flag.IntVar(&s.tableMB, "table", 2048, "size of the transposition table in `MB`; more is faster")
	flag.IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "`number` of positions to solve at a time")
	flag.DurationVar(&s.interval, "interval", time.Minute, "`time` between saves and progress reports")
	flag.StringVar(&s.openings, "openings", "book.bin", "for the deep book, read the opening book from this `file`")
	flag.IntVar(&s.limit, "limit", book.DeepCapacity, "stop when the deep book has this `number` of positions")
	flag.Parse()
	s.book = flag.Arg(0)
	s.root, _ = board.New(board.Standard())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, s, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "genbook:", err)
		os.Exit(1)
	}
}

// generator makes a book.
type generator interface {
	// grow adds to the book until it is complete or the context ends.
	grow(ctx context.Context)
	// snapshot returns the book so far and a line about it. It may be called during grow.
	snapshot() (file []byte, status string)
}

func run(ctx context.Context, s settings, progress io.Writer) error {
	newGenerator := map[string]func(settings, *pool, []byte) (generator, error){"opening": newOpening, "deep": newDeep}[s.book]
	switch {
	case newGenerator == nil || s.output == "":
		return errors.New("give -o FILE, and then name a book: opening or deep")
	case s.workers < 1 || s.interval <= 0:
		return errors.New("-workers and -interval must be positive")
	}
	earlier, err := os.ReadFile(s.output)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	workers := newPool(s.workers, s.tableMB<<20)
	g, err := newGenerator(s, workers, earlier)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		g.grow(ctx)
	}()
	start := time.Now()
	for growing := true; growing; {
		select {
		case <-done:
			growing = false
		case <-time.After(s.interval):
		}
		file, status := g.snapshot()
		fmt.Fprintf(progress, "%v, %d million nodes: %s\n", time.Since(start).Round(time.Second), workers.nodes.Load()/1e6, status)
		if err := save(s.output, file); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return fmt.Errorf("interrupted; run again to carry on from %s", s.output)
	}
	return nil
}

// save replaces a file in one step, so that a crash cannot leave half of it.
func save(path string, file []byte) error {
	if err := os.WriteFile(path+".tmp", file, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}

// pool solves one position on each of its searchers. All share one table throughout,
// since openings have most of their subtrees in common.
type pool struct {
	table     *probe.Table
	searchers []*bitboard.Searcher
	nodes     atomic.Int64
}

func newPool(workers, tableBytes int) *pool {
	// Positions with fewer than scratchLeft empty cells are most of those searched,
	// and the cheapest. They go in a table that fits the processor's cache.
	const scratchLeft, scratchBytes = 24, 4 << 20
	p := &pool{table: probe.NewTable(tableBytes)}
	for range workers {
		searcher := bitboard.New(board.Standard(), 1)
		searcher.UseScratch(probe.NewTable(scratchBytes), scratchLeft)
		p.searchers = append(p.searchers, searcher)
	}
	return p
}

// each does so many tasks in order, one on each searcher at a time, until one fails.
func (p *pool) each(tasks int, do func(searcher *bitboard.Searcher, task int) (ok bool)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for _, searcher := range p.searchers {
		workers.Go(func() {
			for {
				task := int(taken.Add(1)) - 1
				if task >= tasks || !do(searcher, task) {
					return
				}
			}
		})
	}
	workers.Wait()
}

// hunch says where to look for a score.
type hunch struct {
	floor int // the least that it can be
	plies int // how far to look for a quick end to the game first
	guess int // where to start after that
}

// solve returns the score of b, or the context's error.
func (p *pool) solve(ctx context.Context, searcher *bitboard.Searcher, b *board.Board, h hunch) (int, error) {
	known, err := probe.Possible(ctx, b)
	if err != nil || known.Exact() {
		return known.Lower, err
	}
	known.Lower = max(known.Lower, h.floor)
	var nodes atomic.Int64 // Its own count spares each worker the others' cache traffic.
	defer func() { p.nodes.Add(nodes.Load()) }()
	meter := probe.NewMeter(ctx, &nodes, 0)
	searcher.SetPosition(b)
	for left := probe.Left(b); !known.Exact(); {
		target := known.Nearest(h.guess)
		if known.Upper > 0 && probe.Plies(left, known.Upper) <= h.plies || known.Lower < 0 && probe.Plies(left, known.Lower) <= h.plies {
			target = known.Shallowest(left)
		}
		bound, err := searcher.Probe(meter, p.table, target)
		if err != nil {
			return 0, err
		}
		known.Narrow(target, bound)
	}
	return known.Lower, nil
}
