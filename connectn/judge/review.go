package judge

import (
	"context"
	"iter"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// Judgement compares a move with the best one.
type Judgement struct {
	// Index is the number of pieces that were on the board before the move.
	Index int

	// Best is Played itself if the judge knows of no move that is clearly better.
	Played, Best Verdict

	// Exact says that both verdicts are exact, and that no move beats Best.
	Exact bool
}

// Move judges the move col on the board before. It fails if the move is illegal.
func (j *Judge) Move(ctx context.Context, before *board.Board, col int) (Judgement, error) {
	if !before.CanDrop(col) {
		return Judgement{}, before.Clone().Drop(col)
	}
	if err := j.acquire(ctx, before); err != nil {
		return Judgement{}, err
	}
	defer j.release()
	j.forget()
	spend := moveEffort(before)
	return j.move(ctx, before, Verdict{Col: col}, spend, &estimate{col: col, work: spend.work})
}

// mostHelpers can run the estimates of a review as fast as the solver does its part.
const mostHelpers = 3

// Review judges the moves of a game, leaving out the first skip, and yields each as
// it is ready. It goes backwards: late moves are quick, and what they prove speeds up
// the earlier ones. An error is the last thing yielded. The body of the loop may
// call the judge.
//
// On other boards than the standard one it spends less on a move than Move does.
func (j *Judge) Review(ctx context.Context, game *board.Board, skip int) iter.Seq2[Judgement, error] {
	game = game.Clone()
	skip = max(skip, 0)
	return func(yield func(Judgement, error) bool) {
		reviewer := j
		estimates := make([]estimate, game.Played())
		for i := range estimates {
			estimates[i].col = game.Move(i)
			estimates[i].work = reviewEffort(game.Shape()).work
		}
		if game.Shape() != board.Standard() {
			// What a budget buys depends on the table, so no other call may touch it.
			reviewer = New(j.options)
			stop := workAhead(ctx, game, estimates, skip, min(j.options.Threads-1, mostHelpers))
			defer stop()
		}
		var later *Judgement
		for before := game.Clone(); before.Played() > skip; {
			before.Undo()
			judged, err := reviewer.reviewMove(ctx, before, later, &estimates[before.Played()])
			if !yield(judged, err) || err != nil {
				return
			}
			later = &judged
		}
	}
}

// reviewMove judges the move of an estimate, given the judgement of the next one unless it
// is the last.
func (j *Judge) reviewMove(ctx context.Context, b *board.Board, later *Judgement, e *estimate) (Judgement, error) {
	if err := j.acquire(ctx, b); err != nil {
		return Judgement{}, err
	}
	defer j.release()
	e.taken.Store(true)
	played := Verdict{Col: e.col}
	spend := reviewEffort(b.Shape())
	// Where the solver gave up on one position, it would on most of those before. It
	// still looks for a quick end to the game.
	switch glance := glanceBudget(b.Shape()); {
	case later == nil:
	case later.Exact:
		played = Solved(b, e.col, -later.Best.Score)
	case later.Played.Proven && later.Best.Proven:
		spend.firstNodes = glance
	default:
		spend.firstNodes = glance
		spend.outcomeNodes = glance
	}
	return j.move(ctx, b, played, spend, e)
}

// move completes a verdict on a move, and compares it with the best one.
func (j *Judge) move(ctx context.Context, b *board.Board, played Verdict, spend effort, e *estimate) (Judgement, error) {
	judged := j.solveMove(ctx, b, played, spend.firstNodes)
	if judged.Exact {
		return judged, nil
	}
	judged, err := j.estimateMove(ctx, b, judged, spend.outcomeNodes, e)
	if err != nil {
		return Judgement{}, err
	}
	if endIsNear := judged.Played.Moves > 0 && judged.Best.Moves > 0; endIsNear && spend.firstNodes < spend.scoreNodes {
		if solved := j.solveMove(ctx, b, judged.Played, spend.scoreNodes); solved.Exact {
			return solved, nil
		}
	}
	return judged, ctx.Err()
}

// solveMove finds what it can, in so many nodes, of the exact verdicts on a move and on
// the best one. If it does not find the best, that is left unproven.
func (j *Judge) solveMove(ctx context.Context, b *board.Board, played Verdict, nodes int64) Judgement {
	budget := j.solver.Within(ctx, nodes)
	// A move that is hard to score may have passed up a win that is easy to.
	share := j.solver.Within(budget, nodes/3*2)
	judged := Judgement{Index: b.Played(), Played: j.exactly(share, b, played)}
	if judged.Played.Exact {
		if beaten, err := j.solver.AtLeast(budget, b, judged.Played.Score+1); err == nil && !beaten {
			judged.Best = judged.Played
		}
	}
	if !judged.Best.Exact {
		judged.Best, _ = j.solveBest(budget, b)
	}
	if judged.Best.Exact && judged.Best.Col == played.Col {
		judged.Played = judged.Best
	}
	judged.Exact = judged.Played.Exact && judged.Best.Exact
	return judged
}

// estimateMove fills in the verdicts that are not exact from a search, and proves what
// it can of their outcomes.
func (j *Judge) estimateMove(ctx context.Context, b *board.Board, judged Judgement, nodes int64, e *estimate) (Judgement, error) {
	played, best := judged.Played, judged.Best
	lines, err := e.get(ctx, &j.estimator, b)
	if err != nil {
		return Judgement{}, err
	}
	budget := j.solver.Within(ctx, nodes)
	if !played.Exact {
		at := slices.IndexFunc(lines, func(line search.Line) bool { return line.Col == played.Col })
		played = j.decide(j.solver.Within(budget, nodes/2), b, Searched(b, lines[at]))
	}
	verdictOn := func(line search.Line) Verdict {
		if line.Col == played.Col {
			return played
		}
		return j.decide(budget, b, Searched(b, line))
	}
	if !best.Exact {
		best = verdictOn(lines[0])
	}
	// The move that the search favoured may be refuted. Only then do the others need scores.
	if !judged.Best.Exact && best.lost() {
		lines, err = j.search(ctx, b, search.Request{Work: e.work, Every: true})
		for i := 0; i < len(lines) && best.lost(); i++ {
			if next := verdictOn(lines[i]); next.rank() > best.rank() {
				best = next
			}
		}
	}
	if !best.clearlyBeats(played) {
		best = played
	}
	return Judgement{Index: b.Played(), Played: played, Best: best}, err
}

// Scored is the solver's scores of a move and of the best one, for their player.
type Scored struct {
	Index        int // the number of pieces that were on the board before the move
	Played, Best int
}

// Scores is a quicker Review for those who count only what is exact. It scores the
// moves of a game from the last one back, leaving out the first skip, until it has
// spent a budget of under a second. On the standard board it scores them all.
func (j *Judge) Scores(ctx context.Context, game *board.Board, skip int) ([]Scored, error) {
	b := game.Clone()
	col, more := b.Undo()
	if !more || b.Played() < skip {
		return nil, nil
	}
	if err := j.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer j.release()
	j.forget()
	budget := j.solver.Within(ctx, gameBudget(b.Shape()))

	var scores []Scored
	played, err := j.solver.SolveMove(budget, b, col)
	for ; err == nil && more && b.Played() >= skip; _, more = b.Undo() {
		var best int
		best, err = j.solver.Solve(budget, b)
		if err == nil {
			scores = append(scores, Scored{b.Played(), played, best})
			played = -best
		}
	}
	return scores, ctx.Err()
}
