package cli

import (
	"bufio"
	"cmp"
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

	"dropline/connectn/notation"
	"dropline/linesweeper"
	"dropline/linesweeper/odds"
	"dropline/ui/cli/internal/batch"
)

var oddsArgs = []string{"MINES", "LINE"}

type oddsFlags struct{ asJSON, safeStart bool }

func newOddsCommand() *cobra.Command {
	var flags oddsFlags
	cmd := &cobra.Command{
		Use:   "odds [MINES] [LINE|FILE...]",
		Short: "Print the odds and the best play on a Linesweeper line",
		Long: `Print the chance of a mine at every position of LINE, the best action, and the
final score that best play averages. LINE has a dot for each hidden position and
0, 1 or 2 for each revealed one, or is the game's own display. On long lines the
action and the score may be estimates, and then say so; the chances are always exact.

What the arguments leave out is read from the files that they name, or else from
standard input, a position a line.`,
		Example: `  dropline odds 4 ..101..1....
  dropline odds 1 '_____ __1__ _____ _____' --json
  dropline odds --json positions.txt    MINES LINE on each line
  dropline odds 4 --json lines.txt      LINE on each line`,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args) },
	}
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&flags.safeStart, "safe-start", false, "allow for a first reveal that is never a mine")
	return cmd
}

func (f oddsFlags) run(ctx context.Context, args []string) (err error) {
	if len(args) > len(oddsArgs) && isDisplay(args[1]) { // The shell has split it.
		args = []string{args[0], strings.Join(args[1:], " ")}
	}
	paths := args
	mines := minesOnEachLine
	if len(args) > 0 && !isOddsFile(args[0]) {
		paths = args[1:]
		mines, err = parseNumber("MINES", strings.TrimSpace(args[0]), 0, math.MaxInt)
		if err != nil {
			return err
		}
	}
	wrongCount := countArgs(args, oddsArgs, len(oddsArgs))
	lines := inSeries(paths, func(_ int, path string) iter.Seq[batch.Input] { return fromFile(ctx, path, textFile.oddsLines) })
	switch {
	case slices.ContainsFunc(paths, func(path string) bool { return !isOddsFile(path) }):
		text := args[len(args)-1]
		if _, _, err := parseOdds(mines, text); err != nil || wrongCount != nil {
			return cmp.Or(wrongCount, err)
		}
		lines = slices.Values([]batch.Input{{Text: text}}) // Outside a batch there is no index.
	case len(paths) == 0 && isScreen(os.Stdin):
		return wrongCount
	}
	count, err := answers{asJSON: f.asJSON, gap: "\n", newAnswerer: func() answerer {
		return func(ctx context.Context, in batch.Input, _ bool) (answer, error) { return f.answer(ctx, mines, in) }
	}}.print(ctx, lines)
	if err == nil && count == 0 && len(paths) == 0 {
		return wrongCount
	}
	return err
}

// isOddsFile takes a number, or dots and clues, for no file's name.
func isOddsFile(arg string) bool {
	isFile, _ := namesFile(arg, strings.Trim(arg, ".0123456789") == "")
	return isFile
}

// minesOnEachLine is the number of mines when each line gives its own.
const minesOnEachLine = -1

var (
	displayCell = regexp.MustCompile(`__[_012*]__`)
	minesFirst  = regexp.MustCompile(`^(\d{1,9})(?:\s*[,;:]|\s)(.*)`)
	// ruler matches the numbers above the display, which no position could be.
	ruler = regexp.MustCompile(`^\s*1(?:\s{2,}2|\s+2\s+3[\s\d]*)\s*(?:\n|$)`)
	// strayNumber matches a number that stands apart from a group of cells.
	strayNumber = regexp.MustCompile(`(?:^|\s)\d+\s+\S\S|\S\S\s+\d+(?:$|\s)`)
)

// isDisplay reports whether a text has cells as the game draws them.
func isDisplay(text string) bool { return displayCell.MatchString(text) }

// parseOdds reads dots and clues, or the game's display, with any white space.
func parseOdds(mines int, text string) (line odds.Line, cells string, err error) {
	if mines == minesOnEachLine {
		fields := minesFirst.FindStringSubmatch(text)
		if fields == nil {
			return line, "", fmt.Errorf("%.60q is not MINES LINE, such as 4 ..101..1....: to read only LINE, give MINES as an argument", text)
		}
		mines, _ = strconv.Atoi(fields[1]) // Nine digits always fit.
		text = strings.TrimSpace(fields[2])
	}
	shown := strings.TrimSpace(ruler.ReplaceAllString(text, ""))
	cells = displayCell.ReplaceAllStringFunc(shown, func(cell string) string { return strings.Replace(cell[2:3], "_", ".", 1) })
	cells = strings.ReplaceAll(strings.Join(strings.Fields(cells), ""), "…", "...")
	switch {
	case isDisplay(text) && strings.Contains(cells, "*"):
		err = errors.New("it shows a mine, so the round is over: give the display before that")
	case strayNumber.MatchString(shown):
		err = errors.New("a number stands apart from the cells: give MINES once, and put # before a note")
	default:
		line, err = odds.Parse(mines, cells)
	}
	if err != nil {
		err = fmt.Errorf("MINES is %d and LINE is %.60q: %w", mines, text, err)
	}
	return line, cells, err
}

// oddsLines passes over blank lines, comments and the numbers above a display.
func (t textFile) oddsLines() iter.Seq[batch.Input] {
	const longestLine = 1 << 20 // It holds the display of the longest line.
	return func(yield func(batch.Input) bool) {
		lines := bufio.NewScanner(t)
		lines.Buffer(nil, longestLine)
		index := 1
		for number := 1; lines.Scan(); number++ {
			line, note, _ := strings.Cut(lines.Text(), "#")
			in := batch.Input{Text: strings.TrimSpace(line), Index: index, Source: fmt.Sprint("line ", number)}
			if note != "" {
				in.Fields = []notation.Field{{Name: "note", Value: strings.TrimSpace(note)}}
			}
			switch {
			case strings.Contains(line, "\x00"):
				yield(batch.Input{Index: index, Err: notation.ErrBinary})
				return
			case in.Text == "" || ruler.MatchString(line):
				continue
			case !yield(in):
				return
			}
			index++
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			yield(batch.Input{Index: index, Err: errors.New("a line is longer than any position, so the reading stops here")})
		} else if lines.Err() != nil {
			yield(batch.Input{Index: index, Err: lines.Err()})
		}
	}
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

	cells  string
	advice odds.Advice
}

func (f oddsFlags) answer(ctx context.Context, mines int, in batch.Input) (answer, error) {
	line, cells, err := parseOdds(mines, in.Text)
	if err != nil {
		return answer{}, fmt.Errorf("%s: %w", in.Source, err)
	}
	if f.safeStart {
		line = line.WithSafeStart()
	}
	advice, err := line.Advise(ctx)
	if err != nil {
		return answer{}, err
	}
	report := oddsReport{
		MineProbability: line.MineProbabilities(), ExpectedScore: tidy(advice.Expected), Exact: advice.Exact,
		Index: in.Index, cells: cells, advice: advice,
	}
	report.Best.Action = "reveal"
	report.Best.Position = advice.Position
	if advice.Position == odds.Bank {
		report.Best.Action = "bank"
	}
	if !advice.Exact {
		report.Bounds = []float64{tidy(advice.Low), tidy(advice.High)}
	}
	return answer{report, report.write}, nil
}

// tidy drops the rounding noise of a long sum, so that 5.75 prints as 5.75.
func tidy(score float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(score, 'g', 14, 64), 64)
	return rounded
}

// write writes the report for a person to read.
func (r oddsReport) write(out io.Writer) {
	advice := r.advice
	fmt.Fprintln(out, "position  shows    mine")
	for i, chance := range r.MineProbability {
		text := fmt.Sprintf("%.1f%%", min(max(100*chance, 0.1), 99.9)) // A doubt never reads as a certainty.
		switch {
		case linesweeper.Cell(r.cells[i]) != linesweeper.Hidden:
			text = "-"
		case chance == 0:
			text = "0%"
		case chance == 1:
			text = "100%"
		}
		fmt.Fprintf(out, "%8d  %5c  %6s", i+1, r.cells[i], text)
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
