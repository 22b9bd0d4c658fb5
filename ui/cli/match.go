package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/notation"
	"dropline/ui/cli/internal/match"
	"dropline/ui/internal/arena"
)

// maxConcurrency bounds the memory, of which each game at once may take 300 MB.
const maxConcurrency = 256

type matchFlags struct {
	board                                        boardFlags
	games, seed, moveTime, concurrency, openings string
	asJSON                                       bool
}

func newMatchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play a ConnectN match between bots or levels, and judge it",
		Long: `Play A against B. Each is a level (such as easy or master), a .py file with
a Kaggle ConnectX agent, or the command line of a UGI engine, in quotes. Seats
alternate, and each opening is played from both sides.

An illegal move, a crash, silence or a flood of output loses that game. The
report has the score, the Elo difference, how many moves the solver finds good
and perfect, and the worst mistakes. ctrl+c reports the games so far.`,
		Example: `  dropline match agent.py medium
  dropline match './mybot --fast' hard --games 200 --movetime 50ms
  dropline match easy hard --json | dropline review --json`,
		ValidArgsFunction: completeSides,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, []string{"A", "B"}, 2); err != nil {
				return err
			}
			m, err := flags.match(cmd, args)
			if err != nil {
				return err
			}
			return failure(runMatch(cmd.Context(), m, flags.asJSON))
		},
	}
	flags.board.add(cmd)
	cmd.Flags().StringVar(&flags.games, "games", "20", "play `COUNT` games")
	cmd.Flags().StringVar(&flags.seed, "seed", "", "fix the openings and all chance with the whole number `N`")
	cmd.Flags().StringVar(&flags.moveTime, "movetime", "", "allow `TIME` for a move, such as 100ms (default: 2s and 60s to spare a game; a level has no clock)")
	cmd.Flags().StringVar(&flags.concurrency, "concurrency", "1", "play `COUNT` games at once")
	cmd.Flags().StringVar(&flags.openings, "openings", "", "open with so many `MOVES` (default 4), or with each line of a file")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each game, and one for the report")
	for _, flag := range []string{"games", "seed", "movetime", "concurrency"} {
		complete(cmd, flag)
	}
	return cmd
}

func completeSides(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) >= 2 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return wordsOrFiles(arena.LevelNames())(cmd, args, typed)
}

func (f *matchFlags) match(cmd *cobra.Command, players []string) (m match.Match, err error) {
	options, err := f.board.options(cmd)
	if err != nil {
		return m, err
	}
	var errs [5]error
	var moveTime time.Duration
	m.Games, errs[0] = parseNumber("--games", f.games, 1, math.MaxInt)
	m.Concurrency, errs[1] = parseNumber("--concurrency", f.concurrency, 1, maxConcurrency)
	m.Seed, errs[2] = chooseSeed(cmd, f.seed)
	if cmd.Flags().Changed("movetime") {
		moveTime, errs[3] = parseMoveTime(f.moveTime)
	}
	m.Openings.Length = match.DefaultLength(options.Shape())
	if cmd.Flags().Changed("openings") {
		m.Openings, errs[4] = parseOpenings(cmd.Context(), f.openings, options)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return m, err
	}
	m.Shape = options.Shape()
	for i, name := range []string{"A", "B"} {
		spec, err := arena.Parse(players[i])
		if errors.Is(err, arena.ErrUnknown) {
			err = fmt.Errorf("%w%s", err, suggest(players[i], arena.LevelNames()))
		}
		if err != nil {
			return m, fmt.Errorf("%s is %q, but %w", name, players[i], err)
		}
		m.Sides[i] = match.NewSide(spec, moveTime)
	}
	return m, nil
}

// parseMoveTime reads a time. UGI counts milliseconds and Kaggle seconds, so a bare
// number is whichever suits its size, and the user is told.
func parseMoveTime(text string) (time.Duration, error) {
	const mostSeconds = 10
	withUnit := text
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= mostSeconds {
		withUnit += "ms"
	} else if err == nil {
		withUnit += "s"
	}
	moveTime, err := time.ParseDuration(withUnit)
	if err != nil || moveTime < time.Millisecond || moveTime > 24*time.Hour {
		return 0, fmt.Errorf("--movetime is %q, but must be a time from 1ms to 24h, such as 100ms or 2s", text)
	}
	if withUnit != text {
		complain(fmt.Sprintf("--movetime %s has no unit, and is taken for %s", text, withUnit))
	}
	return moveTime, nil
}

// parseOpenings reads a number of moves, or else the file that text names.
func parseOpenings(ctx context.Context, text string, options notation.Options) (openings match.Openings, err error) {
	most := min(options.Shape().Cells()-1, 100)
	if length, err := strconv.Atoi(text); err == nil && length >= 0 && length <= most {
		return match.Openings{Length: length}, nil
	}
	source := standardInput(ctx)
	if text != "-" {
		file, err := os.Open(text)
		if err != nil {
			return openings, fmt.Errorf("--openings is %q, but must be a number of moves from 0 to %d, or a file of openings (%w)", text, most, errors.Unwrap(err))
		}
		defer file.Close()
		source = file
	}
	openings, err = match.ReadOpenings(source, options, complain)
	if err != nil {
		return openings, failure(fmt.Errorf("--openings %s: %w", text, err))
	}
	return openings, nil
}

func runMatch(ctx context.Context, m match.Match, asJSON bool) error {
	out := newOutput()
	m.Progress = statusLine()
	if asJSON {
		m.Ended = func(game match.Game) error { return out.printJSON(game) }
	}
	report, err := m.Run(ctx)
	if asJSON {
		return cmp.Or(err, out.printJSON(map[string]match.Report{"report": report}))
	}
	fmt.Fprint(out, report)
	return cmp.Or(err, out.flush())
}
