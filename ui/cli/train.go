package cli

import (
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/train"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

func newTrainCommand() *cobra.Command {
	var reading boardFlags
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "train [POSITION]",
		Short: "Learn to win ConnectN from the first move",
		Long: `Play a won game to its end: as X from the empty board, or from POSITION, in any
notation that solve reads. A move that gives the win away is taken back, and its
position comes back later. In a pipe, print the move to learn and its reason, for
POSITION or for each position on standard input.`,
		Example: `  dropline train
  dropline train 444442
  echo 444442 | dropline train --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, []string{"POSITION"}, 0, 1); err != nil {
				return err
			}
			if len(args) == 0 && isScreen(os.Stdin) {
				args = []string{""}
			}
			ctx, teacher := cmd.Context(), train.New(coach.New(judge.New(judge.Options{})), engine.New())
			positions := readArguments(ctx, args, reading.reading, func(text textFile) iter.Seq[batch.Input] { return text.positions(reading.reading) })
			if !flags.json && onScreen() {
				all := slices.Collect(positions)
				if len(all) == 1 && all[0].Err == nil && teacher.Check(ctx, all[0].Board) == nil {
					return flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route {
						return mode.Of[*connectn.Mode](modes).Train(all[0].Board)
					})
				}
				positions = slices.Values(all)
			}
			count, err := printAnswers(ctx, answers{asJSON: flags.json, gap: "\n", workers: 1}, positions, func() func(context.Context, batch.Input) answer {
				return func(ctx context.Context, in batch.Input) answer { return teach(ctx, teacher, in) }
			})
			if count == 0 && err == nil {
				complain(`the input holds no position: for the empty board, run dropline train ""`)
			}
			return err
		},
	}
	reading.add(cmd)
	flags.addPlayer(cmd)
	addFlag(cmd, &flags.seed, "seed", "fix the defence with the whole number `N`", seedNumber)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON object for each position")
	return cmd
}

// taughtMove is the move to learn, as a script gets it.
type taughtMove struct {
	board.Shape
	Moves  string   `json:"moves"`
	Column int      `json:"column"`
	Reason string   `json:"reason"`
	Open   []int    `json:"open,omitempty"`
	Rules  []string `json:"rules,omitempty"`
}

func teach(ctx context.Context, teacher *train.Teacher, in batch.Input) answer {
	if in.Err != nil {
		return answer{Input: in}
	}
	var advice train.Advice
	err := teacher.Check(ctx, in.Board)
	if err == nil {
		advice, err = teacher.Advise(ctx, in.Board, nil)
	}
	if err != nil {
		in.Err = in.Refuse(err)
		return answer{Input: in}
	}
	taught := taughtMove{Shape: in.Board.Shape(), Moves: in.Board.Notation(), Column: advice.Col + 1, Reason: advice.Reason}
	for _, col := range advice.Open {
		taught.Open = append(taught.Open, col+1)
	}
	if advice.Keeps != nil {
		taught.Rules = advice.Keeps.Rules()
	}
	return answer{in, taught, func(w io.Writer) {
		lines := slices.Concat(diagram(in.Board, nil), draw.Wrap(taught.Reason, pageWidth))
		for i, rule := range taught.Rules {
			lines = append(lines, draw.Wrap(fmt.Sprintf("%d. %s", i+1, rule), pageWidth)...)
		}
		fmt.Fprintln(w, strings.Join(lines, "\n"))
	}}
}
