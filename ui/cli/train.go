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
			ctx, options := cmd.Context(), reading.reading
			positions := readArguments(ctx, args, options, func(text textFile) iter.Seq[batch.Input] { return text.positions(options) })
			if flags.json || !onScreen() {
				return printTaughtMoves(ctx, positions, flags.json)
			}
			all := slices.Collect(positions)
			if len(all) != 1 || all[0].Err != nil || newTeacher().Check(ctx, all[0].Board) != nil {
				return printTaughtMoves(ctx, slices.Values(all), false)
			}
			return flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route {
				return mode.Of[*connectn.Mode](modes).Train(all[0].Board)
			})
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

func newTeacher() *train.Teacher {
	return train.New(coach.New(judge.New(judge.Options{})), engine.New())
}

func printTaughtMoves(ctx context.Context, positions iter.Seq[batch.Input], asJSON bool) error {
	_, err := answers{asJSON: asJSON, gap: "\n", newAnswerer: func() answerer {
		teacher := newTeacher()
		return func(ctx context.Context, in batch.Input, _ bool) (answer, error) { return teach(ctx, teacher, in) }
	}}.print(ctx, positions)
	return err
}

func teach(ctx context.Context, teacher *train.Teacher, in batch.Input) (answer, error) {
	if err := teacher.Check(ctx, in.Board); err != nil {
		return answer{}, in.Refuse(err)
	}
	advice, err := teacher.Advise(ctx, in.Board, nil)
	if err != nil {
		return answer{}, in.Refuse(err)
	}
	taught := taughtMove{Shape: in.Board.Shape(), Moves: in.Board.Notation(), Column: advice.Col + 1, Reason: advice.Reason}
	for _, col := range advice.Open {
		taught.Open = append(taught.Open, col+1)
	}
	if advice.Keeps != nil {
		taught.Rules = advice.Keeps.Rules()
	}
	return answer{taught, func(w io.Writer) {
		lines := slices.Concat(diagram(in.Board, nil), draw.Wrap(taught.Reason, pageWidth))
		for i, rule := range taught.Rules {
			lines = append(lines, draw.Wrap(fmt.Sprintf("%d. %s", i+1, rule), pageWidth)...)
		}
		fmt.Fprintln(w, strings.Join(lines, "\n"))
	}}, nil
}
