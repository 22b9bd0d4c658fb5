package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
				return failure(printPuzzleRows(cmd.Context(), request, count))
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

func printPuzzleRows(ctx context.Context, request puzzle.Request, count int) error {
	out := newOutput()
	for p, err := range puzzleSeries(ctx, request, count) {
		if err == nil {
			err = out.printJSON(newPuzzleRow(p))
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
	for p, err := range puzzleSeries(ctx, request, count) {
		failed = err
		if err != nil {
			break
		}
		puzzles = append(puzzles, p)
		if len(puzzles) == 1 {
			writeHeading(out, request)
		}
		writePuzzle(out, len(puzzles), p)
		if err := out.flush(); err != nil {
			return err
		}
	}
	if len(puzzles) > 0 {
		writeAnswers(out, puzzles)
	}
	return cmp.Or(out.flush(), failed)
}

// mostRepeats is how many known puzzles in a row show that a board has no more.
const mostRepeats = 20

// puzzleSeries returns the first count different puzzles of a request's seed. An error is
// the last thing yielded.
func puzzleSeries(ctx context.Context, request puzzle.Request, count int) iter.Seq2[puzzle.Puzzle, error] {
	return func(yield func(puzzle.Puzzle, error) bool) {
		r, seen := request, map[string]bool{}
		for repeats := 0; len(seen) < count; r.Number++ {
			p, err := puzzle.Make(ctx, r)
			if err == nil && repeats == mostRepeats {
				err = fmt.Errorf("only %d different puzzles turned up on %v: ask for fewer, or use a larger board", len(seen), r.Shape)
			}
			if err != nil {
				yield(puzzle.Puzzle{}, err)
				return
			}
			repeats++
			if position := notation.FEN(p.Start); !seen[position] {
				seen[position] = true
				repeats = 0
				if !yield(p, nil) {
					return
				}
			}
		}
	}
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

// writeHeading says what the puzzles are, and how to get them again.
func writeHeading(w io.Writer, r puzzle.Request) {
	fmt.Fprintf(w, "ConnectN puzzles from seed %d: %d in a row wins.\n", r.Seed, r.Shape.N)
	fmt.Fprintln(w, "Each has one right first move. \"Win in 3\" counts the winner's own moves.")
	fmt.Fprintln(w, "Difficulty is the rating that finds it half the time. Answers are at the end.")
}

// writePuzzle writes a task and its board, and nothing of the answer.
func writePuzzle(w io.Writer, number int, p puzzle.Puzzle) {
	fmt.Fprintf(w, "\n%d. %s Difficulty %d.\n\n    %s\n", number, p.Task(), p.Difficulty, strings.Join(diagram(p.Start, nil), "\n    "))
}

// writeAnswers writes the solutions, and why they work.
func writeAnswers(w io.Writer, puzzles []puzzle.Puzzle) {
	fmt.Fprintln(w, "\nAnswers")
	for i, p := range puzzles {
		answer := fmt.Sprintf("%s. %s", p.Idea.Title(), p.Reason)
		if p.Within > 1 {
			columns := make([]string, len(p.Solution))
			for i, col := range p.Solution {
				columns[i] = fmt.Sprint(col + 1)
			}
			answer += " Both sides' moves: " + strings.Join(columns, ", ") + "."
		}
		fmt.Fprintf(w, "\n%s\n", hanging(fmt.Sprint(i+1, ". "), answer))
		if p.Plan == nil {
			continue
		}
		fmt.Fprintf(w, "   As %v, obey the first rule that applies:\n", p.Plan.Owner())
		for i, rule := range p.Plan.Rules() {
			fmt.Fprintln(w, hanging(fmt.Sprintf("   (%d) ", i+1), rule))
		}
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
