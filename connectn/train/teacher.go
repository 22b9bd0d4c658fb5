package train

import (
	"context"
	"fmt"
	"sync"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

// Teacher teaches won positions. It is safe for concurrent use, and serves one call at a time.
// No method changes the board that it is given, and each returns its context's error soon
// after that is cancelled.
type Teacher struct {
	coach  *coach.Coach
	engine *engine.Engine

	busy   sync.Mutex // guards the rest
	solver *solver.Solver
	plans  map[string]*coach.Plan
}

// New returns a teacher that has c explain, and e play the defence that people would.
func New(c *coach.Coach, e *engine.Engine) *Teacher {
	return &Teacher{coach: c, engine: e, solver: solver.New(solver.Options{TableBytes: 16 << 20}), plans: map[string]*coach.Plan{}}
}

// acquire waits for the teacher to be free. The caller must unlock it.
func (t *Teacher) acquire(ctx context.Context) search {
	const mostPlans = 1 << 16
	t.busy.Lock()
	if len(t.plans) > mostPlans {
		clear(t.plans)
	}
	return search{ctx, t.solver, t.plans}
}

// Check says why a position cannot be trained, or returns nil if it can.
func (t *Teacher) Check(ctx context.Context, b *board.Board) error {
	if !Works(b) {
		return fmt.Errorf("training needs exact scores, and on %v the solver has them only near the end: use 6x7x4 or a smaller board", b.Shape())
	}
	s := t.acquire(ctx)
	defer t.busy.Unlock()
	won, err := s.solver.AtLeast(ctx, b, 1)
	if err == nil && !won {
		return fmt.Errorf("training needs a won position, but %v, who is to move, cannot force a win", b.Turn())
	}
	return err
}

// Advice is a move, and why to play it.
type Advice struct {
	judge.Verdict
	coach.Explanation
	// Keeps is the plan that the move begins or carries on, or nil. Rule is then the number of
	// the rule that gives the move, or 0 for the one that begins it.
	Keeps *coach.Plan
	Rule  int
}

// Advise returns the move of a plan, which may be nil, for as long as the game has kept to
// that and offers no more. Otherwise it returns the taught move if b is won and training Works
// there, and else the coach's hint. It fails if the game is over.
func (t *Teacher) Advise(ctx context.Context, b *board.Board, plan *coach.Plan) (Advice, error) {
	kept, keeps := follow(plan, b)
	if keeps && plan.Goal == judge.Win {
		return kept, nil
	}
	if advice, ok := t.teach(ctx, b); ok {
		return advice, ctx.Err()
	}
	hint, err := t.coach.Hint(ctx, b)
	if keeps && hint.Best.Outcome != judge.Win {
		return kept, err
	}
	advice := Advice{Verdict: hint.Best, Explanation: hint.Explanation}
	if len(hint.Line) == 1 { // Any other plan lies at the end of one possible line.
		advice.Keeps = hint.Plan
	}
	return advice, err
}

// follow returns what a plan, which may be nil, has its owner do on b.
func follow(plan *coach.Plan, b *board.Board) (_ Advice, ok bool) {
	if plan == nil {
		return Advice{}, false
	}
	answer, ok := plan.Answer(b)
	why := coach.Explanation{Reason: answer.Advice}
	return Advice{Verdict: judge.Decided(answer.Col, plan.Goal), Explanation: why, Keeps: plan, Rule: answer.Number}, ok
}

// teach returns the taught move. It leaves a short win to the coach, and has none unless b is won.
func (t *Teacher) teach(ctx context.Context, b *board.Board) (_ Advice, ok bool) {
	s := t.acquire(ctx)
	defer t.busy.Unlock()
	if !Works(b) || len(s.winningMoves(b)) == 0 || s.hasShortWin(b) {
		return Advice{}, false
	}
	if col, plan := s.simplestPlan(b); plan != nil {
		why := plan.Explain()
		return Advice{Verdict: s.verdict(b, col), Explanation: why, Keeps: why.Plan}, true
	}
	best := s.mostDirect(b)
	order := fmt.Sprintf("Play %d.", best.col+1)
	if len(s.winningMoves(b)) == 1 {
		order = fmt.Sprintf("Play %d, the only move that wins.", best.col+1)
	}
	why := coach.Explanation{Reason: order + " " + best.tell(b.Turn().Opponent())}
	return Advice{Verdict: s.verdict(b, best.col), Explanation: why}, true
}
