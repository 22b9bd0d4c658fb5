package coach

import (
	"cmp"
	"context"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/internal/tactics"
	"dropline/connectn/solver"
)

// lesson is the work on one position.
type lesson struct {
	before       *board.Board
	grid         *tactics.Grid
	mover, other board.Piece

	solver *solver.Solver
	engine *engine.Engine
	// unsolved says that the solver gave up, and the engine answers instead.
	unsolved bool
	// hint says that the move is the coach's own choice.
	hint bool

	ply Ply
}

func newLesson(b *board.Board, s *solver.Solver, e *engine.Engine) *lesson {
	return &lesson{before: b.Clone(), grid: tactics.NewGrid(b), mover: b.Turn(), other: b.Turn().Opponent(), solver: s, engine: e}
}

// judge weighs, marks and explains a legal move, or for a hint the best one.
func (l *lesson) judge(ctx context.Context, col int) (_ Ply, err error) {
	l.ply = Ply{Index: l.before.Played()}
	if err := l.weigh(ctx, col); err != nil {
		return Ply{}, err
	}
	l.ply.Mark = l.mark()
	if l.ply.Mark == NoMark {
		l.ply.Explanation, err = l.explainSound(ctx)
	} else {
		l.ply.Explanation, err = l.explainMistake(ctx)
	}
	return l.ply, err
}

// weigh finds the verdicts on the move and on the best one.
func (l *lesson) weigh(ctx context.Context, col int) error {
	if !l.unsolved {
		if err := l.solve(ctx, col); !outOfReach(err) {
			return err
		}
	}
	judgement, err := l.estimate(ctx, col)
	l.ply.Played, l.ply.Best = judgement.Played, judgement.Best
	if untried := l.unsolved; untried && judgement.Played.Moves > 0 && judgement.Best.Moves > 0 {
		l.unsolved = false // The end is near, so the solver may reach it after all.
		if err := l.solve(ctx, col); !outOfReach(err) {
			return err
		}
	}
	l.unsolved = true
	return err
}

func (l *lesson) estimate(ctx context.Context, col int) (engine.Judgement, error) {
	if !l.hint {
		return l.engine.Judge(ctx, l.before, col)
	}
	hint, err := l.engine.Hint(ctx, l.before)
	return engine.Judgement{Played: hint.Verdict, Best: hint.Verdict}, err
}

// solve needs two scores where a verdict on every column would need them all.
func (l *lesson) solve(ctx context.Context, col int) (err error) {
	score, beaten := 0, l.hint
	if !l.hint {
		score, err = l.solver.SolveMove(ctx, l.before, col)
		if err != nil {
			return err
		}
		beaten, err = l.solver.AtLeast(ctx, l.before, score+1)
		if err != nil {
			return err
		}
	}
	best, bestScore := col, score
	if beaten {
		best, bestScore, err = solveBest(ctx, l.solver, l.before)
		if err != nil {
			return err
		}
	}
	if l.hint {
		col, score = best, bestScore
	}
	l.ply.Score, l.ply.BestScore, l.ply.Exact = score, bestScore, true
	l.ply.Played, l.ply.Best = l.verdict(col, score), l.verdict(best, bestScore)
	return nil
}

func (l *lesson) verdict(col, score int) engine.Verdict {
	v := engine.Verdict{Col: col, Outcome: engine.Outcome(cmp.Compare(score, 0)), Proven: true}
	if score != 0 {
		v.Moves = (solver.Plies(l.before, score) + 1) / 2
	}
	return v
}

// mark finds the kind of the mistake, if the move is one. A win in one, missed or
// allowed, is read off the board, and corrects an estimate that overlooked it.
func (l *lesson) mark() Mark {
	played, best := l.ply.Played, &l.ply.Best
	if l.before.WouldWin(played.Col, l.mover) {
		return NoMark
	}
	if wins := l.grid.Live(l.mover); len(wins) > 0 {
		if !l.before.WouldWin(best.Col, l.mover) {
			*best = engine.Verdict{Col: wins[0].Col, Outcome: engine.Win, Proven: true, Moves: 1}
		}
		return MissedWin
	}
	if safe, ok := l.grid.Safe(l.mover); ok && l.allowsWin(played.Col) {
		if l.allowsWin(best.Col) {
			*best = engine.Verdict{Col: safe, Outcome: engine.Loss}
		}
		return AllowedWin
	}
	switch {
	case played.Outcome >= best.Outcome:
		return NoMark
	case best.Outcome == engine.Win:
		return LostWin
	default:
		return LostDraw
	}
}

func (l *lesson) allowsWin(col int) bool { return len(l.grid.After(col, l.mover).Live(l.other)) > 0 }

// bestMove returns the solver's move on b while that is in reach, and then the engine's.
func (l *lesson) bestMove(ctx context.Context, b *board.Board) (int, error) {
	if !l.unsolved {
		if col, _, err := solveBest(ctx, l.solver, b); !outOfReach(err) {
			return col, err
		}
		l.unsolved = true
	}
	hint, err := l.engine.Hint(ctx, b)
	return hint.Col, err
}
