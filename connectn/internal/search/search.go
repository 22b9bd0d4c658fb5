// Package search ranks the moves of any ConnectN position within a fixed amount
// of work, by iterative deepening and principal variation search.
//
// Its short cuts never invent a proof. A win is proven only if every defence was
// tried, and a draw only if every line was followed to its end.
package search

import (
	"cmp"
	"context"
	"iter"
	"slices"
)

const (
	maxDepth = 64
	maxPly   = 2 * maxDepth // forced moves cost no depth

	// A unit of work is about the time it takes to look at one window.
	nodeWork = 40
	pollWork = 1 << 15
)

// Millisecond is the work that a search does in about that time on a 2020s core.
const Millisecond = 500_000

// Request says how to search.
type Request struct {
	Work  int // when to stop; the first ply is searched regardless
	Depth int // the most unforced plies to look ahead, or 0 for no limit

	// Every asks for a true score for each move. Otherwise only the best move and those
	// of Include have one, and the search goes deeper.
	Every bool

	// Include lists open columns that get a true score in any case, even if they are
	// far from the action.
	Include []int

	// Bonus, if not nil, is called once for each move, and the result counts in
	// its rank unless the move wins or loses.
	Bonus func() Score

	// Evaluate, if not nil, replaces the position's own evaluation.
	Evaluate func(*Position) int

	// Progress, if not nil, is told the best move after each ply of depth.
	Progress func(depth int, best Line)
}

// wants reports whether a move is to have a true score even if it is not the best.
func (r Request) wants(line Line) bool { return r.Every || slices.Contains(r.Include, line.Col) }

// Line is a move and its score for the side that plays it.
type Line struct {
	Col    int
	Score  Score
	Proven bool
	bonus  Score
}

// Glance returns what is plain about a move without a search: that it wins or loses
// at once, or that nobody can win any more. Otherwise its score is 0 and unproven.
func Glance(p *Position, col int) Line {
	switch {
	case p.WinsAt(p.Turn(), col):
		return Line{Col: col, Score: WinIn(1), Proven: true}
	case p.Blunder(col):
		return Line{Col: col, Score: -WinIn(2), Proven: true}
	default:
		return Line{Col: col, Proven: p.Drawn()}
	}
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
	position  *Position
	evaluator func(*Position) int
	focus     []int
	partial   bool // some open columns are out of focus

	ctx      context.Context
	moveWork int
	work     int
	limit    int
	nextPoll int
	stopped  bool

	history [2][maxFocus][historyRows]int32
	moves   [maxPly][maxFocus]move
}

// Rank returns the moves in focus, best first, and leaves p as it was. The side
// to move must have a move.
func (s *Searcher) Rank(ctx context.Context, p *Position, req Request) ([]Line, error) {
	lines := s.begin(ctx, p, req)
	if s.partial {
		// A wide board is spread out in memory, so the same work takes longer.
		req.Work = req.Work / 3 * 2
	}
	deepest := min(cmp.Or(req.Depth, maxDepth), p.Empty())
	for depth := 1; depth <= deepest && ctx.Err() == nil; depth++ {
		if req.Every {
			s.scoreWanted(lines, depth, req)
			slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.rank(), a.rank()) })
		} else {
			s.findBest(lines, depth)
			s.scoreWanted(lines[1:], depth, req)
		}
		if req.Progress != nil && (depth > 1 || !s.stopped) {
			req.Progress(depth, lines[0])
		}
		s.limit = req.Work
		// An iteration begun late would rarely finish.
		if s.stopped || s.work > req.Work/3*2 || settled(lines, depth, req) {
			break
		}
	}
	return lines, ctx.Err()
}

func (s *Searcher) begin(ctx context.Context, p *Position, req Request) []Line {
	focus := Focus(p)
	s.table = s.table.emptied(req.Work / (2 * nodeWork))
	s.run = run{
		position:  p,
		evaluator: req.Evaluate,
		focus:     focus,
		partial:   len(focus) < int(p.open),
		ctx:       ctx,
		moveWork:  p.mostWindows,
		limit:     1 << 30,
	}
	if s.evaluator == nil {
		s.evaluator = (*Position).Evaluate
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

// settled reports whether a deeper search could not change the answer.
func settled(lines []Line, depth int, req Request) bool {
	for i, line := range lines {
		wanted := i == 0 || req.wants(line)
		if wanted && !line.final(depth) {
			return false
		}
	}
	return true
}

// final reports whether the line is proven, and a quicker end unlikely to turn up.
func (l Line) final(depth int) bool { return l.Proven && l.Score.Plies() <= depth+1 }

func (s *Searcher) scoreWanted(lines []Line, depth int, req Request) {
	for i := range lines {
		line := &lines[i]
		if !req.wants(*line) || line.final(depth-1) {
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
	proven := score.Plies() > 0 || s.exhaustive(depth) || s.position.Drawn()
	if proven || !line.Proven {
		line.Score, line.Proven = score, proven
	}
}

// aspire returns a line's true score, looking first near its last one.
func (s *Searcher) aspire(line *Line, depth int) Score {
	const margin = Unit / 4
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
	p := s.position
	switch {
	case p.WinsAt(p.Turn(), col):
		return WinIn(1)
	case p.Blunder(col):
		return -WinIn(2)
	}
	p.Drop(col)
	defer p.Undo()
	return -s.search(depth-1, 1, -beta, -alpha)
}

// Variation returns the line that the latest search expects, starting with col.
// It stops where the table no longer remembers.
func (s *Searcher) Variation(col int) []int {
	p := s.position
	line := []int{col}
	for !p.WinsAt(p.Turn(), col) {
		p.Drop(col)
		defer p.Undo()
		var known bool
		col, known = s.expected()
		if !known {
			break
		}
		line = append(line, col)
	}
	return line
}

// expected returns the forced move, or else the best one in the table.
func (s *Searcher) expected() (col int, ok bool) {
	if col, ok := s.position.Forced(); ok {
		return col, true
	}
	known := s.table.find(s.position.Key())
	if known == nil || known.slot < 0 || !s.position.Open(s.focus[known.slot]) {
		return 0, false
	}
	return s.focus[known.slot], true
}

const (
	// maxFocus is the most columns among which a search chooses. Forced moves are
	// played wherever they are.
	maxFocus = 20

	// focusWindows bounds the work of picking those columns.
	focusWindows = 1 << 15
)

// Focus returns the open columns most worth a search, best first: all of them on
// a board of ordinary width. If any move avoids losing at once, one is among them.
func Focus(p *Position) []int {
	type rated struct{ col, rating int }
	var columns []rated
	limit := max(2, focusWindows/(p.mostWindows+8))
	safe := false
	for col := range outwards(p.LastMove(), p.Shape().Cols) {
		if len(columns) >= limit && safe {
			break
		}
		if p.Open(col) && (len(columns) < limit || !p.Trap(col)) {
			columns = append(columns, rated{col, interest(p, col)})
			safe = safe || !p.Trap(col)
		}
	}
	slices.SortStableFunc(columns, func(a, b rated) int { return cmp.Compare(b.rating, a.rating) })

	focus := make([]int, min(len(columns), maxFocus))
	for i := range focus {
		focus[i] = columns[i].col
	}
	if col, ok := p.Forced(); ok {
		return including(focus, col)
	}
	if i := slices.IndexFunc(columns, func(c rated) bool { return !p.Trap(c.col) }); i >= 0 {
		return including(focus, columns[i].col)
	}
	return focus
}

// including puts col in place of the least interesting column, unless it is there.
func including(focus []int, col int) []int {
	if slices.Contains(focus, col) {
		return focus
	}
	return append(focus[:min(len(focus), maxFocus-1)], col)
}

func interest(p *Position, col int) int {
	appeal, _ := p.Appeal(col)
	return appeal + Unit/8*(p.Threats(0, col)+p.Threats(1, col))
}

// outwards yields the columns in order of their distance from one of them.
func outwards(from, cols int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for left, right := from, from+1; left >= 0 || right < cols; left, right = left-1, right+1 {
			if left >= 0 && !yield(left) || right < cols && !yield(right) {
				return
			}
		}
	}
}
