package cli

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/solver"
	"dropline/ui/cli/internal/solve"
	"dropline/ui/internal/term/driver"
)

// maxThreads is far more than any machine gains from.
const maxThreads = 1024

type solveFlags struct {
	shape               [3]string
	threads, timeout    string
	all, asJSON, noBook bool
}

func newSolveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve [MOVES...]",
		Short: "Print the exact score of ConnectN positions",
		Long: `Print MOVES SCORE for each argument, or else for each line of standard input.
A position is its columns in order, as 4453 or 4,4,12. An empty line is the empty
board, and anything after the moves on a line is ignored.

The score is for the player to move: 0 is a draw, a win is positive and a loss
negative, and the sooner the game ends, the further the score is from 0.`,
		Example: `  dropline solve 4453
  dropline solve --all ''                a score for each first move
  dropline solve --rows 4 --cols 4 --n 3 ''
  dropline solve --json --timeout 2s < positions.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			out := newOutput()
			batch, err := flags.batch(cmd, out)
			if err != nil {
				return err
			}
			positions := solve.Arguments(unshield(args))
			if len(args) == 0 {
				positions = solve.Lines(driver.Pipe{In: os.Stdin, Flush: out.flush}.Reader(cmd.Context()))
			}
			refused, err := batch.Run(cmd.Context(), positions)
			if err == nil && refused > 0 {
				return errReported
			}
			return failure(err)
		},
	}
	cmd.Flags().StringVar(&flags.shape[0], "rows", "6", "the board has `ROWS` rows")
	cmd.Flags().StringVar(&flags.shape[1], "cols", "7", "the board has `COLS` columns")
	cmd.Flags().StringVar(&flags.shape[2], "n", "4", "`N` in a row wins")
	cmd.Flags().StringVar(&flags.threads, "threads", "", "search with `COUNT` threads (default: one a core)")
	cmd.Flags().StringVar(&flags.timeout, "timeout", "", "give up on a position after `TIME`, such as 2s, and print unknown")
	cmd.Flags().BoolVar(&flags.all, "all", false, "print the score of each column, and - for a full one")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&flags.noBook, "no-book", false, "search even where the opening book knows")
	for _, flag := range []string{"rows", "cols", "n", "threads", "timeout"} {
		complete(cmd, flag)
	}
	return cmd
}

func (f *solveFlags) batch(cmd *cobra.Command, out *output) (batch solve.Batch, err error) {
	if batch.Shape, err = parseShape([]string{"--rows", "--cols", "--n"}, f.shape[:]); err != nil {
		return batch, err
	}
	options := solver.Options{NoBook: f.noBook}
	if cmd.Flags().Changed("threads") {
		if options.Threads, err = parseNumber("--threads", f.threads, 1, maxThreads); err != nil {
			return batch, err
		}
	}
	if cmd.Flags().Changed("timeout") {
		if batch.Timeout, err = parseTimeout(f.timeout); err != nil {
			return batch, err
		}
	}
	if isScreen(os.Stderr) {
		batch.Progress = os.Stderr
	}
	batch.Solver, batch.AllColumns, batch.Refuse = solver.New(options), f.all, complain
	batch.Print = func(result solve.Result) error {
		if f.asJSON {
			return out.printJSON(result)
		}
		fmt.Fprintln(out, result)
		return out.flush()
	}
	return batch, nil
}

// parseTimeout reads a duration, in which a bare number is seconds.
func parseTimeout(text string) (time.Duration, error) {
	withUnit := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		withUnit += "s"
	}
	timeout, err := time.ParseDuration(withUnit)
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("--timeout is %q, but must be a time above 0, such as 500ms, 2s or 1m", text)
	}
	return timeout, nil
}
