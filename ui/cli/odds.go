package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"dropline/linesweeper"
	"dropline/linesweeper/odds"
)

func newOddsCommand() *cobra.Command {
	var asJSON, safeStart bool
	cmd := &cobra.Command{
		Use:   "odds MINES LINE",
		Short: "Print the odds and the best play on a Linesweeper line",
		Long: `Print the chance of a mine at every position of LINE, the best action, and the
final score that best play averages. LINE has a dot for each hidden position and
0, 1 or 2 for each revealed one. On long lines the action and the score may be
estimates, and then say so; the chances are always exact.`,
		Example: `  dropline odds 4 ..101..1....
  dropline odds 2 ........ --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			line, err := parseOddsLine(unshield(args))
			if err != nil {
				return err
			}
			if safeStart {
				line = line.WithSafeStart()
			}
			return failure(printOdds(cmd.Context(), args[1], line, asJSON))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().BoolVar(&safeStart, "safe-start", false, "allow for a first reveal that is never a mine")
	return cmd
}

func parseOddsLine(args []string) (odds.Line, error) {
	if err := countArgs(args, []string{"MINES", "LINE"}, 2); err != nil {
		return odds.Line{}, err
	}
	mines, err := parseNumber("MINES", args[0], 0, math.MaxInt)
	if err != nil {
		return odds.Line{}, err
	}
	line, err := odds.Parse(mines, args[1])
	if err != nil {
		return odds.Line{}, fmt.Errorf("MINES is %d and LINE is %.60q: %w", mines, args[1], err)
	}
	return line, nil
}

type oddsJSON struct {
	MineProbability []float64 `json:"mine_probability"`
	Best            struct {
		Action   string `json:"action"`
		Position int    `json:"position,omitempty"`
	} `json:"best"`
	ExpectedScore float64   `json:"expected_score"`
	Exact         bool      `json:"exact"`
	Bounds        []float64 `json:"bounds,omitempty"`
}

func printOdds(ctx context.Context, cells string, line odds.Line, asJSON bool) error {
	advice, err := line.Advise(ctx)
	if err != nil {
		return err
	}
	out := newOutput()
	if !asJSON {
		printOddsTable(out, cells, line.MineProbabilities(), advice)
		return out.flush()
	}
	report := oddsJSON{MineProbability: line.MineProbabilities(), ExpectedScore: tidy(advice.Expected), Exact: advice.Exact}
	report.Best.Action, report.Best.Position = "reveal", advice.Position
	if advice.Position == odds.Bank {
		report.Best.Action = "bank"
	}
	if !advice.Exact {
		report.Bounds = []float64{tidy(advice.Low), tidy(advice.High)}
	}
	return out.printJSON(report)
}

// tidy drops the rounding noise of a long sum, so that 5.75 prints as 5.75.
func tidy(score float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(score, 'g', 14, 64), 64)
	return rounded
}

func printOddsTable(out io.Writer, cells string, chances []float64, advice odds.Advice) {
	fmt.Fprintln(out, "position  shows    mine")
	for i, chance := range chances {
		text := fmt.Sprintf("%.1f%%", min(max(100*chance, 0.1), 99.9)) // A doubt never reads as a certainty.
		switch {
		case linesweeper.Cell(cells[i]) != linesweeper.Hidden:
			text = "-"
		case chance == 0:
			text = "0%"
		case chance == 1:
			text = "100%"
		}
		fmt.Fprintf(out, "%8d  %5c  %6s", i+1, cells[i], text)
		if i+1 == advice.Position {
			fmt.Fprint(out, "  <- best")
		}
		fmt.Fprintln(out)
	}
	action := fmt.Sprint("reveal position ", advice.Position)
	if advice.Position == odds.Bank {
		action = "bank"
	}
	if advice.Exact {
		fmt.Fprintf(out, "\nBest play: %s.\nExpected score: %.2f (exact).\n", action, advice.Expected)
	} else {
		fmt.Fprintf(out, "\nBest play, by estimate: %s.\nExpected score: about %.2f (an estimate; the truth is between %.2f and %.2f).\n",
			action, advice.Expected, math.Floor(100*advice.Low)/100, math.Ceil(100*advice.High)/100)
	}
}
