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

// boardFlags holds the flags that say how to read a position, as they were typed.
type boardFlags struct {
	rows, cols, n string
	zeroBased     bool
}

// addShape adds --rows, --cols and --n.
func (f *boardFlags) addShape(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.rows, "rows", "6", "the board has `ROWS` rows")
	cmd.Flags().StringVar(&f.cols, "cols", "7", "the board has `COLS` columns")
	cmd.Flags().StringVar(&f.n, "n", "4", "`N` in a row wins")
	for _, flag := range []string{"rows", "cols", "n"} {
		complete(cmd, flag)
	}
}

// add adds those and --zero-based, for a command that reads positions.
func (f *boardFlags) add(cmd *cobra.Command) {
	f.addShape(cmd)
	cmd.Flags().BoolVar(&f.zeroBased, "zero-based", false, "read lists of columns as counting from 0; output still counts from 1")
}

// options checks the flags. The Shape of its result is the board that they give.
func (f *boardFlags) options(cmd *cobra.Command) (options notation.Options, err error) {
	options.ZeroBased = f.zeroBased
	for _, flag := range []struct {
		name, text string
		value      *int
		most       int
	}{
		{"rows", f.rows, &options.Given.Rows, board.MaxCells},
		{"cols", f.cols, &options.Given.Cols, board.MaxCells},
		{"n", f.n, &options.Given.N, math.MaxInt},
	} {
		if !cmd.Flags().Changed(flag.name) {
			continue
		}
		*flag.value, err = parseNumber("--"+flag.name, flag.text, 1, flag.most)
		if err != nil {
			return options, err
		}
	}
	return options, options.Shape().Validate()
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
