package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/connectn/solver"
	"dropline/ui/cli/internal/batch"
)

// maxThreads is far more than any machine gains from.
const maxThreads = 1024

type solveFlags struct {
	board            boardFlags
	question         question
	threads, timeout string
	asJSON, noBook   bool
}

func newSolveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve [POSITION...]",
		Short: "Print the exact score of ConnectN positions",
		Long: `Print POSITION SCORE for each argument, or else for each position on standard
input. A position is its columns in order (4453, 4 4 5 3 or ddec), a link, a FEN,
a picture, JSON or a row of the UCI data set. An empty line is the empty board,
and a score or a note may follow a position on its line.

The score is for the player to move: 0 is a draw, a win is positive and a loss
negative, and the sooner the game ends, the further the score is from 0.`,
		Example: `  dropline solve 4453
  dropline solve --all ''                a score for each first move
  dropline solve --best --zero-based '[3, 3, 4, 2]'
  dropline solve --rows 4 --cols 4 --n 3 ''
  dropline connectn --moves 4453 </dev/null | dropline solve
  dropline solve --json --weak --timeout 2s < positions.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := flags.board.options(cmd)
			if err != nil {
				return err
			}
			work, err := flags.batch(cmd, newOutput())
			if err != nil {
				return err
			}
			refused, err := work.Run(cmd.Context(), readPositions(cmd.Context(), args, options))
			if err == nil && refused > 0 {
				return errReported
			}
			return failure(err)
		},
	}
	flags.board.add(cmd)
	cmd.Flags().StringVar(&flags.threads, "threads", "", "search with `COUNT` threads (default: one a core)")
	cmd.Flags().StringVar(&flags.timeout, "timeout", "", "give up on a position after `TIME`, such as 2s, and print unknown")
	cmd.Flags().BoolVar(&flags.question.AllColumns, "all", false, "print the score of each column, and - for a full one")
	cmd.Flags().BoolVar(&flags.question.Weak, "weak", false, "print only 1 for a win, 0 for a draw or -1 for a loss, which is quicker")
	cmd.Flags().BoolVar(&flags.question.Best, "best", false, "add the best column, and best play to the end")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print a JSON object for each position")
	cmd.Flags().BoolVar(&flags.noBook, "no-book", false, "search even where the opening book knows")
	complete(cmd, "threads")
	complete(cmd, "timeout")
	return cmd
}

func (f *solveFlags) batch(cmd *cobra.Command, out *output) (work solveBatch, err error) {
	work = solveBatch{question: f.question, Solver: solver.Options{NoBook: f.noBook}, Progress: statusLine(), Flush: out.flush, Complain: complain}
	if cmd.Flags().Changed("threads") {
		work.Solver.Threads, err = parseNumber("--threads", f.threads, 1, maxThreads)
		if err != nil {
			return work, err
		}
	}
	if cmd.Flags().Changed("timeout") {
		work.Timeout, err = parseTimeout(f.timeout)
		if err != nil {
			return work, err
		}
	}
	work.Print = func(result solveResult) error {
		if f.asJSON {
			return batch.WriteJSON(out, result)
		}
		_, err := fmt.Fprintln(out, result)
		return err
	}
	return work, nil
}

// parseTimeout reads a duration, in which a bare number is seconds.
func parseTimeout(text string) (time.Duration, error) {
	withUnit := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		withUnit += "s"
	}
	timeout, err := time.ParseDuration(withUnit)
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("--timeout is %q, but must be a time above 0, such as 500ms, 2s or 1m", text)
	}
	return timeout, nil
}

// solvedScore is a score or a column as it is printed: a number, or one of the constants.
type solvedScore string

const (
	unknownScore solvedScore = "unknown"
	fullColumn   solvedScore = "-"
)

func scoreOf(n int) solvedScore { return solvedScore(strconv.Itoa(n)) }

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
	// Moves is nil where their order is not known, and FEN is given instead.
	Moves *string     `json:"moves,omitempty"`
	FEN   string      `json:"fen,omitempty"`
	Score solvedScore `json:"score"`
	// Columns has the score of playing in each column, if they were asked for.
	Columns []solvedScore `json:"scores,omitempty"`
	// Best and Line are the best column and best play from there, if asked for.
	Best  solvedScore `json:"best,omitempty"`
	Line  string      `json:"pv,omitempty"`
	Index int         `json:"index"`
	// The shape is given unless it is the standard one.
	Rows int `json:"rows,omitempty"`
	Cols int `json:"cols,omitempty"`
	N    int `json:"n,omitempty"`

	position string
}

func newSolveResult(input batch.Input) solveResult {
	result := solveResult{Index: input.Index, position: input.String()}
	if input.Invented > 0 {
		result.FEN = notation.FEN(input.Board)
	} else {
		result.Moves = new(result.position)
	}
	if shape := input.Board.Shape(); shape != board.Standard() {
		result.Rows, result.Cols, result.N = shape.Rows, shape.Cols, shape.N
	}
	return result
}

// String returns the position, the score of each column or else of the position,
// and then any best play.
func (r solveResult) String() string {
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
	return strings.Join(fields, " ")
}

// firstTurn is how long each column is tried at first, when time is limited.
const firstTurn = 2 * time.Millisecond

// question is what is asked about each position.
type question struct {
	AllColumns bool
	// Weak asks only who wins.
	Weak bool
	// Best asks for best play to the end as well.
	Best bool
	// Timeout is for each position. Zero is none.
	Timeout time.Duration
}

// answer fills in a result. What is not found in time is unknown.
func (q question) answer(ctx context.Context, s *solver.Solver, b *board.Board, result *solveResult) (err error) {
	if b.Over() {
		return solver.ErrFinished
	}
	if q.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.Timeout)
		defer cancel()
	}
	if q.AllColumns {
		result.Columns, result.Score, err = q.scoreColumns(ctx, s, b)
	} else {
		result.Score, err = q.scorePosition(ctx, s, b)
	}
	if q.Best {
		result.Best, result.Line = unknownScore, string(unknownScore)
	}
	if q.Best && err == nil {
		var line []int
		line, err = s.Line(ctx, b)
		if err == nil {
			result.Best, result.Line = scoreOf(line[0]+1), b.Shape().Notation(line)
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (q question) scorePosition(ctx context.Context, s *solver.Solver, b *board.Board) (solvedScore, error) {
	score, err := q.score(ctx, s, b)
	if err != nil {
		return unknownScore, err
	}
	return scoreOf(score), nil
}

func (q question) score(ctx context.Context, s *solver.Solver, b *board.Board) (int, error) {
	if !q.Weak {
		return s.Solve(ctx, b)
	}
	for _, outcome := range []int{1, 0} {
		if reached, err := s.AtLeast(ctx, b, outcome); reached || err != nil {
			return outcome, err
		}
	}
	return -1, nil
}

// scoreMove returns the score of a legal move, for the player who makes it.
func (q question) scoreMove(ctx context.Context, s *solver.Solver, b *board.Board, col int) (int, error) {
	if !q.Weak {
		return s.SolveMove(ctx, b, col)
	}
	if err := b.Drop(col); err != nil {
		return 0, err
	}
	defer b.Undo()
	switch {
	case b.Winner() != board.Empty:
		return 1, nil
	case b.Over():
		return 0, nil
	}
	score, err := q.score(ctx, s, b)
	return -score, err
}

// scoreColumns scores every column that it can, and from them the position. Under
// a timeout they take ever longer turns, so that a slow one holds up no other.
func (q question) scoreColumns(ctx context.Context, s *solver.Solver, b *board.Board) (columns []solvedScore, position solvedScore, err error) {
	columns = slices.Repeat([]solvedScore{fullColumn}, b.Shape().Cols)
	var wins, open []int
	for col := range columns {
		if b.WouldWin(col, b.Turn()) {
			wins = append(wins, col)
		} else if b.CanDrop(col) {
			columns[col], open = unknownScore, append(open, col)
		}
	}
	best := math.MinInt
	if len(wins) > 0 {
		best, err = q.scoreMove(ctx, s, b, wins[0])
		if err != nil {
			return columns, unknownScore, err
		}
		for _, col := range wins {
			columns[col] = scoreOf(best)
		}
	}
	for turn := firstTurn; len(open) > 0 && err == nil; turn *= 2 {
		open = slices.DeleteFunc(open, func(col int) bool {
			err = ctx.Err()
			if err != nil {
				return false
			}
			score, found := q.takeTurn(ctx, s, b, col, turn)
			if found {
				columns[col], best = scoreOf(score), max(best, score)
			}
			return found
		})
	}
	if unbeatable := len(wins) > 0 || q.Weak && best == 1; len(open) > 0 && !unbeatable {
		return columns, unknownScore, err
	}
	return columns, scoreOf(best), err
}

// takeTurn works on a column. The solver's table keeps the work for the next turn.
func (q question) takeTurn(ctx context.Context, s *solver.Solver, b *board.Board, col int, turn time.Duration) (score int, found bool) {
	if q.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, turn)
		defer cancel()
	}
	score, err := q.scoreMove(ctx, s, b, col)
	return score, err == nil
}
