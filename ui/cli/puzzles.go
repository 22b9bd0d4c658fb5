package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/ui/cli/internal/worksheet"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

const mostPuzzles = 1_000_000

type puzzlesFlags struct {
	board               boardFlags
	count, idea, rating string
	screen              playFlags
	asJSON              bool
}

func newPuzzlesCommand() *cobra.Command {
	var flags puzzlesFlags
	cmd := &cobra.Command{
		Use:   "puzzles",
		Short: "Make ConnectN puzzles, each proven by the solver",
		Long: `Make puzzles out of plausible games: win in so many moves, or find the only
defence. Exactly one first move is right. A seed gives the same puzzles on every
machine. On a terminal, set them one by one, near your rating. In a pipe or with
--count, print a worksheet with the answers at its end.`,
		Example: `  dropline puzzles --count 10 --seed 1 > worksheet.txt
  dropline puzzles --idea odd-threat --json
  dropline puzzles --rating 1200 --rows 7 --cols 8`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := countArgs(args, nil, 0); err != nil {
				return err
			}
			request, err := flags.request(cmd)
			if err != nil {
				return err
			}
			count, err := parseNumber("--count", flags.count, 1, mostPuzzles)
			switch {
			case err != nil:
				return err
			case flags.asJSON:
				return failure(printPuzzleRows(cmd.Context(), request, count))
			case !cmd.Flags().Changed("count") && onScreen():
				return flags.screen.open(cmd, func(_ *screen.Env, modes mode.Table) screen.Route {
					return mode.Of[*connectn.Mode](modes).Puzzles(request)
				})
			default:
				return failure(printWorksheet(cmd.Context(), request, count))
			}
		},
	}
	flags.board.addShape(cmd)
	flags.screen.addPlayer(cmd)
	cmd.Flags().StringVar(&flags.count, "count", "10", "print `N` puzzles")
	cmd.Flags().StringVar(&flags.screen.seed, "seed", "", "fix the puzzles with the whole number `N`")
	cmd.Flags().StringVar(&flags.idea, "idea", "", "only puzzles of one `IDEA`, such as double-threat")
	cmd.Flags().StringVar(&flags.rating, "rating", "", "puzzles whose difficulty is near `RATING`, from 500 to 2100")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each puzzle")
	for _, flag := range []string{"count", "seed", "rating"} {
		complete(cmd, flag)
	}
	complete(cmd, "idea", ideaNames()...)
	return cmd
}

func (f *puzzlesFlags) request(cmd *cobra.Command) (r puzzle.Request, err error) {
	options, err := f.board.options(cmd)
	if err != nil {
		return r, err
	}
	r.Shape = options.Shape()
	if r.Seed, err = chooseSeed(cmd, f.screen.seed); err != nil {
		return r, err
	}
	if cmd.Flags().Changed("rating") {
		if r.Rating, err = parseNumber("--rating", f.rating, 1, 3000); err != nil {
			return r, err
		}
	}
	if cmd.Flags().Changed("idea") {
		name := strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(f.idea, "_", " "))), "-")
		if r.Idea = coach.Idea(name); r.Idea.Title() == "" {
			return r, fmt.Errorf("--idea is %q, but must be one of %s%s", f.idea, strings.Join(ideaNames(), ", "), suggest(name, ideaNames()))
		}
	}
	return r, nil
}

func ideaNames() (names []string) {
	for _, idea := range coach.Ideas() {
		names = append(names, string(idea))
	}
	return names
}

func printPuzzleRows(ctx context.Context, request puzzle.Request, count int) error {
	out := newOutput()
	for p, err := range worksheet.Series(ctx, request, count) {
		if err == nil {
			err = out.printJSON(worksheet.NewRow(p))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// printWorksheet prints each puzzle as it is made. Those that were printed get their
// answers even if the rest fail.
func printWorksheet(ctx context.Context, request puzzle.Request, count int) (failed error) {
	out := newOutput()
	var puzzles []puzzle.Puzzle
	for p, err := range worksheet.Series(ctx, request, count) {
		if failed = err; err != nil {
			break
		}
		if puzzles = append(puzzles, p); len(puzzles) == 1 {
			worksheet.WriteHeading(out, request)
		}
		worksheet.WritePuzzle(out, len(puzzles), p)
		if err := out.flush(); err != nil {
			return err
		}
	}
	if len(puzzles) > 0 {
		worksheet.WriteAnswers(out, puzzles)
	}
	return cmp.Or(out.flush(), failed)
}
