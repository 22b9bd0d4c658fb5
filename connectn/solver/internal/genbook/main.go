// Genbook computes one of the solver's two books:
//
//	genbook -o FILE opening
//	genbook -o FILE deep
//
// It saves the book once a minute. Run again with the same file, it carries on from there.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math"
	"os"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/probe"
)

// generator makes a book of the games that follow from a position.
type generator struct {
	root   *board.Board
	solver *solver.Solver
	output string
	saved  time.Time
	solved int // positions, in this run
}

func main() {
	output := flag.String("o", "", "add to the book in this `file`, or start one")
	tableMB := flag.Int("table", 2048, "size of the transposition table in `MB`; more is faster")
	openings := flag.String("openings", "book.bin", "for the deep book, read the opening book from this `file`")
	limit := flag.Int("limit", book.DeepCapacity, "stop when the deep book has this `number` of positions")
	flag.Parse()

	// One table serves throughout, since openings have most of their subtrees in common.
	g := generator{output: *output, solver: solver.New(solver.Options{NoBook: true, TableBytes: *tableMB << 20})}
	g.root, _ = board.New(board.Standard())
	err := errors.New("give -o FILE, and then name a book: opening or deep")
	switch {
	case *output == "":
	case flag.Arg(0) == "opening":
		err = g.opening(context.Background())
	case flag.Arg(0) == "deep":
		err = g.deep(context.Background(), *openings, *limit)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// solve returns the score of b. If a save is due, it first saves the book so far.
func (g *generator) solve(ctx context.Context, b *board.Board, soFar func() []byte) (int, error) {
	if time.Since(g.saved) >= time.Minute {
		if err := g.save(soFar()); err != nil {
			return 0, err
		}
	}
	g.solved++
	return g.solver.Solve(ctx, b)
}

// save replaces the output in one step, so that an interruption cannot leave half of it.
func (g *generator) save(file []byte) error {
	log.Printf("solved %d positions in %d million nodes", g.solved, g.solver.Nodes()/1e6)
	g.saved = time.Now()
	if err := os.WriteFile(g.output+".tmp", file, 0o644); err != nil {
		return err
	}
	return os.Rename(g.output+".tmp", g.output)
}

// opening completes the opening book.
func (g *generator) opening(ctx context.Context) error {
	scores, err := readOpenings(g.output)
	if errors.Is(err, fs.ErrNotExist) {
		scores = make(book.Book, book.Size)
	} else if err != nil {
		return err
	}
	if _, err := g.minimax(ctx, scores, g.root.Clone()); err != nil {
		return err
	}
	return g.save(scores)
}

func readOpenings(path string) (book.Book, error) {
	file, err := os.ReadFile(path)
	if err == nil && len(file) != book.Size {
		return nil, fmt.Errorf("%s is not an opening book: it has %d bytes, not %d", path, len(file), book.Size)
	}
	return file, err
}

// minimax puts b in the book, with all that follows it. It solves only the positions
// on the book's last move, and its order lets neighbours share subtrees.
func (g *generator) minimax(ctx context.Context, scores book.Book, b *board.Board) (int, error) {
	if b.Over() {
		return -probe.Win(probe.Left(b) + 1), nil
	}
	if known, ok := scores.At(book.IndexOf(b)); ok {
		return known, nil
	}
	if b.Played() == book.Depth {
		score, err := g.solve(ctx, b, func() []byte { return scores })
		if err == nil {
			scores.Set(b, score)
		}
		return score, err
	}
	best := math.MinInt
	for col := range cols {
		if b.Drop(col) != nil {
			continue
		}
		reply, err := g.minimax(ctx, scores, b)
		if err != nil {
			return 0, err
		}
		b.Undo()
		best = max(best, -reply)
	}
	scores.Set(b, best)
	return best, nil
}
