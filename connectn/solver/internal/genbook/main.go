// Genbook computes the opening book. It saves its work as it goes, and when run
// again carries on from there.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/table"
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
	err := run(ctx, s)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "genbook:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings) error {
	if s.workers < 1 || s.interval <= 0 {
		return errors.New("-workers and -interval must be positive")
	}
	scores, err := load(s.checkpoint)
	if err != nil {
		return err
	}
	root, err := board.New(board.Standard())
	if err != nil {
		return err
	}
	g := &generator{scores: scores, table: table.New(s.tableMB << 20)}
	if err := g.solveAll(ctx, leaves(root), s); err != nil {
		return err
	}
	minimax(scores, root)
	if err := save(s.output, scores); err != nil {
		return err
	}
	return os.Remove(s.checkpoint)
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
