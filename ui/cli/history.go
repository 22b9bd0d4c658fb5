package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"dropline/logs/records"
	"dropline/ui"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/page"
	"dropline/ui/internal/screen"
)

type historyFlags struct {
	playFlags
	filter          records.Filter
	count           int // 0 for every game
	asJSON, analyse bool
}

func newHistoryCommand() *cobra.Command {
	var flags historyFlags
	cmd := &cobra.Command{
		Use:   "history [WORD...]",
		Short: "List your games, to review or continue them",
		Long: `List every stored game, finished or not, newest first. Each WORD must be part of
a name, a level or a date. On a terminal, open the list; in a pipe, print it.`,
		Example: `  dropline history
  dropline history hard 2026-12 --outcome lost
  dropline history --json --analyse --count 5`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.filter.Search = strings.Join(args, " ")
			options := flags.screenOptions()
			if options.Headless || flags.asJSON || flags.analyse || flags.count > 0 {
				return failure(flags.print(cmd.Context()))
			}
			return play(cmd.Context(), options, "", os.Stdin, func(env *screen.Env, modes mode.Games) screen.Route {
				return page.History(env, modes, flags.filter)
			})
		},
	}
	flags.addScreen(cmd)
	addChoice(cmd, &flags.filter.Kind, "game", "only one `GAME`: connectn or linesweeper", records.Kinds())
	cmd.Flags().StringVar(&flags.filter.Player, "name", "", "only the games of the player with this `NAME`")
	addChoice(cmd, &flags.filter.Outcome, "outcome", "only games with this `OUTCOME`: won, lost, tied or unfinished", page.Outcomes)
	addFlag(cmd, &flags.count, "count", "print only the latest `N`", wholeNumber(1, math.MaxInt32))
	cmd.Flags().BoolVar(&flags.analyse, "analyse", false, "first judge the games that were not yet")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object a game")
	complete(cmd, "name")
	return cmd
}

// describingModes returns modes that are only asked about stored games.
var describingModes = sync.OnceValue(func() mode.Games { return ui.Modes(screen.NewEnv(screen.Options{Headless: true})) })

func (f *historyFlags) print(ctx context.Context) error {
	modes := describingModes()
	store := records.Open(dataDir(), complain)
	var games []*records.Entry
	if !f.noSave {
		history, err := store.History()
		if err != nil {
			return err
		}
		games = history.Select(f.filter)
	}
	if f.count > 0 {
		games = games[:min(len(games), f.count)]
	}
	out := newOutput()
	switch {
	case f.asJSON:
	case len(games) == 0:
		fmt.Fprintln(out, "No games.")
	default:
		fmt.Fprintln(out, page.HistoryHeads)
	}
	progress := statusLine()
	for i, entry := range games {
		store.ReadAnalyses(games[i : i+1])
		if f.analyse && !entry.InProgress && entry.Analysis == nil {
			if err := out.flush(); err != nil { // What is printed so far need not wait.
				return err
			}
			stop := progress.Follow(func() string { return fmt.Sprintf("Analysing game %d of %d (ctrl+c stops)", i+1, len(games)) })
			err := modes.Analyse(ctx, entry)
			stop()
			if err != nil {
				return err
			}
			_ = store.Analysed(entry.Game, *entry.Analysis) // If it cannot be kept, it is only made again.
		}
		if summary := modes.Describe(entry); f.asJSON {
			_ = batch.WriteJSON(out, summary.JSON()) // The flush reports a failure.
		} else {
			fmt.Fprintln(out, page.HistoryLineOf(entry, summary))
		}
	}
	return out.flush()
}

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
	history, err := records.Open(dataDir(), complain).History()
	if err != nil {
		return err
	}
	totals := history.Totals(time.Now().Format(time.DateOnly))
	out := newOutput()
	var reports []string
	for i := range totals.Players {
		player := &totals.Players[i]
		player.Name = draw.Clean(player.Name)
		reports = append(reports, page.Report(describingModes(), *player))
	}
	if asJSON {
		return out.printJSON(totals)
	}
	fmt.Fprint(out, cmp.Or(strings.Join(reports, "\n"), "No records yet.\n"))
	return out.flush()
}
