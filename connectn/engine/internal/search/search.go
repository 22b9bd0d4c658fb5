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
	run
}

// run is the state of one search.
type run struct {
	field   *field.Field
	focus   []int
	partial bool // some open columns are out of focus

	done     <-chan struct{}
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
		focus:    focus,
		partial:  len(focus) < f.OpenColumns(),
		done:     ctx.Done(),
		moveWork: f.MoveCost(),
		limit:    1 << 30,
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

// settled reports whether a deeper search could not change the answer.
func settled(lines []Line, depth int, every bool) bool {
	if !every {
		lines = lines[:1]
	}
	return !slices.ContainsFunc(lines, func(l Line) bool { return !l.final(depth) })
}

// final reports whether the line is proven, and a quicker end unlikely to turn up.
func (l Line) final(depth int) bool { return l.Proven && l.Score.Plies() <= depth+1 }

func (s *Searcher) scoreEvery(lines []Line, depth int) {
	for i := range lines {
		line := &lines[i]
		if line.final(depth - 1) {
			continue
		}
		score := s.aspire(line, depth)
		if s.stopped {
			return
		}
		s.record(line, score, depth)
	}
}

// findBest brings the best move to the front, even if the work runs out midway.
func (s *Searcher) findBest(lines []Line, depth int) {
	score := s.aspire(&lines[0], depth)
	if s.stopped {
		return
	}
	s.record(&lines[0], score, depth)
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		alpha := lines[0].rank().plus(-line.bonus)
		if line.Proven && line.Score <= alpha || s.try(line.Col, depth, alpha, alpha+1) <= alpha {
			continue
		}
		score := s.try(line.Col, depth, alpha, infinity)
		if s.stopped {
			return
		}
		if score > alpha {
			s.record(&line, score, depth)
			copy(lines[1:], lines[:i])
			lines[0] = line
		}
	}
}

// record notes a line's true score, but never trades a proof for a guess.
func (s *Searcher) record(line *Line, score Score, depth int) {
	proven := score.Plies() > 0 || s.exhaustive(depth) || s.field.Drawn()
	if proven || !line.Proven {
		line.Score, line.Proven = score, proven
	}
}

// aspire returns a line's true score, looking first near its last one.
func (s *Searcher) aspire(line *Line, depth int) Score {
	const margin = field.Unit / 4
	if depth > 4 && !line.Score.decisive() {
		alpha, beta := line.Score-margin, line.Score+margin
		if score := s.try(line.Col, depth, alpha, beta); alpha < score && score < beta {
			return score
		}
	}
	return s.try(line.Col, depth, -infinity, infinity)
}

// try scores a move at the root, which unlike those below may win or blunder.
func (s *Searcher) try(col, depth int, alpha, beta Score) Score {
	f := s.field
	switch {
	case f.WinsAt(f.Turn(), col):
		return WinIn(1)
	case f.Blunder(col):
		return -WinIn(2)
	}
	f.Drop(col)
	defer f.Undo()
	return -s.search(depth-1, 1, -beta, -alpha)
}

// spend counts work, and stops the search once it is used up or cancelled.
func (s *Searcher) spend(work int) {
	s.work += work
	if s.work < s.nextPoll {
		return
	}
	s.nextPoll = s.work + pollWork
	select {
	case <-s.done:
		s.stopped = true
	default:
		s.stopped = s.stopped || s.work >= s.limit
	}
}
