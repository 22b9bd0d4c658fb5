package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/coach"
	"dropline/connectn/notation"
	"dropline/connectn/puzzle"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/page"
	"dropline/ui/internal/screen"
)

const mostPuzzles = 1_000_000

func newPuzzlesCommand() *cobra.Command {
	var shape boardFlags
	var flags playFlags
	var request puzzle.Request
	count := 10
	cmd := &cobra.Command{
		Use:   "puzzles",
		Short: "Make ConnectN puzzles, each proven by the solver",
		Long: `Make puzzles out of plausible games: win by a tactic or a plan, or find the only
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
			request.Shape = shape.reading.Shape()
			request.Seed = seedOrRandom(flags.seed)
			switch {
			case flags.json:
				out := newOutput()
				return failure(makeSeries(cmd.Context(), request, count, func(p puzzle.Puzzle) error { return out.printJSON(newPuzzleRow(p)) }))
			case !cmd.Flags().Changed("count") && onScreen():
				return flags.open(cmd, func(_ *screen.Env, modes mode.Games) screen.Route {
					return mode.Of[*connectn.Mode](modes).Puzzles(request)
				})
			default:
				return failure(printWorksheet(cmd.Context(), request, count))
			}
		},
	}
	shape.addShape(cmd)
	flags.addPlayer(cmd)
	addFlag(cmd, &count, "count", "print `N` puzzles", wholeNumber(1, mostPuzzles))
	addFlag(cmd, &flags.seed, "seed", "fix the puzzles with the whole number `N`", seedNumber)
	addChoice(cmd, &request.Idea, "idea", "only puzzles of one `IDEA`, such as double-threat", puzzle.Ideas())
	addFlag(cmd, &request.Rating, "rating", "puzzles whose difficulty is near `RATING`, from 500 to 1950", wholeNumber(1, 3000))
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON object for each puzzle")
	return cmd
}

// printWorksheet prints each puzzle as it is made. Those that were printed get their
// answers even if the rest fail.
func printWorksheet(ctx context.Context, request puzzle.Request, count int) error {
	out := newOutput()
	var puzzles []puzzle.Puzzle
	err := makeSeries(ctx, request, count, func(p puzzle.Puzzle) error {
		if len(puzzles) == 0 {
			fmt.Fprintf(out, worksheetHeading, request.Seed, request.Shape.N)
		}
		puzzles = append(puzzles, p)
		writePuzzle(out, len(puzzles), p)
		return out.flush()
	})
	if len(puzzles) > 0 {
		writeAnswers(out, puzzles)
	}
	return cmp.Or(out.flush(), err)
}

// makeSeries hands on the first count different puzzles of a request's seed, until an error.
func makeSeries(ctx context.Context, r puzzle.Request, count int, use func(puzzle.Puzzle) error) error {
	const mostRepeats = 20 // So many known puzzles in a row show that a board has no more.
	seen := map[string]bool{}
	for repeats := 0; len(seen) < count; r.Number++ {
		p, err := puzzle.Make(ctx, r)
		switch {
		case err != nil:
			return err
		case repeats == mostRepeats:
			return fmt.Errorf("only %d different puzzles turned up on %v: ask for fewer, or use a larger board", len(seen), r.Shape)
		case seen[notation.FEN(p.Start)]:
			repeats++
			continue
		}
		seen[notation.FEN(p.Start)] = true
		repeats = 0
		if err := use(p); err != nil {
			return err
		}
	}
	return nil
}

// puzzleRow is a puzzle as a script gets it.
type puzzleRow struct {
	Rows       int    `json:"rows"`
	Cols       int    `json:"cols"`
	N          int    `json:"n"`
	Moves      string `json:"moves"`
	Goal       string `json:"goal"`
	Within     int    `json:"within"` // 0 if there is no limit
	Solution   string `json:"solution"`
	Idea       string `json:"idea"`
	Difficulty int    `json:"difficulty"`
}

// newPuzzleRow returns a puzzle in the form for scripts.
func newPuzzleRow(p puzzle.Puzzle) puzzleRow {
	shape := p.Start.Shape()
	return puzzleRow{
		Rows: shape.Rows, Cols: shape.Cols, N: shape.N, Moves: notation.Moves(p.Start),
		Goal: string(p.Goal), Within: p.Within, Solution: shape.Notation(p.Solution), Idea: string(p.Idea), Difficulty: p.Difficulty,
	}
}

// worksheetHeading says what the puzzles are, and how to get them again.
const worksheetHeading = `ConnectN puzzles from seed %d: %d in a row wins.
Each has one right first move. "Win in 3" counts the winner's own moves.
Difficulty is the rating that finds it half the time. Answers are at the end.
`

// writePuzzle writes a task and its board, and nothing of the answer.
func writePuzzle(w io.Writer, number int, p puzzle.Puzzle) {
	fmt.Fprintf(w, "\n%d. %s Difficulty %d.\n\n", number, p.Task(), p.Difficulty)
	writeDiagram(w, p.Start, nil)
}

// writeAnswers writes the solutions, and why they work.
func writeAnswers(w io.Writer, puzzles []puzzle.Puzzle) {
	fmt.Fprintln(w, "\nAnswers")
	for i, p := range puzzles {
		answer := fmt.Sprintf("%s. %s", p.Idea.Title(), p.Reason)
		if p.Within > 1 {
			answer += " Both sides' moves: " + coach.List(p.Solution, "and") + "."
		}
		fmt.Fprintln(w)
		writeText(w, fmt.Sprint(i+1, ". "), answer)
		writeRules(w, p.Plan)
	}
}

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
				return flags.open(cmd, page.PuzzleMenu)
			}
			today := time.Now()
			posed, err := puzzle.Daily(cmd.Context(), today)
			if err != nil {
				return failure(err)
			}
			out := newOutput()
			fmt.Fprintln(out, "The daily puzzle of", today.Format(time.DateOnly))
			writePuzzle(out, 1, posed)
			return failure(out.flush())
		},
	}
	flags.addPlayer(cmd)
	return cmd
}
