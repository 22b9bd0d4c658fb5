package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
)

// Record is what is kept of a game of training.
type Record struct {
	// Board has the moves, of which the first Given were there at the start. It is for reading.
	Board *board.Board
	Given int
	// Slips holds the number of moves played at each position where the learner gave the win
	// away, or asked for the move.
	Slips []int
	// Finished says that the game was won, or that the rest was skipped once a plan held.
	Finished bool
	At       time.Time
}

// Event is what happened last in a Game.
type Event int

// The events.
const (
	Begun   Event = iota
	Taught        // the learner made the taught move
	Detour        // they kept the win with another
	Planned       // their move began a plan
	Closing       // they are carrying out a plan or a short win
	Slipped       // their move gave the win away, and was taken back
	Hinted
)

// Game is a won game, with the learner to move unless it is finished. Progress.Next sets one.
// It may be copied: no call changes the one that it is given.
type Game struct {
	Record
	Defence Defence
	// Plan is the one that the learner has, or nil.
	Plan *coach.Plan

	Event Event
	// Remark speaks of the event, and may be empty. Its Line starts from Board or, once a move
	// has begun a plan, from before that move.
	Remark coach.Explanation
	// Task says what to do now, and Rule is the number of the plan's rule that applies, or 0.
	Task string
	Rule int

	seed uint64
	// toward holds the positions that the defence steers into, and due those that come back.
	toward, due map[key]bool
}

// Begin returns a game with its first task, or says why its position cannot be trained.
func (t *Teacher) Begin(ctx context.Context, g Game) (Game, error) {
	if err := t.Check(ctx, g.Board); err != nil {
		return g, err
	}
	s := t.acquire(ctx)
	defer t.busy.Unlock()
	g.setTask(s)
	return g, ctx.Err()
}

// Hint returns the game with the move to make as its Remark, whose Line begins with it. That
// counts as a slip, unless the learner has a plan.
func (t *Teacher) Hint(ctx context.Context, g Game) (Game, error) {
	advice, err := t.Advise(ctx, g.Board, g.Plan)
	if g.Plan == nil {
		g.slip()
	}
	g.Event = Hinted
	g.Remark = advice.Explanation
	if len(advice.Line) == 0 || advice.Line[0] != advice.Col {
		g.Remark.Line = []int{advice.Col}
	}
	return g, err
}

// Play returns the game after the learner's move and the reply to it, or with a refutation if
// the move gives the win away. It fails if the move is illegal.
func (t *Teacher) Play(ctx context.Context, g Game, col int) (_ Game, err error) {
	next := g.Board.Clone()
	if err := next.Drop(col); err != nil {
		return g, err
	}
	s := t.acquire(ctx)
	defer t.busy.Unlock()
	played, best := s.verdict(g.Board, col), s.best(g.Board)
	if err := ctx.Err(); err != nil {
		return g, err
	}
	if played.Outcome != judge.Win {
		g.slip()
		g.Event = Slipped
		g.Remark, err = t.coach.Refute(ctx, g.Board, judge.Judgement{Index: g.Board.Played(), Played: played, Best: best, Exact: true})
		return g, err
	}
	g.appraise(s, played)
	g.Board = next
	g.Finished = next.Over()
	if g.Finished {
		return g, nil
	}
	reply, err := t.defend(s, g)
	g.Board = next.After(reply)
	g.setTask(s)
	return g, cmp.Or(err, ctx.Err())
}

func (g *Game) slip() {
	if !slices.Contains(g.Slips, g.Board.Played()) {
		g.Slips = slices.Concat(g.Slips, []int{g.Board.Played()})
	}
}

// appraise sets the event and the remark for a winning move, and the plan that holds after it.
func (g *Game) appraise(s search, played judge.Verdict) {
	b, col := g.Board, played.Col
	g.Event = Closing
	g.Remark = coach.Explanation{}
	if g.Plan != nil {
		if answer, _ := g.Plan.Answer(b); slices.Contains(answer.Cols, col) {
			return
		}
	}
	g.Plan = nil
	switch {
	case played.Moves <= shortWin:
	case s.startsPlan(b, col):
		g.Event = Planned
		g.Remark = coach.FindPlan(b.After(col), judge.Win).Explain()
		g.Plan = g.Remark.Plan
	default:
		g.Event, g.Remark.Reason = s.compare(b, col)
	}
}

// compare sets a winning move that begins no plan or short win beside the taught one.
func (s search) compare(b *board.Board, col int) (_ Event, remark string) {
	detour, defender := fmt.Sprintf("Column %d keeps the win, but", col+1), b.Turn().Opponent()
	if s.hasShortWin(b) {
		best := s.best(b)
		return Detour, fmt.Sprintf("%s %d wins in %d.", detour, best.Col+1, best.Moves)
	}
	if plan := s.simplestPlan(b); plan != nil {
		return Detour, fmt.Sprintf("%s %d begins a plan at once.", detour, plan.Start.Move(b.Played())+1)
	}
	if taught := s.mostDirect(b); keyOf(b.After(taught.col)) != keyOf(b.After(col)) {
		return Detour, fmt.Sprintf("%s the move to learn is %d. %s", detour, taught.col+1, taught.tell(defender))
	}
	return Taught, s.count(b, col, nil).tell(defender)
}

func (g *Game) setTask(s search) {
	b := g.Board
	advice, hasPlan := follow(g.Plan, b)
	g.Rule = advice.Rule
	switch {
	case hasPlan:
		g.Task = advice.Reason
	case s.hasShortWin(b):
		g.Task = fmt.Sprintf("You can win in %d.", s.best(b).Moves)
	case s.hasPlanMove(b):
		g.Task = "Find the move that begins a plan."
	default:
		g.Task = "Keep the win."
	}
	if g.due[keyOf(b)] {
		g.Task = "You slipped here before. " + g.Task
	}
}
