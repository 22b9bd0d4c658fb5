package train

import (
	"context"
	"errors"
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
	plans  map[string]bool
}

// New returns a teacher that has c explain, and e play the defence that people would.
func New(c *coach.Coach, e *engine.Engine) *Teacher {
	return &Teacher{coach: c, engine: e, solver: solver.New(solver.Options{TableBytes: 16 << 20}), plans: map[string]bool{}}
}

// acquire waits for the teacher to be free. The caller must unlock it.
func (t *Teacher) acquire(ctx context.Context) search {
	const mostPlans = 1 << 17
	t.busy.Lock()
	if len(t.plans) > mostPlans {
		clear(t.plans)
	}
	return search{ctx, t.solver, t.plans}
}

// Check says why a position cannot be trained, or returns nil if it can.
func (t *Teacher) Check(ctx context.Context, b *board.Board) error {
	switch {
	case b.Over():
		return errors.New("the game is over, so there is nothing to train")
	case !Works(b):
		return fmt.Errorf("training needs exact scores, and on %v the solver has them only near the end: use 6x7x4 or a smaller board", b.Shape())
	}
	s := t.acquire(ctx)
	defer t.busy.Unlock()
	sign, err := s.solver.WeakSolve(ctx, b)
	if err != nil || judge.Outcome(sign) == judge.Win {
		return err
	}
	result := "it is a draw"
	if judge.Outcome(sign) == judge.Loss {
		result = fmt.Sprint(b.Turn().Opponent(), " wins")
	}
	return fmt.Errorf("training needs a position that is won for %v, who is to move, but with best play %s", b.Turn(), result)
}

// Advice is a move, and why to play it.
type Advice struct {
	judge.Verdict
	coach.Explanation
	// Open holds the replies after which the player still has no plan or short win.
	Open []int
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
	if Works(b) && !b.Over() {
		if advice, ok := t.teach(ctx, b); ok {
			return advice, ctx.Err()
		}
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
	why := coach.Explanation{Reason: answer.Advice, Line: []int{answer.Col}}
	return Advice{Verdict: judge.Decided(answer.Col, plan.Goal), Explanation: why, Keeps: plan, Rule: answer.Number}, ok
}

// teach returns the taught move. It leaves a short win to the coach, and has none unless b is won.
func (t *Teacher) teach(ctx context.Context, b *board.Board) (_ Advice, ok bool) {
	s := t.acquire(ctx)
	defer t.busy.Unlock()
	winning := s.winningMoves(b)
	if len(winning) == 0 || s.hasShortWin(b) {
		return Advice{}, false
	}
	if plan := s.simplestPlan(b); plan != nil {
		why := plan.Explain()
		return Advice{Verdict: s.verdict(b, why.Line[0]), Explanation: why, Keeps: why.Plan}, true
	}
	best := s.mostDirect(b)
	order := fmt.Sprintf("Play %d.", best.col+1)
	if len(winning) == 1 {
		order = fmt.Sprintf("Play %d, the only move that wins.", best.col+1)
	}
	why := coach.Explanation{Reason: order + " " + best.tell(b.Turn().Opponent()), Line: []int{best.col}}
	return Advice{Verdict: s.verdict(b, best.col), Explanation: why, Open: best.open}, true
}
