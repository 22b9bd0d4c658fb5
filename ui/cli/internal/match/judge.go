package match

import (
	"cmp"
	"context"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// judge finds exact scores: all of them on the standard board, and elsewhere those
// within a budget, which are the same on every machine.
type judge struct {
	solver  *solver.Solver
	perGame int64 // the nodes after which it takes on no more of a game; 0 for no limit
}

func newJudge(shape board.Shape, threads int) judge {
	if shape == board.Standard() {
		return judge{solver: solver.New(solver.Options{Threads: threads})}
	}
	return judge{solver.New(solver.Options{Threads: 1, MaxNodes: budget(shape), TableBytes: 16 << 20}), 2 * budget(shape)}
}

// budget returns the most nodes for one position. A larger board or N gets fewer,
// as its nodes are slower and its games longer: a game should take under a second.
func budget(shape board.Shape) int64 {
	switch {
	case !solver.Tuned(shape) || shape.Cells() > 64:
		return 30_000
	case shape.Cells() > board.Standard().Cells() || shape.N > 4:
		return 300_000
	default:
		return 1_000_000
	}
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
// next one solved, until it reaches the opening or the end of its budget.
func (j judge) grade(ctx context.Context, game Game) (grades []grade) {
	if j.perGame > 0 {
		j.solver.Reset() // What fits the budget must not depend on earlier games.
	}
	b := game.board.Clone()
	if b.Played() == game.Opening {
		return nil
	}
	col, _ := b.Undo()
	before := j.solver.Nodes()
	score, err := j.solver.SolveMove(ctx, b, col)
	for more := err == nil; more && b.Played() >= game.Opening; _, more = b.Undo() {
		best, ok := j.score(ctx, b)
		if !ok {
			break
		}
		grades = append(grades, grade{b.Played(), score, best})
		score = -best
		if j.perGame > 0 && j.solver.Nodes()-before > j.perGame {
			break
		}
	}
	return grades
}
