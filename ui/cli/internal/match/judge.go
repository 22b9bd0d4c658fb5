package match

import (
	"cmp"
	"context"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// The most nodes for one position, off the standard board: a fraction of a second
// of the solver's tuned search, and of its general one.
const tunedNodes, generalNodes = 3_000_000, 50_000

// judge finds exact scores: all of them on the standard board, and elsewhere those
// within a budget, which are the same on every machine.
type judge struct {
	solver   *solver.Solver
	budgeted bool
}

func newJudge(shape board.Shape, threads int) judge {
	options := solver.Options{Threads: 1, MaxNodes: generalNodes, TableBytes: 16 << 20}
	switch {
	case shape == board.Standard():
		options = solver.Options{Threads: threads}
	case solver.Tuned(shape):
		options.MaxNodes = tunedNodes
	}
	return judge{solver.New(options), options.MaxNodes > 0}
}

func (j judge) score(ctx context.Context, b *board.Board) (score int, ok bool) {
	score, err := j.solver.Solve(ctx, b)
	if err != nil {
		return 0, false
	}
	return score, true
}

// grade is the exact worth of a move, and of the best one, to its player.
type grade struct {
	ply         int // the number of moves before it
	score, best int
}

func outcome(score int) engine.Outcome { return engine.Outcome(cmp.Compare(score, 0)) }

// grade works back from the end of a game, since each position then finds the
// next one solved, until it reaches the opening or a position that is too hard.
func (j judge) grade(ctx context.Context, game Game) (grades []grade) {
	if j.budgeted {
		j.solver.Reset() // What fits the budget must not depend on earlier games.
	}
	b := game.board.Clone()
	if b.Played() == game.Opening {
		return nil
	}
	col, _ := b.Undo()
	score, err := j.solver.SolveMove(ctx, b, col)
	for more := err == nil; more && b.Played() >= game.Opening; _, more = b.Undo() {
		best, ok := j.score(ctx, b)
		if !ok {
			break
		}
		grades = append(grades, grade{b.Played(), score, best})
		score = -best
	}
	return grades
}
