// Genbook computes the opening book. It saves its work as it goes, and when run
// again carries on from there.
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
	"syscall"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
)

type settings struct {
	output, checkpoint string
	tableMB, workers   int
	interval           time.Duration
}

func main() {
	var s settings
	flag.StringVar(&s.output, "o", "book.bin", "write the finished book to this `file`")
	flag.StringVar(&s.checkpoint, "checkpoint", "book.partial", "keep the unfinished book in this `file`")
	flag.IntVar(&s.tableMB, "table", 1024, "size of the transposition table in `MB`; more is faster")
	flag.IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "`number` of positions to solve at a time")
	flag.DurationVar(&s.interval, "interval", 5*time.Second, "`time` between saves and progress reports")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, s, "", os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "genbook:", err)
		os.Exit(1)
	}
}

// run writes a book of the positions that follow from an opening.
func run(ctx context.Context, s settings, opening string, progress io.Writer) error {
	if s.workers < 1 || s.interval <= 0 {
		return errors.New("-workers and -interval must be positive")
	}
	root, err := board.Parse(board.Standard(), opening)
	if err != nil {
		return err
	}
	scores, err := load(s.checkpoint)
	if err != nil {
		return err
	}
	if err := solveAll(ctx, s, scores, leaves(root), progress); err != nil {
		return err
	}
	minimax(scores, root)
	if err := save(s.output, scores); err != nil {
		return err
	}
	return os.Remove(s.checkpoint)
}

// solveAll adds the positions to scores, and meanwhile saves and reports.
func solveAll(ctx context.Context, s settings, scores book.Book, positions []*board.Board, progress io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := newGenerator(scores, positions, s.tableMB<<20)
	var workers sync.WaitGroup
	for range s.workers {
		workers.Go(func() { g.work(ctx) })
	}
	go func() {
		workers.Wait()
		cancel()
	}()

	defer fmt.Fprintln(progress)
	for start := time.Now(); ; {
		stopped := false
		select {
		case <-ctx.Done():
			workers.Wait()
			stopped = true
		case <-time.After(s.interval):
		}
		snapshot, solved := g.snapshot()
		fmt.Fprintf(progress, "\r%d of %d positions (%d%%), %d million nodes in %v  ",
			solved, len(positions), 100*solved/len(positions), g.nodes.Load()/1e6, time.Since(start).Round(time.Second))
		if err := save(s.checkpoint, snapshot); err != nil || solved == len(positions) {
			return err
		}
		if stopped {
			return fmt.Errorf("interrupted; run again to carry on from %s", s.checkpoint)
		}
	}
}

// load reads a checkpoint, or returns an empty book if there is none.
func load(path string) (book.Book, error) {
	scores, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return make(book.Book, book.Size), nil
	case err == nil && len(scores) != book.Size:
		return nil, fmt.Errorf("%s is not a checkpoint: it has %d bytes, not %d", path, len(scores), book.Size)
	}
	return scores, err
}

// save replaces a file in one step, so that a crash cannot leave half of it.
func save(path string, scores book.Book) error {
	if err := os.WriteFile(path+".tmp", scores, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
