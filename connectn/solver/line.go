package solver

import (
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/probe"
)

// SolveMove returns the score of playing in col, for the player who does so. It
// fails as Solve does, or with the reason why the move is illegal.
func (s *Solver) SolveMove(ctx context.Context, b *board.Board, col int) (int, error) {
	if b.Over() {
		return 0, ErrFinished
	}
	after := b.Clone()
	if err := after.Drop(col); err != nil {
		return 0, err
	}
	if after.Over() {
		return finalScore(after), nil
	}
	value, err := s.Solve(ctx, after)
	return -value, err
}

// MoveAtLeast reports whether playing in col scores target or more, for the player
// who does so. It fails as SolveMove does.
func (s *Solver) MoveAtLeast(ctx context.Context, b *board.Board, col, target int) (bool, error) {
	after := b.Clone()
	if err := after.Drop(col); err != nil {
		return false, err
	}
	if after.Over() {
		return finalScore(after) >= target, nil
	}
	refuted, err := s.AtLeast(ctx, after, 1-target)
	return err == nil && !refuted, err
}

// WeakSolve returns only the sign of the score of b, which is far less work. It fails
// as Solve does.
func (s *Solver) WeakSolve(ctx context.Context, b *board.Board) (int, error) {
	return sign(func(target int) (bool, error) { return s.AtLeast(ctx, b, target) })
}

// WeakSolveMove returns only the sign of what SolveMove does.
func (s *Solver) WeakSolveMove(ctx context.Context, b *board.Board, col int) (int, error) {
	return sign(func(target int) (bool, error) { return s.MoveAtLeast(ctx, b, col, target) })
}

func sign(atLeast func(target int) (bool, error)) (int, error) {
	for _, target := range [...]int{1, 0} {
		if reached, err := atLeast(target); reached || err != nil {
			return target, err
		}
	}
	return -1, nil
}

// finalScore returns the score of the move that ended a game.
func finalScore(b *board.Board) int {
	if b.Winner() == board.Empty {
		return 0
	}
	return probe.Win(probe.Left(b) + 1)
}

// Line returns the columns of best play from b to the end of the game: the winner
// wins as soon as possible, and the loser holds out as long. It depends on the
// position alone. It fails as Solve does, with as much of the line as it had found.
func (s *Solver) Line(ctx context.Context, b *board.Board) ([]int, error) {
	value, err := s.Solve(ctx, b)
	if err != nil {
		return nil, err
	}
	col, err := s.BestMove(ctx, b, value)
	if err != nil {
		return nil, err
	}
	return s.LineFrom(ctx, b, col, value, probe.Left(b))
}

// LineFrom returns a move, whose score is given, and then best play, up to so many
// plies in all. With an error, it returns the plies that it had found by then.
func (s *Solver) LineFrom(ctx context.Context, b *board.Board, col, value, plies int) ([]int, error) {
	end := b.Clone()
	err := end.Drop(col)
	for err == nil && !end.Over() && end.Played()-b.Played() < plies {
		value = -value
		col, err = s.BestMove(ctx, end, value)
		if err == nil {
			err = end.Drop(col)
		}
	}
	return end.Moves()[b.Played():], err
}

// BestMove returns a move that keeps value, which must be the score of b. Of equal
// moves it takes a block, and then the one nearest the middle.
func (s *Solver) BestMove(ctx context.Context, b *board.Board, value int) (col int, err error) {
	moves := candidates(b)
	last := len(moves) - 1
	for _, col := range moves[:last] {
		if keeps, err := s.MoveAtLeast(ctx, b, col, value); keeps || err != nil {
			return col, err
		}
	}
	return moves[last], ctx.Err() // Some move keeps the score, so the last needs no proof.
}

// candidates returns moves of which at least one is best, from the middle out: a
// win or else a block alone, if there is one.
func candidates(b *board.Board) []int {
	cols := b.Shape().Cols
	moves := make([]int, 0, cols)
	for left := (cols - 1) / 2; left >= 0; left-- {
		if b.CanDrop(left) {
			moves = append(moves, left)
		}
		if right := cols - 1 - left; right != left && b.CanDrop(right) {
			moves = append(moves, right)
		}
	}
	for _, piece := range []board.Piece{b.Turn(), b.Turn().Opponent()} {
		if i := slices.IndexFunc(moves, func(col int) bool { return b.WouldWin(col, piece) }); i >= 0 {
			return moves[i : i+1]
		}
	}
	return moves
}
