package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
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
	game, player, outcome, count string
	asJSON, analyse              bool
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
			options, err := flags.options(cmd)
			if err != nil {
				return err
			}
			modes := ui.Modes(screen.NewEnv(screen.Options{Headless: true}))
			filter, err := flags.filter(modes, args)
			if err != nil {
				return err
			}
			most, counted := math.MaxInt32, cmd.Flags().Changed("count")
			if counted {
				most, err = parseNumber("--count", flags.count, 1, most)
				if err != nil {
					return err
				}
			}
			if options.Headless || flags.asJSON || flags.analyse || counted {
				return failure(flags.print(cmd.Context(), modes, filter, most))
			}
			return play(cmd.Context(), options, "", os.Stdin, func(env *screen.Env, modes mode.Table) screen.Route {
				return page.History(env, modes, filter)
			})
		},
	}
	flags.addScreen(cmd)
	cmd.Flags().StringVar(&flags.game, "game", "", "only one `GAME`: connectn or linesweeper")
	cmd.Flags().StringVar(&flags.player, "name", "", "only the games of the player with this `NAME`")
	cmd.Flags().StringVar(&flags.outcome, "outcome", "", "only games with this `OUTCOME`: won, lost, tied or unfinished")
	cmd.Flags().StringVar(&flags.count, "count", "", "print only the latest `N`")
	cmd.Flags().BoolVar(&flags.analyse, "analyse", false, "first judge the games that were not yet")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one JSON object a game")
	complete(cmd, "game", "connectn", "linesweeper")
	complete(cmd, "outcome", "won", "lost", "tied", "unfinished")
	complete(cmd, "name")
	complete(cmd, "count")
	return cmd
}

func (f *historyFlags) filter(modes mode.Table, words []string) (filter records.Filter, err error) {
	filter.Player, filter.Search = f.player, strings.Join(words, " ")
	filter.Kind, err = oneOf("--game", f.game, modes.Kinds())
	if err == nil {
		filter.Outcome, err = oneOf("--outcome", f.outcome, page.Outcomes)
	}
	return filter, err
}

// oneOf returns the option that a flag names, or "" if it was not given.
func oneOf[T ~string](flag, value string, options []T) (T, error) {
	if chosen := T(strings.ToLower(strings.TrimSpace(value))); value == "" || slices.Contains(options, chosen) {
		return chosen, nil
	}
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = string(option)
	}
	return "", fmt.Errorf("%s is %q, but must be one of: %s", flag, value, strings.Join(names, ", "))
}

// print goes through the history a page at a time, so the first games come at once
// however many there are.
func (f *historyFlags) print(ctx context.Context, modes mode.Table, filter records.Filter, most int) error {
	const pageSize = 1000
	store, out, printed := records.Open(dataDir(), complain), newOutput(), 0
	for page := (records.Page{More: !f.noSave}); page.More && printed < most && ctx.Err() == nil; {
		var err error
		page, err = store.History(filter, page.Next, min(pageSize, most-printed))
		if err != nil {
			return err
		}
		for _, entry := range page.Entries {
			if f.analyse && mode.Unanalysed(entry) {
				entry.Analysis, err = analyse(ctx, store, modes, entry.Game, out)
				if err != nil {
					return err
				}
			}
			f.printEntry(out, modes, entry, printed == 0)
			printed++
		}
		if err := out.flush(); err != nil {
			return err
		}
	}
	if printed == 0 && !f.asJSON {
		fmt.Fprintln(out, "No games.")
	}
	return out.flush()
}

// analyse shows what is printed so far first, as it can take a while.
func analyse(ctx context.Context, store *records.Store, modes mode.Table, played records.Game, out *output) (*records.Analysis, error) {
	if err := out.flush(); err != nil {
		return nil, err
	}
	analysis, err := modes.Analyse(ctx, played)
	if err == nil {
		_ = store.Analysed(played.ID, analysis) // If it cannot be kept, it is only made again.
	}
	return &analysis, err
}

// printEntry leaves a failed write for the next flush to report.
func (f *historyFlags) printEntry(out *output, modes mode.Table, entry records.Entry, first bool) {
	if f.asJSON {
		_ = batch.WriteJSON(out, page.ListedOf(entry))
		return
	}
	if first {
		fmt.Fprintln(out, page.HistoryHeads)
	}
	fmt.Fprintln(out, page.HistoryLineOf(modes, entry))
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
	totals, err := records.Open(dataDir(), complain).Totals()
	if err != nil {
		return err
	}
	out, today := newOutput(), time.Now().Format(time.DateOnly)
	if !asJSON {
		for _, line := range page.Report(totals, today) {
			fmt.Fprintln(out, ansi.Strip(line))
		}
		return out.flush()
	}
	for i := range totals.Players {
		player := &totals.Players[i]
		player.Name, player.Daily.Streak = draw.Clean(player.Name), player.Daily.StreakOn(today)
	}
	return out.printJSON(totals)
}
