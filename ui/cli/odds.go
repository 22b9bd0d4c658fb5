package cli

import (
	"context"
	"fmt"
	"iter"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dropline/ui/cli/internal/batch"
	"dropline/ui/cli/internal/odds"
)

var oddsArgs = []string{"MINES", "LINE"}

type oddsFlags struct{ asJSON, safeStart bool }

func newOddsCommand() *cobra.Command {
	var flags oddsFlags
	cmd := &cobra.Command{
		Use:   "odds [MINES [LINE]]",
		Short: "Print the odds and the best play on a Linesweeper line",
		Long: `Print the chance of a mine at every position of LINE, the best action, and the
final score that best play averages. LINE has a dot for each hidden position and
0, 1 or 2 for each revealed one, or is the game's own display. On long lines the
action and the score may be estimates, and then say so; the chances are always exact.

What the arguments leave out is read from standard input, a position a line.`,
		Example: `  dropline odds 4 ..101..1....
  dropline odds 1 '_____ __1__ _____ _____' --json
  dropline odds --json < positions.txt    MINES LINE on each line
  dropline odds 4 --json < lines.txt      LINE on each line`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args) },
	}
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&flags.safeStart, "safe-start", false, "allow for a first reveal that is never a mine")
	return cmd
}

func (f oddsFlags) run(ctx context.Context, args []string) (err error) {
	if len(args) > len(oddsArgs) && odds.IsDisplay(args[1]) { // The shell has split it.
		args = []string{args[0], strings.Join(args[1:], " ")}
	}
	if last := len(args) - 1; last >= 0 && args[last] == "-" && !isScreen(os.Stdin) {
		args = args[:last]
	}
	wrongCount := countArgs(args, oddsArgs, len(oddsArgs))
	if len(args) > len(oddsArgs) || wrongCount != nil && isScreen(os.Stdin) {
		return wrongCount
	}
	mines := odds.MinesOnEachLine
	if len(args) > 0 {
		if mines, err = parseNumber("MINES", strings.TrimSpace(args[0]), 0, math.MaxInt); err != nil {
			return err
		}
	}
	if len(args) == len(oddsArgs) {
		position := odds.Parse(mines, args[1])
		if position.Err != nil {
			return position.Err
		}
		_, err = f.answer(ctx, slices.Values([]odds.Position{position}))
		return err
	}
	count, err := f.answer(ctx, odds.Read(standardInput(ctx), mines))
	if err == nil && count == 0 {
		return wrongCount
	}
	return err
}

// answer prints the odds of each position, goes on past bad ones, and counts both.
func (f oddsFlags) answer(ctx context.Context, positions iter.Seq[odds.Position]) (count int, err error) {
	out, refused := newOutput(), 0
	err = batch.Job[odds.Position, odds.Report]{
		NewWorker: func() func(context.Context, odds.Position) odds.Report {
			return func(ctx context.Context, position odds.Position) odds.Report {
				return position.Advise(ctx, f.safeStart)
			}
		},
		Emit: func(report odds.Report) error {
			switch count++; {
			case report.Err != nil:
				refused++
				defer complain(report.Err.Error())
				return out.flush()
			case f.asJSON:
				return batch.WriteJSON(out, report)
			case count-refused > 1:
				fmt.Fprintln(out)
			}
			report.WriteTable(out)
			return nil
		},
		Flush: out.flush,
	}.Run(ctx, positions)
	if err == nil && refused > 0 {
		return count, errReported
	}
	return count, failure(err)
}
