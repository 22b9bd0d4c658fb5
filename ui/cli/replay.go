package cli

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"dropline/ui/internal/mode"
	"dropline/ui/internal/page"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

func newReplayCommand() *cobra.Command {
	var flags playFlags
	var n int
	cmd := &cobra.Command{
		Use:   "replay LOG",
		Short: "Step through the log of a game",
		Long: `Step through a log of either game, by frame or by move, or let it play. A game
of ConnectN can go on to the review. In a pipe, print the last frame.
A LOG of - is standard input.

ConnectN is checked against its rules from frame to frame. The first frame that
breaks one is reported, with status 1. A log does not say how many in a row win,
so a win that is missed to the end shows only with --n.`,
		Example: `  dropline replay game.log
  dropline replay game.log | tail -n 1  how did it end?
  dropline replay --n 4 student.log     does it keep to the rules?
  zcat game.log.gz | dropline replay -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, []string{"LOG"}, 1); err != nil {
				return err
			}
			if args[0] == "-" && isScreen(os.Stdin) {
				return errors.New(`LOG is "-", but standard input is a terminal: pipe a log in, or name its file`)
			}
			text, err := openText(cmd.Context(), args[0])
			if err != nil {
				return failure(err)
			}
			defer text.close()
			log, err := text.readLog()
			if err != nil {
				return failure(err)
			}
			broken := log.Check(n)
			if onScreen() {
				err = flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route { return page.Replay(modes, log, broken) })
			} else {
				err = failure(printLastFrame(log))
			}
			if err == nil && broken != nil {
				return failure(fmt.Errorf("%s: %w", text.name(), broken))
			}
			return err
		},
	}
	flags.addScreen(cmd)
	addFlag(cmd, &n, "n", "check ConnectN for `N` in a row to win", wholeNumber(1, math.MaxInt))
	return cmd
}

func (t textFile) name() string {
	if t.path == "-" {
		return "standard input"
	}
	return t.path
}

// readLog reads the text as a log, and tells someone watching if that takes a while.
func (t textFile) readLog() (*replay.Log, error) {
	defer statusLine().Follow(func() string { return "Reading a long log (ctrl+c stops)" })()
	return replay.Read(t.name(), t)
}

func printLastFrame(log *replay.Log) error {
	frame := log.Frame(log.Len() - 1)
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
