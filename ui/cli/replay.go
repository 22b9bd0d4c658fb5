package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"dropline/ui/internal/mode"
	"dropline/ui/internal/page"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

func newReplayCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "replay LOG",
		Short: "Step through the log of a game",
		Long: `Step through a log of either game, by frame or by move, or let it play. A game
of ConnectN can go on to the review. In a pipe, print the last frame.
A LOG of - is standard input.`,
		Example: `  dropline replay game.log
  dropline replay game.log | tail -n 1  how did it end?
  zcat game.log.gz | dropline replay -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, []string{"LOG"}, 1); err != nil {
				return err
			}
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			if args[0] == "-" && isScreen(os.Stdin) {
				return errors.New(`LOG is "-", but standard input is a terminal: pipe a log in, or name its file`)
			}
			log, err := openReplay(cmd.Context(), args[0])
			if err != nil {
				return failure(err)
			}
			defer log.Close()
			if options.Headless {
				return failure(printLastFrame(log))
			}
			return play(cmd.Context(), options, "", os.Stdin, func(_ *screen.Env, modes mode.Table) screen.Route { return page.Replay(modes, log) })
		},
	}
	flags.addScreen(cmd)
	return cmd
}

// openReplay opens a log, and tells someone watching if that takes a while.
func openReplay(ctx context.Context, path string) (*replay.Log, error) {
	if isScreen(os.Stderr) {
		defer time.AfterFunc(time.Second, func() { complain("reading a long log...") }).Stop()
	}
	if path == "-" {
		return replay.Read(ctx, "standard input", standardInput(ctx))
	}
	return replay.Open(ctx, path)
}

func printLastFrame(log *replay.Log) error {
	frame, err := log.Frame(log.Len() - 1)
	if err != nil {
		return err
	}
	switch undecided := frame.Kind == replay.ConnectN && frame.Announcement() == ""; {
	case log.CutShort() && undecided:
		complain("the log is cut short, before its verdict; this is its last whole frame")
	case log.CutShort():
		complain("the log is cut short; this is its last whole frame")
	case undecided:
		complain("the log ends before a verdict: the game was left, or the log is cut short")
	}
	out := newOutput()
	fmt.Fprintln(out, frame)
	return out.flush()
}
