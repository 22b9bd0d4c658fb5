package engine

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
	"dropline/connectn/judge"
	"dropline/connectn/solver"
)

const (
	// orderingWork is spent on the order in which moves are put to the solver.
	orderingWork = 2 * search.Millisecond

	// afterSolverWork is what a reply has left for a search once the solver has used
	// up a full budget.
	afterSolverWork = 120 * search.Millisecond

	// lineNodes is spent on the line behind a move that is already chosen.
	lineNodes = 20_000

	// variedMoves is how long the master gives up a little for a varied opening.
	variedMoves = 8

	// spareMoves is how many moves sooner than its longest defence the master may lose, so as to
	// have several.
	spareMoves = 1
)

var errNoMove = errors.New("the solver found no move that keeps the score of the position")

// master plays what the solver proves best, and searches where it proves nothing.
func (t *turn) master(ctx context.Context) {
	switch limits := t.limits; {
	case limits.Depth > 0:
		t.search(ctx, search.Request{Work: limits.work(), Depth: limits.Depth})
	case limits.Infinite:
		t.ponder(ctx)
	case limits.Time > 0:
		half := solver.Until(ctx, func() bool { return time.Since(t.start) >= limits.Time/2 })
		if !judge.InReach(t.board) {
			half = t.parallel.Within(half, judge.Budget(t.board))
		}
		t.proveOrSearch(ctx, half, t.parallel, limits.work())
	case limits.Nodes > 0:
		t.serial.Reset()
		t.proveOrSearch(ctx, t.serial.Within(ctx, limits.Nodes/2), t.serial, limits.work())
	default:
		t.usualMove(ctx)
	}
}

// usualMove is the master's move without limits, which depends on no earlier call:
// either the solver runs to the end, or it starts afresh on one thread.
func (t *turn) usualMove(ctx context.Context) {
	shape := t.board.Shape()
	work := t.style.work
	if shape == board.Standard() {
		t.proveOrSearch(ctx, ctx, t.parallel, network.Work(shape, work))
		return
	}
	if solver.Tuned(shape) && judge.InReach(t.board) {
		work = afterSolverWork
	}
	t.serial.Reset()
	limit := t.serial.Nodes() + judge.Budget(t.board)
	mustProve := judge.Small(shape)
	budget := solver.Until(ctx, func() bool { return t.serial.Nodes() >= limit && (t.best.Proven || !mustProve) })
	t.proveOrSearch(ctx, budget, t.serial, network.Work(shape, work))
}

// ponder gives the solver and the search ever longer spells, until one has a proof.
func (t *turn) ponder(ctx context.Context) {
	work := network.Work(t.board.Shape(), t.style.work)
	for nodes := judge.Budget(t.board); !t.best.Proven && ctx.Err() == nil; nodes *= 2 {
		t.proveOrSearch(ctx, t.parallel.Within(ctx, nodes), t.parallel, work)
		work = min(work, math.MaxInt/4) * 2
	}
}

// proveOrSearch asks a solver until proving ends, and then searches unless the
// solver has come up with a move.
func (t *turn) proveOrSearch(ctx, proving context.Context, with *solver.Solver, work int) {
	if solver.Tuned(t.board.Shape()) && t.prove(proving, with) {
		return
	}
	t.search(ctx, search.Request{Work: work})
}

// prove has a solver choose the move, and reports whether it could.
func (t *turn) prove(ctx context.Context, with *solver.Solver) bool {
	moves := t.safeMoves(ctx)
	if len(moves) == 0 {
		return false
	}
	if t.best.Depth == 0 {
		t.play(moves[0]) // in case there is no time for more
	}
	c := exactChoice{turn: t, solver: with, moves: moves}
	_ = c.improve(ctx) // If it was stopped, its latest choice will do.
	if !t.best.Proven {
		return false
	}
	t.best.Depth = t.position.Empty()
	if t.best.Exact {
		t.best.Depth = solver.Plies(t.board, t.best.Score)
	}
	if t.wantsLine {
		t.best.Line = c.line(ctx)
	}
	return true
}

// safeMoves returns the moves that do not lose at once, the most promising first, or
// none if ctx has ended.
func (t *turn) safeMoves(ctx context.Context) (cols []int) {
	shape := t.board.Shape()
	lines, err := t.searcher.Rank(ctx, &t.position, search.Request{
		Work:     network.Work(shape, orderingWork),
		Every:    true,
		Bonus:    t.dice.bonus(search.Unit / 4),
		Evaluate: t.network.Evaluator(shape),
	})
	if err != nil {
		return nil
	}
	for _, line := range lines {
		cols = append(cols, line.Col)
	}
	for col := range shape.Cols {
		if t.position.Open(col) && !slices.Contains(cols, col) {
			cols = append(cols, col)
		}
	}
	return slices.DeleteFunc(cols, t.position.Blunder)
}

// exactChoice chooses a turn's move with a solver. It has one that keeps the outcome
// as early as it can, and then a better and better one, so that it can be stopped at
// any point. If it is not, its choice owes nothing to what the solver remembers.
type exactChoice struct {
	*turn
	solver *solver.Solver
	moves  []int // the candidates, the most promising first
}

func (c *exactChoice) improve(ctx context.Context) error {
	sign, err := c.solver.WeakSolve(ctx, c.board)
	if err != nil {
		return err
	}
	outcome := judge.Outcome(sign)
	if err := c.keep(ctx, outcome); err != nil {
		return err
	}
	if outcome == judge.Win {
		return c.winSoonest(ctx)
	}
	return c.setTrap(ctx, outcome)
}

// keep chooses any move that keeps the outcome. The proof of one is in the table,
// so no other is searched for long.
func (c *exactChoice) keep(ctx context.Context, outcome judge.Outcome) error {
	if outcome == judge.Loss {
		c.best.Verdict = judge.Decided(c.moves[0], outcome)
		return nil
	}
	for nodes := int64(1000); nodes > 0 && ctx.Err() == nil; nodes *= 8 {
		for _, col := range c.moves {
			if keeps, _ := c.solver.MoveAtLeast(c.solver.Within(ctx, nodes), c.board, col, int(outcome)); keeps {
				c.best.Verdict = judge.Decided(col, outcome)
				return nil
			}
		}
	}
	return errors.Join(ctx.Err(), errNoMove)
}

func (c *exactChoice) winSoonest(ctx context.Context) error {
	target, err := c.solver.Solve(ctx, c.board)
	if err != nil {
		return err
	}
	if c.isOpening() {
		target = max(target-1, 1)
	}
	for _, col := range c.moves {
		reaches, err := c.solver.MoveAtLeast(ctx, c.board, col, target)
		if err != nil {
			return err
		}
		if reaches {
			return c.highestOf(ctx, col)
		}
	}
	return errNoMove
}

// setTrap chooses, of the moves that keep a draw or a loss, the one after which the
// opponent is likeliest to go wrong.
func (c *exactChoice) setTrap(ctx context.Context, outcome judge.Outcome) error {
	var trickiest []int
	most := -1.0
	shares, slack := map[int]float64{}, c.trapSlack()
	for _, col := range c.moves {
		if outcome == judge.Draw {
			draws, err := c.solver.MoveAtLeast(ctx, c.board, col, 0)
			if err != nil {
				return err
			}
			if !draws {
				continue
			}
		}
		share, err := c.wrongReplies(ctx, col, -outcome, most-slack)
		shares[col] = share
		switch {
		case err != nil:
			return err
		case share > most:
			trickiest = []int{col}
			most = share
			c.best.Verdict = judge.Decided(col, outcome)
		case share == most:
			trickiest = append(trickiest, col)
		}
	}
	if err := c.highestOf(ctx, trickiest...); err != nil || outcome == judge.Draw {
		return err
	}
	tricky := slices.DeleteFunc(slices.Clone(c.moves), func(col int) bool { return shares[col] < most-slack })
	return c.varyDefence(ctx, tricky)
}

// trapSlack returns how much smaller a share of the replies this move may trip up than the
// best trap does: now and then in the opening, one reply of the seven.
func (c *exactChoice) trapSlack() float64 {
	const oneReply, odds = 0.15, 3
	if c.isOpening() && c.dice.roll(odds) == 0 {
		return oneReply
	}
	return 0
}

func (c *exactChoice) isOpening() bool {
	return c.board.Shape() == board.Standard() && c.board.Played() < variedMoves
}

// varyDefence draws among those of some moves that last nearly as long as the one chosen,
// so that no single line beats the master for ever.
func (c *exactChoice) varyDefence(ctx context.Context, cols []int) error {
	var lasting []int
	for _, col := range cols {
		lasts, err := c.solver.MoveAtLeast(ctx, c.board, col, c.best.Score-spareMoves)
		if err != nil {
			return err
		}
		if lasts {
			lasting = append(lasting, col)
		}
	}
	return c.highestOf(ctx, lasting[c.dice.roll(len(lasting))])
}

// wrongReplies returns the share of the sensible replies to a move that do worse
// than the opponent's due. Once that cannot reach least, it returns less.
func (c *exactChoice) wrongReplies(ctx context.Context, col int, due judge.Outcome, least float64) (float64, error) {
	after := c.board.Clone()
	if err := after.Drop(col); err != nil {
		return 0, err
	}
	var replies []int
	for reply := range after.Shape().Cols {
		if sensible(after, reply) {
			replies = append(replies, reply)
		}
	}
	wrong := len(replies)
	share := func() float64 { return float64(wrong) / float64(max(len(replies), 1)) }
	for i := 0; i < len(replies) && share() >= least; i++ {
		sound, err := c.solver.MoveAtLeast(ctx, after, replies[i], int(due))
		if err != nil {
			return 0, err
		}
		if sound {
			wrong--
		}
	}
	return share(), nil
}

// sensible reports whether a move is legal, and leaves the opponent no win in one.
func sensible(b *board.Board, col int) bool {
	if b.Drop(col) != nil {
		return false
	}
	defer b.Undo()
	return len(b.Wins(b.Turn())) == 0
}

// highestOf chooses the first of the moves that score highest, with its score.
func (c *exactChoice) highestOf(ctx context.Context, cols ...int) error {
	highest := math.MinInt
	for _, col := range cols {
		score, err := c.solver.SolveMove(ctx, c.board, col)
		if err != nil {
			return err
		}
		if score > highest {
			highest = score
			c.best.Verdict = judge.Solved(c.board, col, score)
		}
	}
	return nil
}

// line returns the chosen move and then best play, as far as it is quick to prove.
func (c *exactChoice) line(ctx context.Context) []int {
	if !c.best.Exact {
		return []int{c.best.Col}
	}
	brief := c.solver.Within(ctx, lineNodes)
	line, _ := c.solver.LineFrom(brief, c.board, c.best.Col, c.best.Score, math.MaxInt)
	return line
}
