package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/logs"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/term"
)

// boardFlags holds the flags that say how to read a position.
type boardFlags struct{ reading notation.Options }

// addShape adds --rows, --cols and --n, and has cmd check that they give a board.
func (f *boardFlags) addShape(cmd *cobra.Command) {
	cmd.PreRunE = func(*cobra.Command, []string) error { return f.reading.Shape().Validate() }
	given := &f.reading.Given
	addFlag(cmd, &given.Rows, "rows", "the board has `ROWS` rows (default 6)", wholeNumber(1, board.MaxCells))
	addFlag(cmd, &given.Cols, "cols", "the board has `COLS` columns (default 7)", wholeNumber(1, board.MaxCells))
	addFlag(cmd, &given.N, "n", "`N` in a row wins (default 4)", wholeNumber(1, math.MaxInt))
}

// add adds those and the flags that settle a form, for a command that reads positions.
func (f *boardFlags) add(cmd *cobra.Command) {
	f.addShape(cmd)
	f.addZeroBased(cmd)
	reading := &f.reading
	addChoice(cmd, &reading.Format, "format", "read positions in one `FORM`: columns, scored, letters, record, link, fen, picture, json or table", notation.Formats())
	cmd.Flags().StringVar(&reading.Field, "field", "", "the position is in the `FIELD` with this name, or number from 1")
	addChoice(cmd, &reading.Cells, "cells", "a board's cells are in this `ORDER`: rows (from the top), rows-up, columns (from the bottom) or columns-down", notation.CellOrders())
	cmd.Flags().StringVar(&reading.First, "first", "", "the `PIECE` that starts, as the boards draw it")
	cmd.Flags().StringVar(&reading.Mover, "mover", "", "the `PIECE` that is to move on every board")
	cmd.Flags().StringVar(&reading.Turn, "turn", "", "the piece to move is in the `FIELD` with this name, or number from 1")
	cmd.MarkFlagsMutuallyExclusive("first", "mover", "turn")
	for _, flag := range []string{"field", "first", "mover", "turn"} {
		complete(cmd, flag)
	}
}

func (f *boardFlags) addZeroBased(cmd *cobra.Command) {
	f.reading.HasFlag = func(name string) bool { return cmd.Flags().Lookup(name) != nil }
	cmd.Flags().BoolFunc("zero-based", "read lists of columns as counting from 0; output still counts from 1", func(text string) (err error) {
		f.reading.ZeroBased, err = strconv.ParseBool(text)
		f.reading.OneBased = !f.reading.ZeroBased
		return err
	})
}

// textFile is a file or a pipe, as text. Reading it gives up when its context ends.
type textFile struct {
	*bufio.Reader
	path string
	// again is the text once more. It is nil for a pipe, whose writer may be waiting for an answer.
	again io.Reader
	file  *os.File // nil for standard input
}

// openText opens the file at path, which is standard input for -.
func openText(ctx context.Context, path string) (text textFile, err error) {
	text.path = path
	if path != "-" {
		text.file, err = term.Open(ctx, path)
	}
	if err != nil {
		return text, fmt.Errorf("cannot read %q: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	file := cmp.Or(text.file, os.Stdin)
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		from, _ := file.Seek(0, io.SeekCurrent) // The shell may have read some of standard input.
		text.again = logs.Text(term.Pipe{In: io.NewSectionReader(file, from, info.Size())}.Reader(ctx))
	}
	text.Reader = bufio.NewReader(logs.Text(term.Pipe{In: file}.Reader(ctx)))
	return text, nil
}

func (t textFile) close() { _ = t.file.Close() }

// standardInput returns standard input as a reader that gives up when ctx ends.
func standardInput(ctx context.Context) io.Reader { return term.Pipe{In: os.Stdin}.Reader(ctx) }

// fromFile returns what read finds in the file at path.
func fromFile(ctx context.Context, path string, read func(textFile) iter.Seq[batch.Input]) iter.Seq[batch.Input] {
	return func(yield func(batch.Input) bool) {
		text, err := openText(ctx, path)
		if err != nil {
			yield(batch.Input{Index: 1, Err: err})
			return
		}
		defer text.close()
		read(text)(yield)
	}
}

// readFile returns the positions in the file at path.
func readFile(ctx context.Context, path string, options notation.Options) iter.Seq[batch.Input] {
	return fromFile(ctx, path, func(text textFile) iter.Seq[batch.Input] { return text.positions(options) })
}

func (t textFile) positions(options notation.Options) iter.Seq[batch.Input] {
	options.Live = t.again == nil
	options.Again = t.again
	return batch.Stream(t, options)
}

// pathLike matches what is more likely the name of a file than a mistyped position.
var pathLike = regexp.MustCompile(`^(?:\.{0,2}/|[\w.-]*[^\d/ryxo.:][\w.-]*/)\S*$|^[^:?]*\w\.[a-zA-Z]\w+$`)

// namesFile reports whether an argument is a file's name, given whether it is a position.
func namesFile(arg string, isPosition bool) (bool, error) {
	info, err := os.Stat(arg)
	if isPosition && err == nil && !info.IsDir() {
		return false, fmt.Errorf("it is both a position and a file: write ./%s for the file, or put a space after the position", arg)
	}
	return arg == "-" || !isPosition && (err == nil || pathLike.MatchString(arg)), nil
}

// readArguments returns each argument's position, or what read finds in the file that
// it names. Without any it reads standard input.
func readArguments(ctx context.Context, args []string, options notation.Options, read func(textFile) iter.Seq[batch.Input]) iter.Seq[batch.Input] {
	return inSeries(args, func(i int, arg string) iter.Seq[batch.Input] {
		position, err := notation.Parse(arg, options)
		isFile, ambiguous := namesFile(arg, err == nil)
		if isFile {
			return fromFile(ctx, arg, read)
		}
		in := batch.Input{Position: position, Index: 1, Source: fmt.Sprint("argument ", i+1)}
		if err := cmp.Or(err, ambiguous); err != nil {
			in.Err = fmt.Errorf("%s: %.60q: %w", in.Source, arg, err)
		}
		return slices.Values([]batch.Input{in})
	})
}

// inSeries numbers the inputs of each argument on from those before, and has the messages
// about a file say which of several it is. No argument is standard input.
func inSeries(args []string, read func(i int, arg string) iter.Seq[batch.Input]) iter.Seq[batch.Input] {
	if len(args) == 0 {
		args = []string{"-"}
	}
	return func(yield func(batch.Input) bool) {
		index := 0
		for i, arg := range args {
			before := index
			for in := range read(i, arg) {
				in.Index += before
				index = in.Index
				if len(args) > 1 && in.Source != "" && !strings.HasPrefix(in.Source, "argument") {
					in.Source = arg + ": " + in.Source
					if in.Err != nil {
						in.Err = fmt.Errorf("%s: %w", arg, in.Err)
					}
				}
				if !yield(in) {
					return
				}
			}
			if index == before {
				complain(textFile{path: arg}.name() + " is empty: there is no position in it")
			}
		}
	}
}
