package train

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

// Defence is how hard the opponent resists.
type Defence int

// The defences, in the order in which a learner meets them.
const (
	Loose   Defence = iota // natural moves, as the hard level makes them
	Sound                  // the master's, which set traps
	Longest                // any reply that holds out longest
)

// String returns the defence's name in lower case.
func (d Defence) String() string { return [...]string{"loose", "sound", "longest"}[d] }

// Game is a won game, with the learner to move unless it is finished. Progress.Next sets one.
// It may be copied: no call changes the one that it is given.
type Game struct {
	Record
	Defence Defence
	// Plan is the one that the learner has, or nil.
	Plan *coach.Plan
	// Remark speaks of the learner's last move, on the board before it. It may be empty.
	Remark coach.Explanation
	// Detour says that this move kept the win but was not the one to learn, and that no slip has followed.
	Detour bool
	// Task says what to do now, and Rule is the number of the plan's rule that applies, or 0.
	Task string
	Rule int

	seed   uint64
	target *board.Board // which the defence steers into
}

// Slip notes that the learner did not know the present position.
func (g *Game) Slip() {
	g.Detour = false
	if !slices.Contains(g.Slips, g.Board.Played()) {
		g.Slips = slices.Concat(g.Slips, []int{g.Board.Played()})
	}
}

// Play returns the game after the learner's move and the reply to it. A move that gives the
// win away is not right: it is a Slip, and is refuted but not made. It fails if the move is illegal.
func (t *Teacher) Play(ctx context.Context, g Game, col int) (_ Game, right bool, err error) {
	next := g.Board.Clone()
	if err := next.Drop(col); err != nil {
		return g, false, err
	}
	s := newSearch(ctx)
	played := s.verdict(g.Board, col)
	g.Remark, g.Detour = coach.Explanation{}, false
	if played.Outcome != judge.Win {
		g.Slip()
		g.Remark, err = t.coach.Refute(ctx, g.Board, played)
		return g, false, err
	}
	if !g.Plan.Allows(g.Board, col) {
		g.Remark, g.Detour = s.remarkOn(g.Board, played)
		g.Plan = g.Remark.Plan
	}
	g.Board = next
	g.Finished = next.Over()
	if !g.Finished {
		var reply int
		reply, err = t.defend(s, g)
		g.Board = next.After(reply)
		g.setTask(s)
	}
	return g, true, cmp.Or(err, ctx.Err())
}

// remarkOn explains the plan that a winning move begins, or else sets it beside the taught move.
// It says nothing of a short win.
func (s search) remarkOn(b *board.Board, played judge.Verdict) (_ coach.Explanation, isDetour bool) {
	col, defender := played.Col, b.Turn().Opponent()
	detour := func(format string, args ...any) (coach.Explanation, bool) {
		return coach.Explanation{Reason: fmt.Sprintf("Column %d keeps the win, but %s", col+1, fmt.Sprintf(format, args...))}, true
	}
	if played.Moves <= shortWin {
		return coach.Explanation{}, false
	}
	if plan := planAfter(b, col); plan != nil {
		return plan.Explain(), false
	}
	if moves := s.shortestWin(b); moves > 0 {
		return detour("there was a win in %d.", moves)
	}
	if first, plan := s.simplestPlan(b); plan != nil {
		return detour("%d begins a plan at once.", first+1)
	}
	if taught := s.mostDirect(b); keyOf(b.After(taught.col)) != keyOf(b.After(col)) {
		return detour("%d is the move to learn. %s", taught.col+1, taught.tell(defender))
	}
	reason := fmt.Sprintf("Column %d is the move to learn.", col+1)
	if own := s.count(b, col, nil); own.tactics+own.plans > 0 {
		reason += " " + own.tell(defender)
	}
	return coach.Explanation{Reason: reason}, false
}

// defend returns the reply to the learner's move: one that leads to the game's target, or else
// one of its defence.
func (t *Teacher) defend(s search, g Game) (int, error) {
	b, toward := g.Board, keyOf(g.target.UpTo(g.Board.Played()+1))
	replies := b.ColumnsWhere(func(col int) bool { return keyOf(b.After(col)) == toward })
	switch {
	case len(replies) > 0:
	case g.Defence == Loose:
		return t.engine.Move(s.ctx, b, engine.Hard, g.seed)
	case g.Defence == Sound:
		return t.engine.Move(s.ctx, b, engine.Master, g.seed)
	default:
		longest, _ := s.solver.Solve(s.ctx, b)
		replies = s.reaching(b, longest)
	}
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	lot := rand.NewPCG(g.seed, uint64(b.Played())).Uint64()
	return replies[lot%uint64(len(replies))], nil
}

func (g *Game) setTask(s search) {
	answer, hasPlan := g.Plan.Answer(g.Board)
	g.Rule = answer.Number
	switch moves := s.shortestWin(g.Board); {
	case hasPlan:
		g.Task = answer.Advice
	case moves > 0:
		g.Task = fmt.Sprintf("Now win in %d.", moves)
	case s.hasPlanMove(g.Board):
		g.Task = "Now find a move that begins a plan."
	default:
		g.Task = ""
	}
}
