package train

import (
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
	plans  map[string]bool // by the moves so far
}

func (s search) wins(b *board.Board, col int) bool {
	wins, _ := s.solver.MoveAtLeast(s.ctx, b, col, 1)
	return wins
}

func (s search) winningMoves(b *board.Board) []int {
	return slices.DeleteFunc(moves(b), func(col int) bool { return !s.wins(b, col) })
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

// startsPlan reports whether a plan wins after a move. The solver is asked first, as it takes
// a hundredth of the time.
func (s search) startsPlan(b *board.Board, col int) bool {
	if !s.wins(b, col) {
		return false
	}
	next := b.After(col)
	name := next.Shape().String() + " " + next.Notation()
	if _, known := s.plans[name]; !known {
		s.plans[name] = coach.FindPlan(next, judge.Win) != nil
	}
	return s.plans[name]
}

func (s search) hasPlanMove(b *board.Board) bool {
	return slices.ContainsFunc(moves(b), func(col int) bool { return s.startsPlan(b, col) })
}

// simplestPlan returns the plan with the fewest rules that a move on b starts, or nil.
func (s search) simplestPlan(b *board.Board) (simplest *coach.Plan) {
	for _, col := range moves(b) {
		if !s.startsPlan(b, col) {
			continue
		}
		plan := coach.FindPlan(b.After(col), judge.Win)
		if simplest == nil || len(plan.Rules()) < len(simplest.Rules()) {
			simplest = plan
		}
	}
	return simplest
}

// mostDirect returns the count of the winning move that heads most directly for a plan.
func (s search) mostDirect(b *board.Board) (best count) {
	var bound *count
	for _, col := range s.winningMoves(b) {
		if rival := s.count(b, col, bound); rival.beats(bound) {
			best, bound = rival, &rival
		}
	}
	return best
}

// count counts the replies to a move, but stops once it cannot beat a bound, which may be nil.
func (s search) count(b *board.Board, col int, bound *count) count {
	c, next := count{col: col}, b.After(col)
	for _, reply := range moves(next) {
		switch after := next.After(reply); {
		case !c.beats(bound):
			return c
		case s.hasShortWin(after):
			c.tactics++
		case s.hasPlanMove(after):
			c.plans++
		default:
			c.open = append(c.open, reply)
			c.length += s.verdict(next, reply).Moves
		}
	}
	slices.Sort(c.open)
	return c
}
