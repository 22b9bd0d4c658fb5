package engine

import (
	"context"
	"errors"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/search"
)

const (
	// bookMoves is how deep the solver's book of the standard board goes.
	bookMoves = 8

	// quickEmpty is the most empty cells with which an exact score comes quickly.
	// With more, only the outcome does.
	quickEmpty = 30

	// widestSolvable is the most columns on which an opening move takes seconds, not minutes.
	widestSolvable = 9

	// shortlistWork is spent on the order in which moves are put to the solver.
	shortlistWork = 30 * millisecond
)

// solvable reports whether the master plays perfectly on a shape: the standard
// one, or a smaller one. Width and a longer row cost the solver far more than
// height, so wide boards are left to the search.
func solvable(shape board.Shape) bool {
	standard := board.Standard()
	longRow := shape.N > standard.N
	switch {
	case shape.Cells() >= standard.Cells():
		return shape.Rows == standard.Rows && shape.Cols == standard.Cols && !longRow
	case longRow:
		return shape.Cols <= standard.Cols
	default:
		return shape.Cols <= widestSolvable
	}
}

// quick reports whether the exact scores so many plies after b come quickly.
func quick(b *board.Board, plies int) bool {
	played := b.Played() + plies
	return b.Shape().Cells()-played <= quickEmpty || b.Shape() == board.Standard() && played <= bookMoves
}

// perfectMove returns a move that keeps the outcome of b. The solver's answers
// are exact, so what it remembers and how many cores it has change only its speed.
func (e *Engine) perfectMove(ctx context.Context, b *board.Board, luck dice) (int, error) {
	lines, err := e.searcher.Rank(ctx, &e.field, search.Request{Work: shortlistWork, Every: true, Bonus: luck.bonus(field.Unit / 4)})
	if err != nil {
		return 0, err
	}
	b = b.Clone()
	target, err := e.target(ctx, b)
	if err != nil {
		return 0, err
	}
	if target == 0 && quick(b, 2) {
		return e.trickiestDraw(ctx, b, lines)
	}
	for _, line := range lines {
		if ok, err := e.achieves(ctx, b, line.Col, target); ok || err != nil {
			return line.Col, err
		}
	}
	return 0, errors.New("the solver found no move that keeps the score of the position")
}

// target returns the least score that the master accepts from a move.
func (e *Engine) target(ctx context.Context, b *board.Board) (int, error) {
	if !quick(b, 1) {
		outcome, err := solveOutcome(ctx, e.solver, b)
		if outcome == Loss {
			return -b.Shape().Cells(), err
		}
		return int(outcome), err
	}
	score, err := e.solver.Solve(ctx, b)
	if b.Played() < bookMoves && b.Shape() == board.Standard() && score != 0 && score != 1 {
		score-- // One move more or less is a small price for a varied opening.
	}
	return score, err
}

// achieves reports whether a move that does not win at once scores at least target.
func (e *Engine) achieves(ctx context.Context, b *board.Board, col, target int) (bool, error) {
	if target <= -b.Shape().Cells() {
		return true, nil
	}
	if err := b.Drop(col); err != nil {
		return false, err
	}
	defer b.Undo()
	if b.Over() {
		return target <= 0, nil
	}
	refuted, err := e.solver.AtLeast(ctx, b, 1-target)
	return !refuted, err
}

// trickiestDraw returns the drawing move that leaves the opponent the most ways
// to go wrong. Of equals, it takes the first.
func (e *Engine) trickiestDraw(ctx context.Context, b *board.Board, lines []search.Line) (int, error) {
	choice, most := 0, -1
	for _, line := range lines {
		draws, err := e.achieves(ctx, b, line.Col, 0)
		if err != nil {
			return 0, err
		}
		if !draws {
			continue
		}
		pitfalls, err := e.pitfalls(ctx, b, line.Col)
		if err != nil {
			return 0, err
		}
		if pitfalls > most {
			choice, most = line.Col, pitfalls
		}
	}
	return choice, nil
}

// pitfalls counts the replies to a drawing move that lose, but not at once.
func (e *Engine) pitfalls(ctx context.Context, b *board.Board, col int) (int, error) {
	if err := b.Drop(col); err != nil {
		return 0, err
	}
	defer b.Undo()
	e.field.Drop(col)
	defer e.field.Undo()

	count := 0
	for reply := range b.Shape().Cols {
		if !b.CanDrop(reply) || e.field.Blunder(reply) {
			continue
		}
		draws, err := e.achieves(ctx, b, reply, 0)
		if err != nil {
			return 0, err
		}
		if !draws {
			count++
		}
	}
	return count, nil
}
