// Package judge says how good the moves of ConnectN are, on a board of any shape.
//
// On the standard board every verdict is exact. On others the solver has a budget,
// and a search estimates what that does not prove. Budgets count work and not time,
// so an answer depends on the moves alone, whatever was asked before.
//
// Columns count from 0.
package judge

import (
	"context"
	"errors"
	"runtime"

	"dropline/connectn/board"
	"dropline/connectn/solver"
)

// ErrOutOfReach reports a score that the solver did not find within its budget.
var ErrOutOfReach = errors.New("the position is out of the solver's reach")

// The most memory that the solver's table takes. It starts at 1 MiB.
const (
	standardTableBytes = 48 << 20
	budgetedTableBytes = 16 << 20
)

// Options configure a Judge. They change its speed, and none of its answers.
type Options struct {
	// Threads is how many work at once. 0 means one for each core. On other boards than
	// the standard one the solver gets only one, so that a budget always buys the same,
	// and the rest search for the estimates of a review.
	Threads int
}

// Judge judges moves. It is safe for concurrent use, and serves one call at a time.
//
// No method changes the board that it is given, and each that is given a position
// fails if the game is over. Each returns its context's error soon after that is
// cancelled, even while it waits for its turn.
type Judge struct {
	options Options
	busy    chan struct{} // a lock that a context can interrupt

	solver   *solver.Solver
	standard bool // whether solver is the one for the standard board

	estimator
}

// New returns a judge. It allocates no table until a search needs one.
func New(options Options) *Judge {
	if options.Threads <= 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	return &Judge{options: options, busy: make(chan struct{}, 1)}
}

// Best returns the verdict on the best move that the judge can find.
func (j *Judge) Best(ctx context.Context, b *board.Board) (Verdict, error) {
	if err := j.acquire(ctx, b); err != nil {
		return Verdict{}, err
	}
	defer j.release()
	j.forget()
	if best, err := j.solveBest(j.solver.Within(ctx, moveBudget(b.Shape())), b); err == nil {
		return best, nil
	}
	columns, err := j.columns(ctx, b, nil)
	if err != nil {
		return Verdict{}, err
	}
	if block, ok := j.position.Forced(); ok {
		verdict, _ := columns.Of(block)
		return verdict, nil
	}
	return columns.ranked()[0], nil
}

// Score returns the solver's score of b, or ErrOutOfReach.
func (j *Judge) Score(ctx context.Context, b *board.Board) (int, error) {
	if err := j.acquire(ctx, b); err != nil {
		return 0, err
	}
	defer j.release()
	j.forget()
	budget := j.solver.Within(ctx, scoreBudget(b.Shape()))
	score, err := j.solver.Solve(budget, b)
	if err != nil && ctx.Err() == nil {
		return 0, ErrOutOfReach
	}
	return score, err
}

// Line returns the move of a verdict on b, and then best play, up to so many plies
// in all. It stops early at the end of the game, or where the next best move is not
// proven within a small budget. The line of an estimate is its move alone.
func (j *Judge) Line(ctx context.Context, b *board.Board, first Verdict, plies int) ([]int, error) {
	if err := j.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer j.release()
	j.forget()
	budget := j.solver.Within(ctx, lineBudget(b.Shape()))
	if first.Proven {
		first = j.exactly(budget, b, first)
	}
	if !first.Exact {
		plies = 1
	}
	line, err := j.solver.LineFrom(budget, b, first.Col, first.Score, plies)
	if len(line) == 0 {
		return nil, err
	}
	return line, ctx.Err()
}

// AtLeast reports whether b scores target or more. It has no budget, so it is for an
// Endgame, or for a target that the next few moves decide.
func (j *Judge) AtLeast(ctx context.Context, b *board.Board, target int) (bool, error) {
	if err := j.acquire(ctx, b); err != nil {
		return false, err
	}
	defer j.release()
	return j.solver.AtLeast(ctx, b, target)
}

// Solution returns best play from b to the end of the game. It has no budget, so it
// is for an Endgame, or for a game that is known to end soon.
func (j *Judge) Solution(ctx context.Context, b *board.Board) ([]int, error) {
	if err := j.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer j.release()
	return j.solver.Line(ctx, b)
}

// acquire waits for the judge to be free, and gives it a solver that suits b. Unless
// it fails, the caller must call release.
func (j *Judge) acquire(ctx context.Context, b *board.Board) error {
	if b.Over() {
		return solver.ErrFinished
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case j.busy <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	standard := b.Shape() == board.Standard()
	switch {
	case j.solver != nil && j.standard == standard:
	case standard:
		j.solver = solver.New(solver.Options{Threads: j.options.Threads, TableBytes: standardTableBytes})
	default:
		j.solver = solver.New(solver.Options{Threads: 1, TableBytes: budgetedTableBytes})
	}
	j.standard = standard
	return nil
}

func (j *Judge) release() { <-j.busy }

// forget empties the table wherever there is a budget, so that what the budget buys
// owes nothing to earlier calls.
func (j *Judge) forget() {
	if !j.standard {
		j.solver.Reset()
	}
}

func (j *Judge) solveBest(ctx context.Context, b *board.Board) (Verdict, error) {
	score, err := j.solver.Solve(ctx, b)
	if err != nil {
		return Verdict{}, err
	}
	col, err := j.solver.BestMove(ctx, b, score)
	if err != nil {
		return Verdict{}, err
	}
	return Solved(b, col, score), nil
}

// exactly returns a verdict with its exact score, or as it was if ctx ends first.
func (j *Judge) exactly(ctx context.Context, b *board.Board, v Verdict) Verdict {
	if v.Exact {
		return v
	}
	score, err := j.solver.SolveMove(ctx, b, v.Col)
	if err != nil {
		return v
	}
	return Solved(b, v.Col, score)
}

// decide returns a verdict with its outcome proven, or as it was if ctx ends first.
func (j *Judge) decide(ctx context.Context, b *board.Board, v Verdict) Verdict {
	if v.Proven {
		return v
	}
	sign, err := j.solver.WeakSolveMove(ctx, b, v.Col)
	if err != nil {
		return v
	}
	decided := Decided(v.Col, Outcome(sign))
	if !decided.Exact {
		decided.estimate = v.estimate // It still tells one win from another.
	}
	return decided
}
