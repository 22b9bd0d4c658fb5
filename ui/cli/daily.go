package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/puzzle"
	"dropline/ui/cli/internal/worksheet"
	"dropline/ui/internal/page/menu"
)

func newDailyCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "daily",
		Short: "Open today's puzzle and today's line",
		Long: `Open the daily ConnectN puzzle and the daily line of Linesweeper, which are the
same for everyone. In a pipe, print the puzzle without its answer.`,
		Example:           "  dropline daily --name Ada",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, nil, 0); err != nil {
				return err
			}
			if onScreen() {
				return flags.open(cmd, menu.OpenPuzzles)
			}
			today := time.Now()
			posed, err := puzzle.Daily(cmd.Context(), today)
			if err != nil {
				return failure(err)
			}
			out := newOutput()
			fmt.Fprintln(out, "The daily puzzle of", today.Format(time.DateOnly))
			worksheet.WritePuzzle(out, 1, posed)
			return failure(out.flush())
		},
	}
	flags.addPlayer(cmd)
	return cmd
}
