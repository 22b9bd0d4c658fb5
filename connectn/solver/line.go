package solver

import (
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/score"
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
	switch {
	case after.Winner() != board.Empty:
		return score.Win(score.Left(b)), nil
	case after.Over():
		return 0, nil
	}
	value, err := s.Solve(ctx, after)
	return -value, err
}

// Line returns the columns of best play from b to the end of the game: the winner
// wins as soon as possible, and the loser holds out as long. Of equal moves it
// takes a block, and then the one nearest the middle, so the line depends on the
// position alone. It fails as Solve does; MaxNodes limits each move tried.
func (s *Solver) Line(ctx context.Context, b *board.Board) ([]int, error) {
	value, err := s.Solve(ctx, b)
	if err != nil {
		return nil, err
	}
	line := b.Clone()
	for ; !line.Over(); value = -value {
		if err := s.playKeeping(ctx, line, value); err != nil {
			return nil, err
		}
	}
	return line.Moves()[b.Played():], nil
}

// playKeeping plays the first candidate that keeps value, which is the score of b.
func (s *Solver) playKeeping(ctx context.Context, b *board.Board, value int) error {
	moves := candidates(b)
	for _, col := range moves[:len(moves)-1] {
		if err := b.Drop(col); err != nil {
			return err
		}
		refuted, err := s.AtLeast(ctx, b, 1-value)
		if err != nil || !refuted {
			return err
		}
		b.Undo()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return b.Drop(moves[len(moves)-1]) // Some move keeps the score, so the last needs no proof.
}

// candidates returns moves of which at least one is best, from the middle out: a
// win or else a block alone, if there is one. Only a lone move can end the game.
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
