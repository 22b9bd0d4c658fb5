// Package search ranks the moves of any ConnectN position within a fixed amount
// of work, by iterative deepening and principal variation search.
//
// Its short cuts never invent a proof. A win is proven only if every defence was
// tried, and a draw only if every line was followed to its end.
package search

import (
	"cmp"
	"context"
	"slices"

	"dropline/connectn/engine/internal/field"
)

const (
	maxDepth = 64
	maxPly   = 2 * maxDepth // forced moves cost no depth

	// A unit of work is about the time it takes to look at one window.
	nodeWork = 40
	pollWork = 1 << 15
)

// Request says how to search.
type Request struct {
	Work  int // when to stop; the first ply is searched regardless
	Depth int // the most unforced plies to look ahead, or 0 for no limit

	// Every asks for a true score for each move. Otherwise only the best move has
	// one, and the search goes deeper.
	Every bool

	// Include lists open columns to score even if they are far from the action.
	Include []int

	// Bonus, if not nil, is called once for each move, and the result counts in
	// its rank unless the move wins or loses.
	Bonus func() Score

	// Evaluate, if not nil, replaces the field's own evaluation.
	Evaluate func(*field.Field) int

	// Progress, if not nil, is told the best move after each ply of depth.
	Progress func(depth int, best Line)
}

// Line is a move and its score for the side that plays it.
type Line struct {
	Col    int
	Score  Score
	Proven bool
	bonus  Score
}

func (l Line) rank() Score { return l.Score.plus(l.bonus) }

// Searcher holds the memory that searches reuse. Nothing that it holds affects a
// later search. The zero value is ready for use.
type Searcher struct {
	table table
	nodes int64
	run
}

// Nodes returns the number of positions that all searches have visited.
func (s *Searcher) Nodes() int64 { return s.nodes }

// run is the state of one search.
type run struct {
	field   *field.Field
	judge   func(*field.Field) int
	focus   []int
	partial bool // some open columns are out of focus

	ctx      context.Context
	moveWork int
	work     int
	limit    int
	nextPoll int
	stopped  bool

	history [2][maxFocus][historyRows]int32
	moves   [maxPly][maxFocus]move
}

// Rank returns the moves in focus, best first, and leaves f as it was. The side
// to move must have a move.
func (s *Searcher) Rank(ctx context.Context, f *field.Field, req Request) ([]Line, error) {
	lines := s.begin(ctx, f, req)
	if s.partial {
		// A wide board is spread out in memory, so the same work takes longer.
		req.Work = req.Work / 3 * 2
	}
	deepest := min(cmp.Or(req.Depth, maxDepth), f.Empty())
	for depth := 1; depth <= deepest && ctx.Err() == nil; depth++ {
		if req.Every {
			s.scoreEvery(lines, depth)
			slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.rank(), a.rank()) })
		} else {
			s.findBest(lines, depth)
		}
		if req.Progress != nil && (depth > 1 || !s.stopped) {
			req.Progress(depth, lines[0])
		}
		s.limit = req.Work
		// An iteration begun late would rarely finish.
		if s.stopped || s.work > req.Work/3*2 || settled(lines, depth, req.Every) {
			break
		}
	}
	return lines, ctx.Err()
}

func (s *Searcher) begin(ctx context.Context, f *field.Field, req Request) []Line {
	focus := Focus(f)
	s.table = s.table.emptied(req.Work / (2 * nodeWork))
	s.run = run{
		field:    f,
		judge:    req.Evaluate,
		focus:    focus,
		partial:  len(focus) < f.OpenColumns(),
		ctx:      ctx,
		moveWork: f.MoveCost(),
		limit:    1 << 30,
	}
	if s.judge == nil {
		s.judge = (*field.Field).Evaluate
	}
	var lines []Line
	for i, col := range slices.Concat(focus, req.Include) {
		if i >= len(focus) && slices.Contains(focus, col) {
			continue
		}
		line := Line{Col: col}
		if req.Bonus != nil {
			line.bonus = req.Bonus()
		}
		lines = append(lines, line)
	}
	return lines
}

// spend counts work, and stops the search once it is used up or cancelled.
func (s *Searcher) spend(work int) {
	s.work += work
	if s.work < s.nextPoll {
		return
	}
	s.nextPoll = s.work + pollWork
	s.stopped = s.stopped || s.work >= s.limit || s.ctx.Err() != nil
}
