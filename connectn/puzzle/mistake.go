package puzzle

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/internal/tactics"
	"dropline/connectn/judge"
)

// FromMistake returns the puzzle of doing better than a marked move, which the coach
// judged on the board before: to find the win that it missed, or to avoid the loss
// that it allowed. The marked move never solves it.
//
// The error wraps ErrNone if the mistake is too deep to make a fair puzzle, or the
// board has none.
func FromMistake(ctx context.Context, before *board.Board, mistake coach.Ply) (Puzzle, error) {
	col := mistake.Played.Col
	if mistake.Mark == coach.NoMark || mistake.Index != before.Played() || !before.CanDrop(col) {
		return Puzzle{}, fmt.Errorf("%w: column %d is no mistake on this board", ErrNone, col+1)
	}
	if err := (Request{Shape: before.Shape()}).validate(); err != nil {
		return Puzzle{}, err
	}
	p, at, most := newProver(ctx), survey(before), horizon(before)
	puzzle, ok := p.missedWin(at, mistake, most)
	if !ok {
		puzzle, ok = p.allowedLoss(at, mistake, min(most, longestLoss))
	}
	if ok {
		puzzle.Unique = len(p.answers(before, puzzle.Goal, puzzle.Within)) == 1
		puzzle.Difficulty = p.estimate(at, puzzle)
	}
	switch {
	case p.err != nil:
		return Puzzle{}, p.err
	case !ok:
		return Puzzle{}, fmt.Errorf("%w in this mistake: it has no short answer", ErrNone)
	}
	return puzzle, nil
}

func (p *prover) missedWin(at position, mistake coach.Ply, most int) (Puzzle, bool) {
	if mistake.Best.Outcome != judge.Win {
		return Puzzle{}, false
	}
	moves := p.shortestWin(at.Board, most)
	if moves == 0 || p.reaches(at.Board, mistake.Played.Col, Win, moves) {
		return Puzzle{}, false
	}
	return p.winPuzzle(at, moves)
}

// allowedLoss asks for a move that holds out for most moves, or else for as long
// as the best one does.
func (p *prover) allowedLoss(at position, mistake coach.Ply, most int) (Puzzle, bool) {
	loss := p.shortestWin(tactics.Next(at.Board, mistake.Played.Col), most)
	if loss == 0 || mistake.Idea == coach.NoIdea || len(at.wins) > 0 {
		return Puzzle{}, false
	}
	for within := most; within >= loss; within-- {
		if best := mistake.Best.Col; at.CanDrop(best) && p.reaches(at.Board, best, Defend, within) {
			return Puzzle{Shape: at.Shape(), Moves: at.Notation(), Goal: Defend, Within: within, Solution: []int{best}, Idea: mistake.Idea}, true
		}
	}
	return Puzzle{}, false
}
