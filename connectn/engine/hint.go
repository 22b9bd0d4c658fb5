package engine

import (
	"context"
	"fmt"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// Hint is the best move and why it is best.
type Hint struct {
	Verdict

	// Reason is a phrase in lower-case ASCII, such as "wins in 5". Its columns
	// count from 1. It begins with "looks best" where it rests on an estimate.
	Reason string
}

// Hint returns the best move that the coach can find.
func (e *Engine) Hint(ctx context.Context, b *board.Board) (Hint, error) {
	if err := e.acquire(ctx, b); err != nil {
		return Hint{}, err
	}
	defer e.release()
	f := &e.field
	if f.Wins(f.Turn()) > 0 {
		return Hint{glance(f, f.WinningColumn(f.Turn()), 0).Verdict, "wins now"}, nil
	}
	survey, err := e.survey(ctx, b, nil)
	if err != nil {
		return Hint{}, err
	}
	if col, ok := f.Forced(); ok {
		block, _ := survey.Of(col)
		return Hint{block.Verdict, blockReason(f, col)}, nil
	}
	ranked := survey.ranked()
	return Hint{ranked[0].Verdict, reason(f, ranked)}, nil
}

func blockReason(f *search.Position, col int) string {
	if f.Blunder(col) {
		return fmt.Sprintf("blocks column %d, but still loses in 1", col+1)
	}
	return fmt.Sprintf("blocks column %d", col+1)
}

// reason explains the first of the ranked moves, which neither wins at once nor blocks.
func reason(f *search.Position, ranked []Finding) string {
	best, others := ranked[0], ranked[1:]
	everyMove := len(ranked) == f.OpenColumns()
	othersLose := everyMove && !slices.ContainsFunc(others, func(a Finding) bool { return !a.Proven || a.Outcome != Loss })
	switch {
	case best.Proven && best.Outcome == Win:
		return winReason(f, best.Verdict)
	case f.OpenColumns() == 1:
		return "the only move left"
	case !best.Proven && othersLose:
		return "looks best: every other move loses"
	case !best.Proven:
		return "looks best: " + purpose(f, best.Col)
	case best.Outcome == Draw && othersLose:
		return "the only move that holds the draw"
	case best.Outcome == Draw:
		return "holds the draw"
	case best.Moves == 0:
		return "loses against best play, but looks the hardest to beat"
	case everyMove:
		return fmt.Sprintf("holds out longest: loses in %d", best.Moves)
	default:
		return fmt.Sprintf("loses in %d", best.Moves)
	}
}

func winReason(f *search.Position, v Verdict) string {
	me := f.Turn()
	f.Drop(v.Col)
	defer f.Undo()
	switch {
	case f.Wins(me) > 1:
		return "makes two threats"
	case v.Moves == 0:
		return "wins with best play"
	default:
		return fmt.Sprintf("wins in %d", v.Moves)
	}
}

// purpose says what a move plainly does.
func purpose(f *search.Position, col int) string {
	me := f.Turn()
	_, threatens := f.Appeal(col)
	f.Drop(col)
	forces := f.Wins(me) > 0
	f.Undo()
	switch {
	case forces:
		return "forces a block"
	case threatens:
		return "sets up a threat for later"
	case f.Spoils(col):
		return "breaks up an enemy group"
	default:
		return "keeps the most chances open"
	}
}
