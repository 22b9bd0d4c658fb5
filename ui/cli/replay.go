package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/sitting"
)

func newReplayCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "replay LOG",
		Short: "Step through the log of a game",
		Long: `Step through a log of either game, by frame or by move, or let it play. A game
of ConnectN can go on to the review. In a pipe, print the last frame.`,
		Example: `  dropline replay game.log
  dropline replay game.log | tail -n 1  how did it end?`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(unshield(args), []string{"LOG"}, 1); err != nil {
				return err
			}
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			log, err := openReplay(cmd.Context(), args[0])
			if err != nil {
				return failure(err)
			}
			defer log.Close()
			if options.Headless {
				return failure(printLastFrame(log))
			}
			return play(cmd.Context(), options, "", func(*sitting.Sitting) screen.Route { return screen.Replay{Log: log} })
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
	return replay.Open(ctx, path)
}

func printLastFrame(log *replay.Log) error {
	frame, err := log.Frame(log.Len() - 1)
	if err != nil {
		return err
	}
	if log.CutShort() {
		complain("the log is cut short; this is its last whole frame")
	}
	out := newOutput()
	fmt.Fprintln(out, frame)
	return out.flush()
}
