package puzzle

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

// fewestChoices is the least number of open columns. With fewer, a guess would do.
const fewestChoices = 3

// A search counts work and not time. A unit takes about a microsecond.
const (
	millisecond = 1000
	proofWork   = millisecond / 16
	planWork    = millisecond / 2
	hintWork    = millisecond
)

// tactics holds the ideas that need no plan.
var tactics = []coach.Idea{
	coach.WinInOne, coach.Block, coach.UnderThreat, coach.DoubleThreat, coach.StackedThreats, coach.ForcedRun, coach.QuietMove,
}

// wish says what a puzzle should be. A field that is left out allows anything.
type wish struct {
	goal Goal
	idea coach.Idea
	// anyIdea says that another idea will do, if none with this one turns up.
	anyIdea bool
	rating  int
	// choices is the least number of open columns.
	choices int
	// work is what to spend before the best puzzle so far will do.
	work int

	// exercise says that no difficulty is wanted. The rest is for exercises.
	exercise bool
	// pieces is the most on the board. It lets in the opening, which is slow to prove.
	pieces int
	// horizon is the most moves of a win that counts, for either side. Up to half of the
	// moves may then be defences.
	horizon int
	// moves is the most that best play takes to win.
	moves int
	suits func(Puzzle) bool
}

// shortfall is by how much an idea and a difficulty miss a wish, in points of rating.
func (w wish) shortfall(idea coach.Idea, difficulty int) (points int) {
	if w.rating != 0 {
		points = max(0, difficulty-w.rating-near, w.rating-difficulty-near)
	}
	switch {
	case w.idea == coach.NoIdea || idea == w.idea:
		return points
	case idea == coach.Pairing: // It is the commonest, and would fill every gap.
		return points + 2*near
	default:
		return points + near/2
	}
}

// search looks through games for the puzzle that best meets a wish.
type search struct {
	wish
	shape  board.Shape
	random *rand.PCG
	judge  *judge.Judge
	engine *engine.Engine
	spent  int
	best   *Puzzle
}

// find returns a puzzle for the first of the wishes that has any, or ErrNone.
func find(ctx context.Context, shape board.Shape, random *rand.PCG, wishes ...wish) (Puzzle, error) {
	s := search{shape: shape, random: random, judge: newJudge(), engine: engine.NewWith(engine.Options{Threads: 1})}
	for _, s.wish = range wishes {
		for s.spent = 0; s.spent < s.work && !s.met(); {
			if err := s.lookThroughGame(ctx); err != nil {
				return Puzzle{}, err
			}
		}
		if s.best != nil {
			return *s.best, nil
		}
	}
	return Puzzle{}, ErrNone
}

func (s *search) met() bool { return !s.improves(s.idea, s.rating) }

// improves reports whether a puzzle of an idea and a difficulty would be the best so far.
func (s *search) improves(idea coach.Idea, difficulty int) bool {
	return s.best == nil || s.shortfall(idea, difficulty) < s.shortfall(s.best.Idea, s.best.Difficulty)
}

// play returns a game as people play it: the medium level's moves, with the easy level's in
// the opening and now and then.
func (s *search) play(ctx context.Context) (*board.Board, error) {
	const opening, easyOdds = 4, 4
	b, _ := board.New(s.shape)
	for seed := s.random.Uint64(); !b.Over(); s.spent += s.shape.Cols {
		level := engine.Medium
		if b.Played() < opening || s.random.Uint64()%easyOdds == 0 || s.horizon > 0 {
			level = engine.Easy
		}
		col, err := s.engine.Move(ctx, b, level, seed)
		if err != nil {
			return nil, err
		}
		_ = b.Drop(col)
	}
	return b, nil
}

// lookThroughGame goes back from the end of a game, as what the late positions prove speeds
// up the earlier ones.
func (s *search) lookThroughGame(ctx context.Context) error {
	// With more cells empty, a proof costs many times as much, and a plan is rare.
	const mostEmpty = 26
	b, err := s.play(ctx)
	if err != nil {
		return err
	}
	winner, length := b.Winner(), b.Played()
	for b.Undo(); b.Played() > 0 && err == nil && !s.met(); b.Undo() {
		switch horizon := shortWin(s.shape); {
		case s.pieces > 0 && b.Played() > s.pieces:
		case s.pieces > 0, judge.Endgame(b) && s.shape.Cells()-b.Played() <= mostEmpty:
			err = s.consider(ctx, b, s.horizon)
		case s.shape != board.Standard() && b.Turn() == winner && length-b.Played() < 2*horizon:
			err = s.consider(ctx, b, horizon)
		}
	}
	return err
}

// shortWin returns the longest win that can be ruled out in a moment, far from the end.
func shortWin(shape board.Shape) int {
	const mostNarrowCols = 12
	if shape.Cols <= mostNarrowCols {
		return 4
	}
	return 3
}

// consider keeps the puzzle of a position, if it has one and that is the best so far. The
// cheap steps come first.
func (s *search) consider(ctx context.Context, b *board.Board, horizon int) error {
	if !s.looksRight(b) {
		return nil
	}
	p, err := s.prove(ctx, b, horizon)
	if len(p.answers) == 0 {
		return err
	}
	for _, step := range []func(context.Context, *Puzzle) (bool, error){s.mayBeNear, s.mayHaveReason, s.explain, s.measure} {
		if passed, err := step(ctx, &p); !passed {
			return err
		}
	}
	// A plan whose move anybody would play is no puzzle, and a beginner cannot follow it.
	const easiestPlan = 900
	dull := p.Plan != nil && p.Difficulty < easiestPlan && !s.exercise && s.idea != coach.Zugzwang
	if !dull && s.improves(p.Idea, p.Difficulty) {
		s.best = &p
	}
	return nil
}

// looksRight reports whether what is plain about a position suits a wish. A win in one or a
// block is dull, but for those who ask for it.
func (w wish) looksRight(b *board.Board) bool {
	mover, other := b.Turn(), b.Turn().Opponent()
	open, traps := len(openColumns(b)), len(underThreats(b, other))
	switch wins, blocks := b.Wins(mover), b.Wins(other); {
	case open < w.choices:
		return false
	case len(wins) > 0:
		return w.idea == coach.WinInOne && !topsPile(b, wins[0], mover)
	case len(blocks) > 0:
		return w.idea == coach.Block && !topsPile(b, blocks[0], other)
	case w.idea == coach.UnderThreat:
		return traps > 0
	case (w.idea == coach.SpoiledThreat || w.idea == coach.Zugzwang) && len(underThreats(b, mover)) == 0:
		return false
	default:
		return w.idea != coach.WinInOne && w.idea != coach.Block && open-traps >= min(w.choices, fewestChoices)
	}
}

// topsPile reports whether a side's win in col merely tops a pile of its pieces.
func topsPile(b *board.Board, col int, side board.Piece) bool {
	return !slices.ContainsFunc(b.Connected(b.Landing(col), side), func(c board.Cell) bool { return c.Col != col })
}

// prove returns a puzzle with its goal and answers: the one move that wins, or else that does
// not lose. With a horizon, only a win within so many moves counts. It has no answers if there
// are too many.
func (s *search) prove(ctx context.Context, b *board.Board, horizon int) (Puzzle, error) {
	if s.goal == Win && slices.Contains(tactics, s.idea) {
		// Few positions have a short win, and those that have none are quickly told.
		if wins, err := s.judge.AtLeast(ctx, b, winScore(b, cmp.Or(horizon, longestTactic))); !wins {
			return Puzzle{}, err
		}
	}
	s.spent += proofWork
	p := Puzzle{Start: b.Clone(), Goal: Win}
	target, most := winScore(b, horizon), 1
	wins, err := s.judge.AtLeast(ctx, b, target)
	switch {
	case err != nil, !wins && s.goal == Win, !wins && horizon != s.horizon, wins && s.goal == Defend && horizon > 0:
		return Puzzle{}, err
	case !wins || s.goal == Defend:
		p.Goal = Defend
		target = 1 - winScore(after(b, openColumns(b)[0]), horizon)
		if horizon > 0 {
			most = len(openColumns(b)) / 2
		}
	}
	for _, col := range openColumns(b) {
		next := after(b, col)
		refuted := next.Winner() == board.Empty && target > 0
		if !next.Over() {
			if refuted, err = s.judge.AtLeast(ctx, next, 1-target); err != nil {
				return Puzzle{}, err
			}
		}
		if !refuted {
			p.answers = append(p.answers, col)
		}
		if len(p.answers) > most {
			return Puzzle{}, nil
		}
	}
	return p, nil
}

// winScore returns the least score of a win for the side to move, within so many moves
// unless that is 0.
func winScore(b *board.Board, moves int) int {
	if moves == 0 {
		return 1
	}
	return max(1, (b.Shape().Cells()-b.Played()+1)/2-(moves-1))
}

// explain gives a puzzle the coach's reason, and reports whether that accounts for the goal.
func (s *search) explain(ctx context.Context, p *Puzzle) (fair bool, _ error) {
	s.spent += hintWork
	b, c := p.Start, coach.New(s.judge)
	hint, err := c.Hint(ctx, b)
	// These two ideas are about a move not to make.
	if err == nil && s.idea == coach.UnderThreat {
		hint, err = c.Move(ctx, b, underThreats(b, b.Turn().Opponent())[0])
	}
	if err == nil && s.idea == coach.SpoiledThreat {
		hint, err = c.Move(ctx, b, underThreats(b, b.Turn())[0])
	}
	best := hint.Best
	if err != nil || !slices.Contains(p.answers, best.Col) || best.Outcome == judge.Loss || s.moves > 0 && best.Moves > s.moves {
		return false, err
	}
	p.Explanation = hint.Explanation
	p.Solution = []int{best.Col}
	switch {
	case s.idea != coach.NoIdea && p.Idea != s.idea && !s.anyIdea, !s.improves(p.Idea, s.rating), s.suits != nil && !s.suits(*p):
		return false, nil
	case p.Idea == coach.NoIdea, p.Idea == coach.Centre:
		return s.idea == coach.Centre, nil
	case p.Plan != nil:
		// The plan must hold at once, and a defence whose plan wins would be a win.
		return len(p.Line) == 1 && (p.Goal == Win) == (p.Plan.Goal == judge.Win), nil
	case p.Side == b.Turn():
		p.Within = best.Moves
		p.Solution = p.Line
		return p.Goal == Win && len(p.Line) == 2*best.Moves-1 && best.Moves <= longestTactic, nil
	case p.Goal == Win:
		return false, nil
	default:
		return s.isTactical(ctx, *p)
	}
}

// mayHaveReason spares the coach the puzzles that have neither a tactic nor a plan.
func (s *search) mayHaveReason(ctx context.Context, p *Puzzle) (bool, error) {
	tactical, err := s.isTactical(ctx, *p)
	switch {
	case err != nil, slices.Contains(tactics, s.idea):
		return tactical, err
	case tactical && s.idea == coach.NoIdea, s.idea == coach.Centre:
		return true, nil
	}
	s.spent += planWork
	goal := judge.Draw
	if p.Goal == Win {
		goal = judge.Win
	}
	return coach.HasPlan(after(p.Start, p.answers[0]), goal), nil
}

// isTactical reports whether a win is short, or each wrong defence loses soon.
func (s *search) isTactical(ctx context.Context, p Puzzle) (bool, error) {
	if p.Goal == Win {
		return s.judge.AtLeast(ctx, p.Start, winScore(p.Start, longestTactic))
	}
	for _, col := range openColumns(p.Start) {
		if next := after(p.Start, col); !slices.Contains(p.answers, col) {
			if loses, err := s.judge.AtLeast(ctx, next, winScore(next, longestTactic)); !loses {
				return false, err
			}
		}
	}
	return true, nil
}
