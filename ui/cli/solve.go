package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
	"dropline/ui/internal/term"
)

const (
	// maxThreads is far more than any machine gains from.
	maxThreads = 1024
	// tableBytes is shared out among the workers, which each get leastTableBytes or more.
	tableBytes, leastTableBytes = 96 << 20, 16 << 20
)

func newSolveCommand() *cobra.Command {
	var flags boardFlags
	var asked question
	var solving solver.Options
	cmd := &cobra.Command{
		Use:   "solve [POSITION|FILE...]",
		Short: "Print the exact score of ConnectN positions",
		Long: `Print POSITION SCORE for each position in the arguments, in the files that they
name, or else on standard input. A position is its columns in order (4453, 4 4 5 3
or ddec), a link, a FEN, a picture, JSON or a row of a table, and startpos is the
empty board. The form of a file is decided from its start. If that can be read in
two ways, nothing is solved, and the message names the flag that settles it.

The score is for the player to move: 0 is a draw, a win is positive and a loss
negative, and the sooner the game ends, the further the score is from 0.`,
		Example: `  dropline solve 4453
  dropline solve --all startpos          a score for each first move
  dropline solve --best --zero-based '[3, 3, 4, 2]'
  dropline solve --rows 4 --cols 4 --n 3 startpos
  dropline connectn --moves 4453 </dev/null | dropline solve
  dropline solve --json --weak --field 2 positions.csv`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options := flags.reading
			inputs := readArguments(cmd.Context(), args, options, func(text textFile) iter.Seq[batch.Input] { return text.positions(options) })
			_, err := asked.answers(solving, statusLine()).print(cmd.Context(), inputs)
			return err
		},
	}
	flags.add(cmd)
	addFlag(cmd, &solving.Threads, "threads", "search with `COUNT` threads (default: one a core)", wholeNumber(1, maxThreads))
	addFlag(cmd, &asked.timeout, "timeout", "give up on a position after `TIME`, such as 2s, and print unknown", parseTimeout)
	cmd.Flags().BoolVar(&asked.allColumns, "all", false, "print the score of each column, and - for a full one")
	cmd.Flags().BoolVar(&asked.weak, "weak", false, "print only 1 for a win, 0 for a draw or -1 for a loss, which is quicker")
	cmd.Flags().BoolVar(&asked.best, "best", false, "add the best column, and best play to the end")
	cmd.Flags().BoolVar(&asked.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&solving.NoBook, "no-book", false, "search even where the opening book knows")
	return cmd
}

// parseTimeout reads a duration, in which a bare number is seconds.
func parseTimeout(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, errors.New("must be a time above 0, such as 500ms, 2s or 1m")
	}
	return timeout, nil
}

// answers gives each worker a solver of one thread, and a lone position one with them all.
func (q question) answers(options solver.Options, progress *term.StatusLine) answers {
	workers := cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	team := solver.New(options)
	options.Threads = 1
	options.TableBytes = max(tableBytes/workers, leastTableBytes)
	return answers{asJSON: q.asJSON, workers: workers, progress: progress, newAnswerer: func() answerer {
		own := solver.New(options)
		return func(ctx context.Context, in batch.Input, alone bool) (answer, error) {
			if alone && workers > 1 {
				return q.solve(ctx, team, in, progress)
			}
			return q.solve(ctx, own, in, progress)
		}
	}}
}

func (q question) solve(ctx context.Context, s *solver.Solver, in batch.Input, progress *term.StatusLine) (answer, error) {
	result := newSolveResult(in)
	if in.Board.Over() && q.asJSON {
		return answer{json: finishedGame{result, true, in.Board.Winner()}}, nil
	}
	if in.Board.Over() {
		return answer{}, in.Refuse(solver.ErrFinished)
	}
	started := time.Now()
	nodesBefore := s.Nodes()
	defer progress.Follow(func() string {
		return fmt.Sprintf("Solving %s: %.0f s, %.1fM nodes (ctrl+c stops)", in.Source, time.Since(started).Seconds(), float64(s.Nodes()-nodesBefore)/1e6)
	})()
	q.answer(ctx, s, in.Board, &result)
	return answer{result, result.write}, nil
}

// solvedScore is a score or a column as it is printed: a number, or one of the constants.
type solvedScore string

const (
	unknownScore solvedScore = "unknown"
	fullColumn   solvedScore = "-"
)

// scoreOf takes what the solver returns, which fails only when its context ends.
func scoreOf(n int, err error) solvedScore {
	if err != nil {
		return unknownScore
	}
	return solvedScore(strconv.Itoa(n))
}

// MarshalJSON gives a number, "unknown", or null for a full column.
func (s solvedScore) MarshalJSON() ([]byte, error) {
	switch s {
	case unknownScore:
		return []byte(`"unknown"`), nil
	case fullColumn:
		return []byte("null"), nil
	default:
		return []byte(s), nil
	}
}

// solveResult is a solved position. Its JSON can be read back as that position.
type solveResult struct {
	// Moves is left out where their order is not known, and FEN is given instead.
	Moves string      `json:"moves,omitempty"`
	FEN   string      `json:"fen,omitempty"`
	Score solvedScore `json:"score,omitempty"`
	// Columns has the score of playing in each column, if they were asked for.
	Columns []solvedScore `json:"scores,omitempty"`
	// Best and Line are the best column and best play from there, if asked for.
	Best  solvedScore `json:"best,omitempty"`
	Line  string      `json:"pv,omitempty"`
	Index int         `json:"index"`
	// The shape is given unless it is the standard one.
	*board.Shape

	position string
}

// finishedGame has a winner, which is 0 in a tie, in place of scores.
type finishedGame struct {
	solveResult
	Over   bool        `json:"over"`
	Winner board.Piece `json:"winner"`
}

func newSolveResult(input batch.Input) solveResult {
	result := solveResult{Index: input.Index, position: input.String()}
	if input.Invented > 0 {
		result.FEN = notation.FEN(input.Board)
	} else {
		result.Moves = result.position
	}
	if shape := input.Board.Shape(); shape != board.Standard() {
		result.Shape = &shape
	}
	return result
}

// write writes the position, the score of each column or else of the position, and then
// any best play.
func (r solveResult) write(w io.Writer) {
	fields := []string{r.position}
	if r.Columns == nil {
		fields = append(fields, string(r.Score))
	}
	for _, score := range r.Columns {
		fields = append(fields, string(score))
	}
	if r.Best != "" {
		fields = append(fields, string(r.Best), r.Line)
	}
	fmt.Fprintln(w, strings.Join(fields, " "))
}

// firstTurn is how long each column is tried at first, when time is limited.
const firstTurn = 2 * time.Millisecond

// question is what is asked about each position.
type question struct {
	asJSON     bool
	allColumns bool
	weak       bool          // only who wins
	best       bool          // best play to the end as well
	timeout    time.Duration // for each position; 0 is none
}

// answer fills in a result. What is not found in time is unknown.
func (q question) answer(ctx context.Context, s *solver.Solver, b *board.Board, result *solveResult) {
	if q.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.timeout)
		defer cancel()
	}
	switch {
	case q.allColumns:
		result.Columns, result.Score = q.scoreColumns(ctx, s, b)
	case q.weak:
		result.Score = scoreOf(s.WeakSolve(ctx, b))
	default:
		result.Score = scoreOf(s.Solve(ctx, b))
	}
	if q.best {
		result.Best, result.Line = unknownScore, string(unknownScore)
		if line, err := s.Line(ctx, b); err == nil {
			result.Best, result.Line = scoreOf(line[0]+1, nil), b.Shape().Notation(line)
		}
	}
}

// scoreColumns scores every column that it can, and from them the position. Under
// a timeout they take ever longer turns, so that a slow one holds up no other.
func (q question) scoreColumns(ctx context.Context, s *solver.Solver, b *board.Board) (columns []solvedScore, position solvedScore) {
	columns = slices.Repeat([]solvedScore{fullColumn}, b.Shape().Cols)
	var wins, others []int
	for col := range columns {
		if b.WouldWin(col, b.Turn()) {
			wins = append(wins, col)
		} else if b.CanDrop(col) {
			others = append(others, col)
		}
	}
	open, best := slices.Concat(wins, others), math.MinInt
	for turn := firstTurn; len(open) > 0; turn *= 2 {
		open = slices.DeleteFunc(open, func(col int) bool {
			score, err := q.scoreMove(ctx, s, b, col, turn)
			columns[col] = scoreOf(score, err)
			if err == nil {
				best = max(best, score)
			}
			return err == nil
		})
		if ctx.Err() != nil {
			break
		}
	}
	unbeatable := best > 0 && (q.weak || len(wins) > 0)
	if len(open) > 0 && !unbeatable {
		return columns, unknownScore
	}
	return columns, scoreOf(best, nil)
}

// scoreMove gives a legal move its turn. The solver's table keeps the work for the next one.
func (q question) scoreMove(ctx context.Context, s *solver.Solver, b *board.Board, col int, turn time.Duration) (int, error) {
	if q.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, turn)
		defer cancel()
	}
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case q.weak:
		return s.WeakSolveMove(ctx, b, col)
	}
	return s.SolveMove(ctx, b, col)
}
