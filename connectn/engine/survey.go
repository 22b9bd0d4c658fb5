package engine

import (
	"cmp"
	"context"
	"slices"

	"dropline/connectn/board"
)

// Survey holds a finding on every playable column, from left to right.
type Survey []Finding

// Of returns the finding on a column, or false if it cannot be played.
func (s Survey) Of(col int) (Finding, bool) {
	if i, ok := s.index(col); ok {
		return s[i], true
	}
	return Finding{}, false
}

// Best returns the finding on the best move: the quickest win or the slowest
// loss, and of equals the most central. The survey must not be empty.
func (s Survey) Best() Finding { return s.ranked()[0] }

func (s Survey) index(col int) (int, bool) {
	return slices.BinarySearchFunc(s, col, func(f Finding, col int) int { return cmp.Compare(f.Col, col) })
}

// ranked returns the moves that were looked into, best first.
func (s Survey) ranked() []Finding {
	twiceMiddle := s[0].Col + s[len(s)-1].Col
	offCentre := func(f Finding) int { return max(2*f.Col-twiceMiddle, twiceMiddle-2*f.Col) }
	var ranked []Finding
	for _, f := range s {
		if !f.guessed {
			ranked = append(ranked, f)
		}
	}
	slices.SortStableFunc(ranked, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.standing(), a.standing()), cmp.Compare(b.estimate, a.estimate), offCentre(a)-offCentre(b))
	})
	return ranked
}

// Survey finds out what comes of every move. On the standard board each finding
// ends up exact. On others the solver has a budget, and on a wide one the columns
// far from the action are not searched. The result depends on the moves alone.
//
// Unless the answer comes at once, progress is given all that is known so far:
// first estimates, and then again with each proof. It may be nil. It may keep
// its argument, and must not call the engine.
//
// The engine remembers its latest surveys, and answers from them even while it is
// busy. So it pays to survey ahead of time a position that may come up.
func (e *Engine) Survey(ctx context.Context, b *board.Board, progress func(Survey)) (Survey, error) {
	if known, ok := e.surveys.recall(b); ok && ctx.Err() == nil {
		return known, nil
	}
	if err := e.acquire(ctx, b); err != nil {
		return nil, err
	}
	defer e.release()
	return e.survey(ctx, b, progress)
}

// survey is Survey for a caller that has acquired the engine.
func (e *Engine) survey(ctx context.Context, b *board.Board, progress func(Survey)) (Survey, error) {
	if known, ok := e.surveys.recall(b); ok {
		return known, nil
	}
	survey, err := e.newSurveyor(b, progress).run(ctx)
	if err == nil {
		e.surveys.remember(b, survey)
	}
	return survey, err
}
