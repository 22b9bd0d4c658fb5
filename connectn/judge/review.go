package judge

import (
	"context"
	"iter"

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
	return j.move(ctx, before, Verdict{Col: col}, moveEffort(before))
}

// Review judges the moves of a game, leaving out the first skip, and yields each as
// it is ready. It goes backwards: late moves are quick, and what they prove speeds up
// the earlier ones. An error is the last thing yielded. The body of the loop may
// call the judge.
//
// On other boards than the standard one it spends less on a move than Move does.
func (j *Judge) Review(ctx context.Context, game *board.Board, skip int) iter.Seq2[Judgement, error] {
	game = game.Clone()
	return func(yield func(Judgement, error) bool) {
		reviewer := j
		if game.Shape() != board.Standard() {
			// What a budget buys depends on the table, so no other call may touch it.
			reviewer = New(j.options)
		}
		var later *Judgement
		for before := game.Clone(); before.Played() > max(skip, 0); {
			col, _ := before.Undo()
			judged, err := reviewer.reviewMove(ctx, before, col, later)
			if !yield(judged, err) || err != nil {
				return
			}
			later = &judged
		}
	}
}

// reviewMove judges a move, given the judgement of the next one unless it is the last.
func (j *Judge) reviewMove(ctx context.Context, b *board.Board, col int, later *Judgement) (Judgement, error) {
	if err := j.acquire(ctx, b); err != nil {
		return Judgement{}, err
	}
	defer j.release()
	played := Verdict{Col: col}
	spend := reviewEffort(b)
	switch {
	case later == nil:
	case later.Exact:
		played = Solved(b, col, -later.Best.Score)
	default:
		// Where the solver gave up on one position, it would on most of those before.
		spend.scoreNodes = 0
	}
	return j.move(ctx, b, played, spend)
}

// move completes a verdict on a move, and compares it with the best one.
func (j *Judge) move(ctx context.Context, b *board.Board, played Verdict, spend effort) (Judgement, error) {
	if judged, ok := j.solveMove(ctx, b, played, spend.scoreNodes); ok {
		return judged, nil
	}
	lines, err := j.search(ctx, b, search.Request{Work: spend.work, Include: []int{played.Col}})
	if err != nil {
		return Judgement{}, err
	}
	best := Searched(b, lines[0])
	for _, line := range lines {
		if line.Col == played.Col && !played.Exact {
			played = Searched(b, line)
		}
	}
	if spend.scoreNodes == 0 && best.Moves > 0 && played.Moves > 0 {
		// The end is near, so the solver may reach it after all.
		if judged, ok := j.solveMove(ctx, b, played, reviewEffort(b).scoreNodes); ok {
			return judged, nil
		}
	}
	budget, stop := j.solver.Within(ctx, spend.outcomeNodes)
	defer stop()
	played = j.decide(budget, b, played)
	if best.Col != played.Col {
		best = j.decide(budget, b, best)
	}
	if best.Col == played.Col || !best.clearlyBeats(played) {
		best = played
	}
	return Judgement{Index: b.Played(), Played: played, Best: best}, ctx.Err()
}

// solveMove judges a move exactly, and reports whether so many nodes were enough.
func (j *Judge) solveMove(ctx context.Context, b *board.Board, played Verdict, nodes int64) (Judgement, bool) {
	budget, stop := j.solver.Within(ctx, nodes)
	defer stop()
	played = j.exactly(budget, b, played)
	if !played.Exact {
		return Judgement{}, false
	}
	best := played
	beaten, err := j.solver.AtLeast(budget, b, played.Score+1)
	if beaten {
		best, err = j.solveBest(budget, b)
	}
	return Judgement{Index: b.Played(), Played: played, Best: best, Exact: true}, err == nil
}

// Scored is the solver's scores of a move and of the best one, for their player.
type Scored struct {
	Index        int // the number of pieces that were on the board before the move
	Played, Best int
}

// Scores is a quicker Review for those who count only what is exact. It scores the
// moves of a game from the last one back, leaving out the first skip, until it has
// spent a budget of about a second. On the standard board it scores them all.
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
	budget, stop := j.solver.Within(ctx, gameBudget(b.Shape()))
	defer stop()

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
