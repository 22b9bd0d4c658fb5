package cli

import (
	"context"
	"io"
	"iter"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/term"
)

// boardFlags holds the flags that say how to read a position.
type boardFlags struct{ reading notation.Options }

// addShape adds --rows, --cols and --n.
func (f *boardFlags) addShape(cmd *cobra.Command) {
	given := &f.reading.Given
	addFlag(cmd, &given.Rows, "rows", "the board has `ROWS` rows (default 6)", wholeNumber(1, board.MaxCells))
	addFlag(cmd, &given.Cols, "cols", "the board has `COLS` columns (default 7)", wholeNumber(1, board.MaxCells))
	addFlag(cmd, &given.N, "n", "`N` in a row wins (default 4)", wholeNumber(1, math.MaxInt))
}

// add adds those and the flags that settle a form, for a command that reads positions.
func (f *boardFlags) add(cmd *cobra.Command) {
	f.addShape(cmd)
	cmd.Flags().BoolVar(&f.reading.ZeroBased, "zero-based", false, "read lists of columns as counting from 0; output still counts from 1")
}

// options checks the flags. The Shape of its result is the board that they give.
func (f *boardFlags) options(*cobra.Command) (notation.Options, error) {
	return f.reading, f.reading.Shape().Validate()
}

// readFile returns the positions in the file at path, which is standard input for -.
func readFile(ctx context.Context, path string, options notation.Options) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		text := standardInput(ctx)
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				yield(batch.Input{Err: err})
				return
			}
			defer file.Close()
			text = term.Pipe{In: file, Flush: func() error { return nil }}.Reader(ctx)
		}
		batch.Stream(text, options)(yield)
	}
}

// readPositions returns the arguments or, without any or for -, what standard input holds.
func readPositions(ctx context.Context, args []string, options notation.Options) iter.Seq[batch.Input] {
	if len(args) > 0 && !slices.Equal(args, []string{"-"}) {
		return batch.Arguments(args, options)
	}
	return batch.Stream(standardInput(ctx), options)
}

// standardInput returns standard input as a reader that gives up when ctx ends.
func standardInput(ctx context.Context) io.Reader {
	return term.Pipe{In: os.Stdin, Flush: func() error { return nil }}.Reader(ctx)
}
