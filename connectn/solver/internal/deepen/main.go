// Deepen adds positions to the deep book, those in most demand first. The file is
// a whole book at all times, so stop whenever it is good enough, and run again to
// carry on.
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
	"syscall"
	"time"

	"dropline/connectn/solver/internal/book"
)

type settings struct {
	openings, output        string
	limit, tableMB, workers int
	interval                time.Duration
}

func main() {
	var s settings
	flag.StringVar(&s.openings, "openings", "book.bin", "read the opening book from this `file`")
	flag.StringVar(&s.output, "o", "deep.bin", "add to the deep book in this `file`, or start one")
	flag.IntVar(&s.limit, "limit", book.DeepCapacity, "stop when the book has this `number` of positions")
	flag.IntVar(&s.tableMB, "table", 2048, "size of the transposition table in `MB`; more is faster")
	flag.IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "`number` of positions to solve at a time")
	flag.DurationVar(&s.interval, "interval", 2*time.Minute, "`time` between saves")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, s, position{}, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "deepen:", err)
		os.Exit(1)
	}
}

// run adds positions that follow from root, which is in the opening book.
func run(ctx context.Context, s settings, root position, progress io.Writer) error {
	if s.workers < 1 || s.interval <= 0 {
		return errors.New("-workers and -interval must be positive")
	}
	openings, err := os.ReadFile(s.openings)
	if err != nil {
		return err
	}
	if len(openings) != book.Size {
		return fmt.Errorf("%s is not the opening book: it has %d bytes, not %d", s.openings, len(openings), book.Size)
	}
	scores, err := load(s.output)
	if err != nil {
		return err
	}
	g := newGenerator(openings, scores, s.workers, s.tableMB<<20)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		g.grow(ctx, root, s.limit, progress)
	}()
	for stopped := false; !stopped && err == nil; err = save(s.output, g.snapshot()) {
		select {
		case <-done:
			stopped = true
		case <-time.After(s.interval):
		}
	}
	return err
}

// load returns the scores in a deep book, or none if there is no such file.
func load(path string) (map[int]int8, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return map[int]int8{}, nil
	} else if err != nil {
		return nil, err
	}
	scores, err := book.Deep(data).Unpack()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scores, nil
}

// save replaces a file in one step, so that a crash cannot leave half of it.
func save(path string, deep book.Deep) error {
	if err := os.WriteFile(path+".tmp", deep, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
