package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/solve"
)

// maxThreads is far more than any machine gains from.
const maxThreads = 1024

type solveFlags struct {
	board            boardFlags
	question         solve.Question
	threads, timeout string
	asJSON, noBook   bool
}

func newSolveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve [POSITION...]",
		Short: "Print the exact score of ConnectN positions",
		Long: `Print POSITION SCORE for each argument, or else for each position on standard
input. A position is its columns in order (4453, 4 4 5 3 or ddec), a link, a FEN,
a picture, JSON or a row of the UCI data set. An empty line is the empty board,
and a score or a note may follow a position on its line.

The score is for the player to move: 0 is a draw, a win is positive and a loss
negative, and the sooner the game ends, the further the score is from 0.`,
		Example: `  dropline solve 4453
  dropline solve --all ''                a score for each first move
  dropline solve --best --zero-based '[3, 3, 4, 2]'
  dropline solve --rows 4 --cols 4 --n 3 ''
  dropline connectn --moves 4453 </dev/null | dropline solve
  dropline solve --json --weak --timeout 2s < positions.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := flags.board.options(cmd)
			if err != nil {
				return err
			}
			work, err := flags.batch(cmd, newOutput())
			if err != nil {
				return err
			}
			refused, err := work.Run(cmd.Context(), readPositions(cmd.Context(), args, options))
			if err == nil && refused > 0 {
				return errReported
			}
			return failure(err)
		},
	}
	flags.board.add(cmd)
	cmd.Flags().StringVar(&flags.threads, "threads", "", "search with `COUNT` threads (default: one a core)")
	cmd.Flags().StringVar(&flags.timeout, "timeout", "", "give up on a position after `TIME`, such as 2s, and print unknown")
	cmd.Flags().BoolVar(&flags.question.AllColumns, "all", false, "print the score of each column, and - for a full one")
	cmd.Flags().BoolVar(&flags.question.Weak, "weak", false, "print only 1 for a win, 0 for a draw or -1 for a loss, which is quicker")
	cmd.Flags().BoolVar(&flags.question.Best, "best", false, "add the best column, and best play to the end")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&flags.noBook, "no-book", false, "search even where the opening book knows")
	complete(cmd, "threads")
	complete(cmd, "timeout")
	return cmd
}

func (f *solveFlags) batch(cmd *cobra.Command, out *output) (work solve.Batch, err error) {
	work = solve.Batch{Question: f.question, Solver: solver.Options{NoBook: f.noBook}, Progress: statusLine(), Flush: out.flush, Complain: complain}
	if cmd.Flags().Changed("threads") {
		if work.Solver.Threads, err = parseNumber("--threads", f.threads, 1, maxThreads); err != nil {
			return work, err
		}
	}
	if cmd.Flags().Changed("timeout") {
		if work.Timeout, err = parseTimeout(f.timeout); err != nil {
			return work, err
		}
	}
	work.Print = func(result solve.Result) error {
		if f.asJSON {
			return batch.WriteJSON(out, result)
		}
		_, err := fmt.Fprintln(out, result)
		return err
	}
	return work, nil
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
