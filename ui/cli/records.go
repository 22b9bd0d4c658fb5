package cli

import (
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/page/progress"
)

func newRecordsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "records",
		Short: "Print every player's records",
		Long: `Print each player's wins, losses and ties at ConnectN, best scores at
Linesweeper, and daily streak. Only games played in full mode are recorded.`,
		Example: `  dropline records
  dropline records --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := countArgs(args, nil, 0); err != nil {
				return err
			}
			return failure(printRecords(asJSON))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func printRecords(asJSON bool) error {
	totals, err := records.Open(dataDir(), complain).Totals()
	if err != nil {
		return err
	}
	out, today := newOutput(), time.Now().Format(time.DateOnly)
	if !asJSON {
		for _, line := range progress.Report(totals, today) {
			fmt.Fprintln(out, ansi.Strip(line))
		}
		return out.flush()
	}
	for i := range totals.Players {
		player := &totals.Players[i]
		player.Name, player.Daily.Streak = canvas.Clean(player.Name), player.Daily.StreakOn(today)
	}
	return out.printJSON(totals)
}
