package engine

import (
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

const (
	coachWork = 800 * millisecond

	// sketchWork is spent on the estimates that are shown while better ones are found.
	sketchWork = millisecond / 4

	// peekNodes is enough for a move that is in the book, in the table or near the end.
	peekNodes = 1000
)

// surveyor makes one survey.
type surveyor struct {
	*Engine
	board    *board.Board
	found    Survey
	progress func(Survey) // may be nil
}

func (e *Engine) newSurveyor(b *board.Board, progress func(Survey)) *surveyor {
	return &surveyor{Engine: e, board: b, progress: progress}
}

// run makes the survey. It searches the included columns even if they are far
// from the action.
func (s *surveyor) run(ctx context.Context, include ...int) (Survey, error) {
	shape := s.board.Shape()
	s.found = make(Survey, 0, s.field.OpenColumns())
	for col := range shape.Cols {
		if s.field.Open(col) {
			s.found = append(s.found, glance(&s.field, col, 0))
		}
	}
	switch {
	case shape == board.Standard():
		s.proveAll(ctx)
	case solver.Tuned(shape):
		s.proveSome(ctx, include)
	default:
		s.sketch(ctx)
		s.estimate(ctx, coachWork, include)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.found, nil
}

// proveAll scores every move, however long that takes.
func (s *surveyor) proveAll(ctx context.Context) {
	if s.progress != nil && !s.peek(ctx, s.solver, 1) { // A search that is cut short is partly wasted.
		s.sketch(ctx)
	}
	for _, f := range s.found.ranked() {
		if s.score(ctx, s.solver, f.Col) {
			s.report(ctx)
		}
	}
}

// proveSome spends a budget on the moves that look best: first on their
// outcomes, and what is left on their scores.
func (s *surveyor) proveSome(ctx context.Context, include []int) {
	scout := s.freshScout()
	if s.peek(ctx, scout, peekNodes) {
		return
	}
	s.sketch(ctx)
	work, nodes := coachWork/4, scoutNodes(s.board)
	if !inReach(s.board) {
		work = coachWork
	}
	s.estimate(ctx, work, include)
	s.report(ctx)

	budget, stop := withinNodes(ctx, scout.Nodes, nodes)
	defer stop()
	for _, f := range s.found.ranked() {
		// One hard move must leave something for the others.
		share, stop := withinNodes(budget, scout.Nodes, nodes/2)
		if !f.Proven && s.decide(share, scout, f) {
			s.report(ctx)
		}
		stop()
	}
	for _, f := range s.found.ranked() {
		if f.Proven && s.score(budget, scout, f.Col) {
			s.report(ctx)
		}
	}
}

// peek scores the moves that take next to no search, and reports whether all do.
// After one that does not, it gives each of the rest only afterMiss nodes.
func (s *surveyor) peek(ctx context.Context, with *solver.Solver, afterMiss int64) bool {
	nodes := int64(peekNodes)
	for _, f := range s.found {
		ctx, stop := withinNodes(ctx, with.Nodes, nodes)
		if !f.Exact && !s.score(ctx, with, f.Col) {
			nodes = afterMiss
		}
		stop()
	}
	return !slices.ContainsFunc(s.found, func(f Finding) bool { return !f.Exact })
}

// score makes a finding exact, and reports whether that is news.
func (s *surveyor) score(ctx context.Context, with *solver.Solver, col int) bool {
	f := s.at(col)
	if f.Exact {
		return false
	}
	score, err := with.SolveMove(ctx, s.board, col)
	if err == nil {
		*f = solved(s.board, col, score)
	}
	return err == nil
}

// decide proves the outcome of a move, and reports whether it could.
func (s *surveyor) decide(ctx context.Context, with *solver.Solver, f Finding) bool {
	outcome, err := newProver(with, s.board).outcomeOf(ctx, f.Col)
	if err != nil {
		return false
	}
	found := s.at(f.Col)
	*found = proven(f.Col, outcome, 0)
	if !found.Exact {
		found.estimate = f.estimate // It still tells one win from another.
	}
	return true
}

// sketch shows quick estimates to whoever is waiting. They do not last.
func (s *surveyor) sketch(ctx context.Context) {
	if s.progress != nil {
		s.estimate(ctx, sketchWork, nil)
		s.report(ctx)
	}
}

// estimate replaces each finding that is not exact with that of a search.
func (s *surveyor) estimate(ctx context.Context, work int, include []int) {
	req := search.Request{Work: expertWork(s.board.Shape(), work), Every: true, Include: include}
	lines, err := s.searcher.Rank(ctx, &s.field, s.expertly(req))
	if err != nil {
		return
	}
	if len(lines) < len(s.found) {
		idle := idleEstimate(lines)
		for i, f := range s.found {
			if !f.Exact {
				s.found[i] = estimated(f.Col, idle)
			}
			s.found[i].guessed = true
		}
	}
	for _, line := range lines {
		f := s.at(line.Col)
		f.guessed = false
		if !f.Exact {
			*f = searched(&s.field, line)
		}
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

func (s *surveyor) at(col int) *Finding {
	i, _ := s.found.index(col)
	return &s.found[i]
}

func (s *surveyor) report(ctx context.Context) {
	if s.progress != nil && ctx.Err() == nil {
		s.progress(slices.Clone(s.found))
	}
}
