package train

import (
	"cmp"
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

// shortWin is the most moves of a win that a learner is expected to find by looking ahead.
const shortWin = 4

// search answers the questions of one call of a Teacher. Once its context has ended the
// answers mean nothing, so the call looks at that before it returns.
type search struct {
	ctx    context.Context
	solver *solver.Solver
	plans  map[string]*coach.Plan // by the board and its moves; nil where there is none
}

func (s search) verdict(b *board.Board, col int) judge.Verdict {
	score, _ := s.solver.SolveMove(s.ctx, b, col)
	return judge.Solved(b, col, score)
}

// best returns the verdict on the quickest win, or the longest defence.
func (s search) best(b *board.Board) judge.Verdict {
	score, _ := s.solver.Solve(s.ctx, b)
	col, _ := s.solver.BestMove(s.ctx, b, score)
	return judge.Solved(b, col, score)
}

func (s search) hasShortWin(b *board.Board) bool {
	winInOne := (b.Shape().Cells() - b.Played() + 1) / 2 // as a score
	short, _ := s.solver.AtLeast(s.ctx, b, max(1, winInOne-shortWin+1))
	return short
}

// winningMoves returns them in an order that is the same in the mirror image.
func (s search) winningMoves(b *board.Board) []int {
	cols := movesWhere(b, func(col int) bool {
		wins, _ := s.solver.MoveAtLeast(s.ctx, b, col, 1)
		return wins
	})
	slices.SortStableFunc(cols, func(x, y int) int { return cmp.Compare(keyOf(b.After(x)), keyOf(b.After(y))) })
	return cols
}

// planAfter returns the plan that wins after a move, or nil.
func (s search) planAfter(b *board.Board, col int) *coach.Plan {
	next := b.After(col)
	name := next.Shape().String() + " " + next.Notation()
	if _, known := s.plans[name]; !known {
		s.plans[name] = coach.FindPlan(next, judge.Win)
	}
	return s.plans[name]
}

// hasPlanMove asks the solver first only on the standard board, where its books make that far
// quicker than a search for a plan.
func (s search) hasPlanMove(b *board.Board) bool {
	cols := movesWhere(b, b.CanDrop)
	if b.Shape() == board.Standard() {
		cols = s.winningMoves(b)
	}
	return slices.ContainsFunc(cols, func(col int) bool { return s.planAfter(b, col) != nil })
}

// simplestPlan returns the plan with the fewest rules that a move on b begins, or nil.
func (s search) simplestPlan(b *board.Board) (col int, simplest *coach.Plan) {
	for _, move := range s.winningMoves(b) {
		plan := s.planAfter(b, move)
		if plan != nil && (simplest == nil || len(plan.Rules()) < len(simplest.Rules())) {
			col, simplest = move, plan
		}
	}
	return col, simplest
}
