package solve

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// firstTurn is how long each column is tried at first, when time is limited.
const firstTurn = 2 * time.Millisecond

// Question is what is asked about each position.
type Question struct {
	AllColumns bool
	// Weak asks only who wins.
	Weak bool
	// Best asks for best play to the end as well.
	Best bool
	// Timeout is for each position. Zero is none.
	Timeout time.Duration
}

// answer fills in a result. What is not found in time is unknown.
func (q Question) answer(ctx context.Context, s *solver.Solver, b *board.Board, result *Result) (err error) {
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
		result.Best, result.Line = unknown, string(unknown)
	}
	if q.Best && err == nil {
		var line []int
		if line, err = s.Line(ctx, b); err == nil {
			result.Best, result.Line = scoreOf(line[0]+1), b.Shape().Notation(line)
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (q Question) scorePosition(ctx context.Context, s *solver.Solver, b *board.Board) (Score, error) {
	score, err := q.score(ctx, s, b)
	if err != nil {
		return unknown, err
	}
	return scoreOf(score), nil
}

func (q Question) score(ctx context.Context, s *solver.Solver, b *board.Board) (int, error) {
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
func (q Question) scoreMove(ctx context.Context, s *solver.Solver, b *board.Board, col int) (int, error) {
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
func (q Question) scoreColumns(ctx context.Context, s *solver.Solver, b *board.Board) (columns []Score, position Score, err error) {
	columns = slices.Repeat([]Score{full}, b.Shape().Cols)
	var wins, open []int
	for col := range columns {
		if b.WouldWin(col, b.Turn()) {
			wins = append(wins, col)
		} else if b.CanDrop(col) {
			columns[col], open = unknown, append(open, col)
		}
	}
	best := math.MinInt
	if len(wins) > 0 {
		if best, err = q.scoreMove(ctx, s, b, wins[0]); err != nil {
			return columns, unknown, err
		}
		for _, col := range wins {
			columns[col] = scoreOf(best)
		}
	}
	for turn := firstTurn; len(open) > 0 && err == nil; turn *= 2 {
		open = slices.DeleteFunc(open, func(col int) bool {
			if err = ctx.Err(); err != nil {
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
		return columns, unknown, err
	}
	return columns, scoreOf(best), err
}

// takeTurn works on a column. The solver's table keeps the work for the next turn.
func (q Question) takeTurn(ctx context.Context, s *solver.Solver, b *board.Board, col int, turn time.Duration) (score int, found bool) {
	if q.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, turn)
		defer cancel()
	}
	score, err := q.scoreMove(ctx, s, b, col)
	return score, err == nil
}
