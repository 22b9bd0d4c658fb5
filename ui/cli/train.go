package cli

import (
	"context"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/train"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

func newTrainCommand() *cobra.Command {
	var form boardFlags
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "train [POSITION]",
		Short: "Learn to win ConnectN from the first move",
		Long: `Play a won game to its end: as X from the empty board, or from POSITION, in any
notation that solve reads. A move that gives the win away is taken back, and its
position comes back later. In a pipe, print the move to learn and its reason, for
POSITION or for each position on standard input.`,
		Example: `  dropline train
  dropline train 444442`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, []string{"POSITION"}, 0, 1); err != nil {
				return err
			}
			if len(args) == 0 && isScreen(os.Stdin) {
				args = []string{""}
			}
			ctx, teacher := cmd.Context(), train.New(coach.New(judge.New(judge.Options{})), engine.New())
			positions := readArguments(ctx, args, form.reading, func(text textFile) iter.Seq[batch.Input] { return text.positions(form.reading) })
			if !onScreen() {
				return printTaughtMoves(ctx, teacher, positions)
			}
			all := slices.Collect(positions)
			if len(all) != 1 || all[0].Err != nil || teacher.Check(ctx, all[0].Board) != nil {
				return printTaughtMoves(ctx, teacher, slices.Values(all))
			}
			return flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route {
				return mode.Of[*connectn.Mode](modes).Train(all[0].Board)
			})
		},
	}
	form.add(cmd)
	flags.addPlayer(cmd)
	return cmd
}

func printTaughtMoves(ctx context.Context, teacher *train.Teacher, positions iter.Seq[batch.Input]) error {
	teach := func(ctx context.Context, in batch.Input, _ bool) (answer, error) {
		if err := teacher.Check(ctx, in.Board); err != nil {
			return answer{}, in.Refuse(err)
		}
		advice, err := teacher.Advise(ctx, in.Board, nil)
		return answer{text: func(w io.Writer) {
			writeText(w, "", advice.Reason)
			writeRules(w, advice.Keeps)
		}}, err
	}
	_, err := answers{gap: "\n", workers: 1, newAnswerer: func() answerer { return teach }}.print(ctx, positions)
	return err
}
