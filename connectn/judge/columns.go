package judge

import (
	"cmp"
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

const (
	columnsWork = 800 * search.Millisecond

	// lookUpNodes is enough for a move that is in the book, in the table or near the end.
	lookUpNodes = 1000
)

// Columns holds a verdict on every playable column, from left to right.
type Columns []Verdict

// Of returns the verdict on a column, or false if it cannot be played.
func (c Columns) Of(col int) (Verdict, bool) {
	if i, ok := c.index(col); ok {
		return c[i], true
	}
	return Verdict{}, false
}

func (c Columns) index(col int) (int, bool) {
	return slices.BinarySearchFunc(c, col, func(v Verdict, col int) int { return cmp.Compare(v.Col, col) })
}

// ranked returns the moves that were looked into, best first: the quickest win or the
// slowest loss, and of equals the most central.
func (c Columns) ranked() []Verdict {
	twiceMiddle := c[0].Col + c[len(c)-1].Col
	offCentre := func(v Verdict) int { return max(2*v.Col-twiceMiddle, twiceMiddle-2*v.Col) }
	ranked := slices.DeleteFunc(slices.Clone(c), func(v Verdict) bool { return v.guessed })
	slices.SortStableFunc(ranked, func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.estimate, a.estimate), offCentre(a)-offCentre(b))
	})
	return ranked
}

// Columns returns the verdict on every move. On a wide board, the columns far from
// the action get a guess without a search.
//
// With each proof, progress is given all that is known so far. It may be nil. It may
// keep its argument, and must not call the judge.
func (j *Judge) Columns(ctx context.Context, b *board.Board, progress func(Columns)) (Columns, error) {
	if err := j.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer j.release()
	return j.columns(ctx, b, progress)
}

// columns is Columns for a caller that has acquired the judge. It leaves j.position at b.
func (j *Judge) columns(ctx context.Context, b *board.Board, progress func(Columns)) (Columns, error) {
	if err := j.position.Sync(ctx, b); err != nil {
		return nil, err
	}
	d := draft{Judge: j, board: b, progress: progress}
	for col := range b.Shape().Cols {
		if b.CanDrop(col) {
			d.found = append(d.found, Searched(b, search.Glance(&j.position, col)))
		}
	}
	switch {
	case j.standard:
		d.proveAll(ctx)
	case solver.Tuned(b.Shape()):
		d.proveSome(ctx)
	default:
		d.estimate(ctx, columnsWork)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d.found, nil
}

// draft is the verdicts on a position's columns, while they are being improved.
type draft struct {
	*Judge
	board    *board.Board
	found    Columns
	progress func(Columns) // may be nil
}

// proveAll scores every move, however long that takes.
func (d *draft) proveAll(ctx context.Context) {
	for _, v := range d.found.ranked() {
		d.improve(ctx, d.exactly(ctx, d.board, v))
	}
}

// proveSome spends a budget on the moves that look best: first on their
// outcomes, and what is left on their scores.
func (d *draft) proveSome(ctx context.Context) {
	d.forget()
	if d.lookUp(ctx) {
		return
	}
	work := columnsWork
	if InReach(d.board) {
		work /= 4
	}
	d.estimate(ctx, work)
	d.report(ctx)

	nodes := Budget(d.board)
	budget := d.solver.Within(ctx, nodes)
	for _, v := range d.found.ranked() {
		// One hard move must leave something for the others.
		d.improve(ctx, d.decide(d.solver.Within(budget, nodes/2), d.board, v))
	}
	for _, v := range d.found.ranked() {
		if v.Proven {
			d.improve(ctx, d.exactly(budget, d.board, v))
		}
	}
}

// lookUp scores the moves that take next to no search, and reports whether all do.
func (d *draft) lookUp(ctx context.Context) (all bool) {
	for i, v := range d.found {
		d.found[i] = d.exactly(d.solver.Within(ctx, lookUpNodes), d.board, v)
	}
	return !slices.ContainsFunc(d.found, func(v Verdict) bool { return !v.Exact })
}

// estimate replaces each verdict that is not exact with that of a search.
func (d *draft) estimate(ctx context.Context, work int) {
	lines, err := d.search(ctx, d.board, search.Request{Work: work, Every: true})
	if err != nil {
		return
	}
	idle := idleEstimate(lines)
	for i, v := range d.found {
		line := search.Line{Col: v.Col, Score: idle}
		at := slices.IndexFunc(lines, func(l search.Line) bool { return l.Col == v.Col })
		if at >= 0 {
			line = lines[at]
		}
		if !v.Exact {
			d.found[i] = Searched(d.board, line)
		}
		d.found[i].guessed = at < 0
	}
}

// idleEstimate guesses what comes of playing far from the action: the same as of
// the worst move near it that does not lose at once.
func idleEstimate(ranked []search.Line) search.Score {
	for _, line := range slices.Backward(ranked) {
		if line.Score != -search.WinIn(2) {
			return line.Score
		}
	}
	return 0
}

// improve takes in a verdict, and reports it if it is news.
func (d *draft) improve(ctx context.Context, v Verdict) {
	if i, _ := d.found.index(v.Col); d.found[i] != v {
		d.found[i] = v
		d.report(ctx)
	}
}

func (d *draft) report(ctx context.Context) {
	if d.progress != nil && ctx.Err() == nil {
		d.progress(slices.Clone(d.found))
	}
}
