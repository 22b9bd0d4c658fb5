// Package solve runs the solver over a series of positions, for the solve command.
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// Batch says how positions are solved and reported.
type Batch struct {
	Solver     *solver.Solver
	Shape      board.Shape
	AllColumns bool
	// Timeout is for each position. Zero is none.
	Timeout time.Duration
	// Progress, unless nil, is a terminal that shows how a long solve is going.
	Progress io.Writer
	Print    func(Result) error
	Refuse   func(message string)
}

// Run solves and prints each position in turn. It goes on past those that are
// illegal or finished, and returns their number.
func (b Batch) Run(ctx context.Context, positions iter.Seq2[Position, error]) (refused int, err error) {
	for position, err := range positions {
		if err != nil {
			return refused, err
		}
		start, err := board.Parse(b.Shape, position.Moves)
		if err == nil && start.Over() {
			err = solver.ErrFinished
		}
		if err != nil {
			b.Refuse(fmt.Sprintf("%s: %.60q: %v", position.Source, position.Moves, err))
			refused++
			continue
		}
		stop := b.showProgress(position.Source)
		result, err := b.solve(ctx, start)
		stop()
		if result.Moves = position.Moves; err == nil {
			err = b.Print(result)
		}
		if err != nil {
			return refused, err
		}
	}
	return refused, nil
}

func (b Batch) solve(ctx context.Context, position *board.Board) (result Result, err error) {
	if b.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, b.Timeout)
		defer cancel()
	}
	var best int
	if b.AllColumns {
		result.Columns, best, err = b.solveColumns(ctx, position)
	} else {
		best, err = b.Solver.Solve(ctx, position)
	}
	result.Score = scoreOf(best)
	if errors.Is(err, context.DeadlineExceeded) {
		result.Score, err = unknown, nil
	}
	return result, err
}

// solveColumns scores every column that it can. After an error the rest are unknown.
func (b Batch) solveColumns(ctx context.Context, position *board.Board) (columns []Score, best int, err error) {
	best = math.MinInt
	for col := range b.Shape.Cols {
		column := full
		if position.CanDrop(col) {
			column = unknown
		}
		if column == unknown && err == nil {
			var score int
			if score, err = b.solveMove(ctx, position, col); err == nil {
				column, best = scoreOf(score), max(best, score)
			}
		}
		columns = append(columns, column)
	}
	return columns, best, err
}

// solveMove returns the score of a legal move, for the player who makes it.
func (b Batch) solveMove(ctx context.Context, position *board.Board, col int) (int, error) {
	lastCell := position.Played() == b.Shape.Cells()-1
	if lastCell || position.WouldWin(col, position.Turn()) { // No move is better, so it is worth what the position is.
		return b.Solver.Solve(ctx, position)
	}
	_ = position.Drop(col)
	defer position.Undo()
	score, err := b.Solver.Solve(ctx, position)
	return -score, err
}
