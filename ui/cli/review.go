package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

func newReviewCommand() *cobra.Command {
	var flags boardFlags
	var screenFlags playFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "review [GAME]",
		Short: "Find the mistakes in a game of ConnectN, and say why",
		Long: `Judge every move of a game, explain the mistakes, and give each side's accuracy.
GAME is moves in any notation that solve reads, a log, or a file with one game a
line. On a terminal it opens the study board, which is empty without GAME. In a
pipe the games are read from standard input, and printed with their notes.

A move is marked ?? if it gives away a win or a draw, misses a win in one, or
allows one that could be avoided, and ? if that is only an estimate.`,
		Example: `  dropline review 45423434525272
  dropline review game.log
  dropline match easy hard --json | dropline review --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("extra argument %q: give one GAME, in quotes if it has spaces", args[1])
			}
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			games := reviewStream(ctx, standardInput(ctx), "standard input", options)
			if len(args) == 1 && args[0] != "-" {
				games = reviewArgument(ctx, args[0], options)
			}
			if !asJSON && onScreen() {
				if len(args) == 0 {
					games = batch.Arguments([]string{""}, options)
				}
				return reviewOnTerminal(cmd, &screenFlags, games)
			}
			return printReviews(ctx, games, asJSON)
		},
	}
	flags.add(cmd)
	screenFlags.addScreen(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each game")
	return cmd
}

// reviewOnTerminal opens the study board at a lone game, and prints any more than one.
func reviewOnTerminal(cmd *cobra.Command, flags *playFlags, games iter.Seq[batch.Input]) error {
	all := slices.Collect(games)
	if len(all) != 1 || all[0].Err != nil {
		return printReviews(cmd.Context(), slices.Values(all), false)
	}
	return flags.open(cmd, func(_ *screen.Env, modes mode.Table) screen.Route {
		return mode.Of[*connectn.Mode](modes).StudyGame(all[0].Position)
	})
}

// printReviews prints each review as it is ready, and goes on past what is no game.
func printReviews(ctx context.Context, games iter.Seq[batch.Input], asJSON bool) (status error) {
	out, c, gap := newOutput(), coach.New(judge.New(judge.Options{})), ""
	var doubts batch.Doubts
	empty := true
	for in := range games {
		empty = false
		if ctx.Err() != nil {
			return failure(ctx.Err())
		}
		if in.Err != nil {
			complain(in.Err.Error())
			status = errReported
			continue
		}
		if message, ok := doubts.Message(in); ok {
			complain(message)
		}
		judged, err := judgeGame(ctx, c, in)
		switch {
		case err == nil && asJSON:
			err = out.printJSON(newReviewedGame(in, judged))
		case err == nil:
			fmt.Fprint(out, gap)
			writeReview(out, in, judged)
			gap, err = "\n", out.flush()
		}
		if err != nil {
			return failure(err)
		}
	}
	if empty {
		complain("the input holds no game")
	}
	return status
}

// judgeGame reviews a game, and tells someone watching if that takes a while.
func judgeGame(ctx context.Context, c *coach.Coach, in batch.Input) (coach.Review, error) {
	started, progress := time.Now(), statusLine()
	defer progress.Clear()
	return c.Review(ctx, in.Board, in.Invented, func(judged coach.Review) {
		if time.Since(started) > time.Second {
			progress.Show(fmt.Sprintf("Judged %d of %d moves (ctrl+c stops)", len(judged), in.Board.Played()-in.Invented))
		}
	})
}
