package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"dropline/linesweeper"
	"dropline/linesweeper/odds"
	"dropline/logs"
	"dropline/ui/cli/internal/batch"
)

var oddsArgs = []string{"MINES", "LINE"}

type oddsFlags struct{ asJSON, safeStart bool }

func newOddsCommand() *cobra.Command {
	var flags oddsFlags
	cmd := &cobra.Command{
		Use:   "odds [MINES [LINE]]",
		Short: "Print the odds and the best play on a Linesweeper line",
		Long: `Print the chance of a mine at every position of LINE, the best action, and the
final score that best play averages. LINE has a dot for each hidden position and
0, 1 or 2 for each revealed one, or is the game's own display. On long lines the
action and the score may be estimates, and then say so; the chances are always exact.

What the arguments leave out is read from standard input, a position a line.`,
		Example: `  dropline odds 4 ..101..1....
  dropline odds 1 '_____ __1__ _____ _____' --json
  dropline odds --json < positions.txt    MINES LINE on each line
  dropline odds 4 --json < lines.txt      LINE on each line`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args) },
	}
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&flags.safeStart, "safe-start", false, "allow for a first reveal that is never a mine")
	return cmd
}

func (f oddsFlags) run(ctx context.Context, args []string) (err error) {
	if len(args) > len(oddsArgs) && isDisplay(args[1]) { // The shell has split it.
		args = []string{args[0], strings.Join(args[1:], " ")}
	}
	if last := len(args) - 1; last >= 0 && args[last] == "-" && !isScreen(os.Stdin) {
		args = args[:last]
	}
	wrongCount := countArgs(args, oddsArgs, len(oddsArgs))
	if len(args) > len(oddsArgs) || wrongCount != nil && isScreen(os.Stdin) {
		return wrongCount
	}
	mines := minesOnEachLine
	if len(args) > 0 {
		mines, err = parseNumber("MINES", strings.TrimSpace(args[0]), 0, math.MaxInt)
		if err != nil {
			return err
		}
	}
	if len(args) == len(oddsArgs) {
		position := parseOdds(mines, args[1])
		if position.Err != nil {
			return position.Err
		}
		_, err = f.answer(ctx, slices.Values([]oddsPosition{position}))
		return err
	}
	count, err := f.answer(ctx, readOdds(standardInput(ctx), mines))
	if err == nil && count == 0 {
		return wrongCount
	}
	return err
}

// answer prints the odds of each position, goes on past bad ones, and counts both.
func (f oddsFlags) answer(ctx context.Context, positions iter.Seq[oddsPosition]) (count int, err error) {
	out, refused := newOutput(), 0
	err = batch.Job[oddsPosition, oddsReport]{
		NewWorker: func() func(context.Context, oddsPosition) oddsReport {
			return func(ctx context.Context, position oddsPosition) oddsReport {
				return position.Advise(ctx, f.safeStart)
			}
		},
		Emit: func(report oddsReport) error {
			count++
			switch {
			case report.Err != nil:
				refused++
				defer complain(report.Err.Error())
				return out.flush()
			case f.asJSON:
				return batch.WriteJSON(out, report)
			case count-refused > 1:
				fmt.Fprintln(out)
			}
			report.WriteTable(out)
			return nil
		},
		Flush: out.flush,
	}.Run(ctx, positions)
	if err == nil && refused > 0 {
		return count, errReported
	}
	return count, failure(err)
}

// minesOnEachLine is the number of mines for Read when each line gives its own.
const minesOnEachLine = -1

// longestLine holds the display of the longest line, and the numbers above it.
const longestLine = 1 << 20

var (
	displayCell = regexp.MustCompile(`__[_012*]__`)
	minesFirst  = regexp.MustCompile(`^(\d{1,9})(?:\s*[,;:]|\s)(.*)`)
	errTooLong  = errors.New("it is longer than any position, so the reading stops here")
)

// oddsPosition is what a player sees, or the reason why a text is not that.
type oddsPosition struct {
	Err error

	index int // its place in a batch, counting from 1, or 0 outside one
	cells string
	line  odds.Line
}

// isDisplay reports whether a text has cells as the game draws them.
func isDisplay(text string) bool { return displayCell.MatchString(text) }

// parseOdds reads dots and clues, or the game's display, with any white space.
func parseOdds(mines int, text string) (position oddsPosition) {
	cells := strings.TrimSpace(text)
	if top, below, ok := strings.Cut(cells, "\n"); ok && isRuler(top) {
		cells = below
	}
	cells = displayCell.ReplaceAllStringFunc(cells, func(cell string) string { return strings.Replace(cell[2:3], "_", ".", 1) })
	position.cells = strings.ReplaceAll(strings.Join(strings.Fields(cells), ""), "…", "...")
	var err error
	if isDisplay(text) && strings.Contains(cells, "*") {
		err = errors.New("it shows a mine, so the round is over: give the display before that")
	} else {
		position.line, err = odds.Parse(mines, position.cells)
	}
	if err != nil {
		position.Err = fmt.Errorf("MINES is %d and LINE is %.60q: %w", mines, text, err)
	}
	return position
}

// isRuler reports whether a line is the numbers above the display. No position is
// written so, since 1 and 1 2 are clues that nothing satisfies.
func isRuler(line string) bool {
	position := 0
	for field := range strings.FieldsSeq(line) {
		position++
		if field != strconv.Itoa(position) {
			return false
		}
	}
	return true
}

// readOdds returns the position on each line, as soon as it is whole. It passes over
// blank lines, comments and the numbers above a display.
func readOdds(r io.Reader, mines int) iter.Seq[oddsPosition] {
	return func(yield func(oddsPosition) bool) {
		text, index := bufio.NewReader(logs.Text(r)), 0
		for number, ended := 1, false; !ended; number++ {
			line, err := readLine(text)
			ended = err != nil
			position := oddsPosition{Err: err}
			if err == nil || errors.Is(err, io.EOF) {
				line, _, _ = strings.Cut(line, "#")
				if isRuler(line) {
					continue
				}
				position = parseLine(strings.TrimSpace(line), mines)
			}
			if position.Err != nil {
				position.Err = fmt.Errorf("line %d: %w", number, position.Err)
			}
			index++
			position.index = index
			if !yield(position) {
				return
			}
		}
	}
}

func parseLine(line string, mines int) oddsPosition {
	if mines != minesOnEachLine {
		return parseOdds(mines, line)
	}
	fields := minesFirst.FindStringSubmatch(line)
	if fields == nil {
		return oddsPosition{Err: fmt.Errorf("%.60q is not MINES LINE, such as 4 ..101..1....: to read only LINE, give MINES as an argument", line)}
	}
	mines, _ = strconv.Atoi(fields[1]) // Nine digits always fit.
	return parseOdds(mines, strings.TrimSpace(fields[2]))
}

func readLine(text *bufio.Reader) (string, error) {
	var line strings.Builder
	for line.Len() <= longestLine {
		r, _, err := text.ReadRune()
		switch {
		case r == '\n' || err != nil:
			return line.String(), err
		case r == 0:
			return "", batch.ErrBinary
		}
		line.WriteRune(r)
	}
	return "", errTooLong
}

// oddsReport is the odds of a position, with the fields of its JSON.
type oddsReport struct {
	MineProbability []float64 `json:"mine_probability"`
	Best            struct {
		Action   string `json:"action"`
		Position int    `json:"position,omitempty"`
	} `json:"best"`
	ExpectedScore float64   `json:"expected_score"`
	Exact         bool      `json:"exact"`
	Bounds        []float64 `json:"bounds,omitempty"`
	Index         int       `json:"index,omitempty"`
	// Err is why there is no report.
	Err error `json:"-"`

	cells  string
	advice odds.Advice
}

// Advise works out the report.
func (p oddsPosition) Advise(ctx context.Context, safeStart bool) oddsReport {
	if p.Err != nil {
		return oddsReport{Err: p.Err}
	}
	if safeStart {
		p.line = p.line.WithSafeStart()
	}
	advice, err := p.line.Advise(ctx)
	if err != nil {
		return oddsReport{Err: err}
	}
	report := oddsReport{
		MineProbability: p.line.MineProbabilities(), ExpectedScore: tidy(advice.Expected), Exact: advice.Exact,
		Index: p.index, cells: p.cells, advice: advice,
	}
	report.Best.Action, report.Best.Position = "reveal", advice.Position
	if advice.Position == odds.Bank {
		report.Best.Action = "bank"
	}
	if !advice.Exact {
		report.Bounds = []float64{tidy(advice.Low), tidy(advice.High)}
	}
	return report
}

// tidy drops the rounding noise of a long sum, so that 5.75 prints as 5.75.
func tidy(score float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(score, 'g', 14, 64), 64)
	return rounded
}

// WriteTable writes the report for a person to read.
func (r oddsReport) WriteTable(out io.Writer) {
	cells, advice := r.cells, r.advice
	fmt.Fprintln(out, "position  shows    mine")
	for i, chance := range r.MineProbability {
		text := fmt.Sprintf("%.1f%%", min(max(100*chance, 0.1), 99.9)) // A doubt never reads as a certainty.
		switch {
		case linesweeper.Cell(cells[i]) != linesweeper.Hidden:
			text = "-"
		case chance == 0:
			text = "0%"
		case chance == 1:
			text = "100%"
		}
		fmt.Fprintf(out, "%8d  %5c  %6s", i+1, cells[i], text)
		if i+1 == advice.Position {
			fmt.Fprint(out, "  <- best")
		}
		fmt.Fprintln(out)
	}
	action := fmt.Sprint("reveal position ", advice.Position)
	if advice.Position == odds.Bank {
		action = "bank"
	}
	if advice.Exact {
		fmt.Fprintf(out, "\nBest play: %s.\nExpected score: %.2f (exact).\n", action, advice.Expected)
	} else {
		fmt.Fprintf(out, "\nBest play, by estimate: %s.\nExpected score: about %.2f (an estimate; the truth is between %.2f and %.2f).\n",
			action, advice.Expected, math.Floor(100*advice.Low)/100, math.Ceil(100*advice.High)/100)
	}
}
