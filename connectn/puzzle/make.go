package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
	"dropline/connectn/judge"
)

const (
	easiest, hardest = 500, 1950
	// near is how far a difficulty may be from a rating and still meet it.
	near = 100
	// half is the percentage of right moves that sets a difficulty.
	half = 50
	// fewestChoices is the least number of open columns. With fewer, a guess would do.
	fewestChoices = 3
)

// ErrNone reports a board on which no puzzle of the kind can be made.
var ErrNone = errors.New("there is no puzzle")

// Request says which puzzle to make.
type Request struct {
	Shape board.Shape
	// Seed names a series of puzzles, and Number one of the series. Consecutive numbers
	// take turns among the ideas and the goals.
	Seed, Number uint64
	// Idea, if set, is the puzzle's.
	Idea coach.Idea
	// Rating, unless 0, is what its difficulty should be near.
	Rating int
}

// kind is a sort of puzzle, and the ratings at which it is common enough to wait for.
type kind struct {
	goal        Goal
	idea        coach.Idea
	least, most int
}

// kinds is what a series takes turns among, so that no idea crowds out the others.
var kinds = []kind{
	{Win, coach.WinInOne, easiest, 550},
	{Win, coach.DoubleThreat, easiest, 1100},
	{Defend, coach.Block, easiest, 750},
	{Defend, coach.UnderThreat, 800, 950},
	{Win, coach.OddThreat, 1000, hardest},
	{Win, coach.ForcedRun, 700, 1200},
	{Defend, coach.DoubleThreat, 750, 1200},
	{Win, coach.EvenThreat, 1050, hardest},
	{Defend, coach.Pairing, 1250, hardest},
	{Win, coach.StackedThreats, easiest, 1100},
	{Win, coach.SpoiledThreat, 1250, hardest},
	{Win, coach.QuietMove, 850, 1400},
	{Defend, coach.ForcedRun, 900, 1300},
	{Win, coach.FollowUp, 1250, hardest},
	{Defend, coach.FollowUp, 1250, hardest},
	{Win, coach.Pairing, 1350, 1750},
}

// Ideas returns the ideas that have puzzles, simplest first. Two have only exercises: nothing
// short proves a move in the centre, and a side seldom runs out of moves while there is a choice.
func Ideas() []coach.Idea {
	return slices.DeleteFunc(coach.Ideas(), func(idea coach.Idea) bool { return idea == coach.Centre || idea == coach.Zugzwang })
}

// Make returns the puzzle of a request, which has one right first move. Its error wraps
// ErrNone, or is that of the shape or the context.
func Make(ctx context.Context, r Request) (Puzzle, error) {
	if err := r.validate(); err != nil {
		return Puzzle{}, err
	}
	p, err := find(ctx, r.Shape, rand.NewPCG(r.Seed, r.Number), r.wishes()...)
	switch {
	case errors.Is(err, ErrNone):
		err = fmt.Errorf("%w as asked for in the games tried on %v: try another idea, or another board such as %v", err, r.Shape, board.Standard())
	case err == nil && p.Goal == Win && p.Within == 0:
		p.Solution, err = newJudge().Solution(ctx, p.Start)
	}
	return p, err
}

// Daily returns the puzzle that everyone gets on the calendar day of date. It is on the
// standard board, and gets harder from Monday to Sunday. No single move solves it.
func Daily(ctx context.Context, date time.Time) (p Puzzle, err error) {
	const monday, eachDay = 900, 125
	sinceMonday := (int(date.Weekday()) + 6) % 7
	r := Request{Shape: board.Standard(), Seed: uint64(date.Year()), Number: uint64(date.YearDay()), Rating: monday + eachDay*sinceMonday}
	for range kinds {
		p, err = Make(ctx, r)
		if err != nil || p.playedOut {
			break
		}
		r.Number += 367 // No day has that number and, as it is prime, every kind gets its turn.
	}
	return p, err
}

func (r Request) validate() error {
	// Beyond these, a proof takes too long, or the games end with no double threat in them.
	const largestSide, longestGroup = 20, 7
	shape := r.Shape
	isAboutRows := r.Idea == coach.OddThreat || r.Idea == coach.EvenThreat
	switch err := shape.Validate(); {
	case err != nil:
		return err
	case r.Idea != coach.NoIdea && !slices.Contains(Ideas(), r.Idea):
		return fmt.Errorf("%w of the idea %q: the ideas are %v", ErrNone, r.Idea, Ideas())
	case isAboutRows && shape.Rows%2 == 1:
		return fmt.Errorf("%w of the idea %s on %v: it takes an even number of rows", ErrNone, r.Idea, shape)
	case max(shape.Rows, shape.Cols) > largestSide:
		return fmt.Errorf("%w on %v, which is too large to prove one: use at most %d rows and columns", ErrNone, shape, largestSide)
	case shape.Cols < fewestChoices || shape.N < 3 || shape.N > min(longestGroup, max(shape.Rows, shape.Cols)):
		return fmt.Errorf("%w on %v: it takes %d columns or more, and an N from 3 to %d that fits the board", ErrNone, shape, fewestChoices, longestGroup)
	}
	return nil
}

// wishes returns what would meet a request best, and then what would do instead.
func (r Request) wishes() []wish {
	const choices = 4
	k := r.kind()
	ideal := wish{goal: k.goal, idea: k.idea, anyIdea: r.Idea == coach.NoIdea, choices: min(choices, r.Shape.Cols), work: 180 * millisecond}
	if r.Rating != 0 {
		ideal.rating = min(max(r.Rating, k.least), k.most)
	}
	easier := wish{goal: k.goal, idea: r.Idea, rating: max(0, ideal.rating-2*near), choices: ideal.choices, work: 60 * millisecond}
	anything := wish{idea: r.Idea, choices: ideal.choices, work: 500 * millisecond}
	return []wish{ideal, easier, anything}
}

// kind returns the one whose turn it is, of those that suit the idea or else the rating.
func (r Request) kind() kind {
	const usual = 1000 // Without a rating, every kind that reaches it takes part.
	lowest := min(cmp.Or(r.Rating, usual), hardest)
	highest := max(cmp.Or(r.Rating, hardest), easiest)
	suitable := slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
		if r.Idea != coach.NoIdea {
			return k.idea != r.Idea
		}
		return k.most < lowest || k.least > highest
	})
	count := uint64(len(suitable))
	return suitable[(r.Seed%count+r.Number%count)%count]
}

// A search counts work and not time. A unit takes about a microsecond.
const (
	millisecond = 1000
	proofWork   = millisecond / 16
	planWork    = millisecond / 2
	hintWork    = millisecond
)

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
	// pieces and empty are the most full and empty cells. The first alone lets in the opening.
	pieces, empty int
	// horizon is the most moves of a win that counts, for either side. Up to half of the
	// moves may then be defences.
	horizon int
	suits   func(Puzzle) bool
}

// tactics holds the ideas that need no plan, which the coach lists first.
var tactics = coach.Ideas()[:slices.Index(coach.Ideas(), coach.Centre)]

// shortfall is by how much an idea and a difficulty miss a wish, in points of rating.
func (w wish) shortfall(idea coach.Idea, difficulty int) (points int) {
	if w.rating != 0 {
		points = max(0, difficulty-w.rating-near, w.rating-difficulty-near)
	}
	switch {
	case w.idea == coach.NoIdea || idea == w.idea:
		return points
	case idea == coach.Pairing, slices.Contains(tactics, w.idea): // Else pairing and forced runs would fill every gap.
		return points + 2*near
	default:
		return points + near/2
	}
}

// search looks through games for the puzzle that best meets a wish. Its steps can fail only
// as their context ends, so they return no error, and find looks at the context.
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
	for _, w := range wishes {
		s.wish = w
		s.spent = 0
		for s.spent < s.work && !s.met() && ctx.Err() == nil {
			s.lookThrough(ctx, s.play(ctx))
		}
		if s.best != nil && ctx.Err() == nil {
			return *s.best, nil
		}
	}
	return Puzzle{}, cmp.Or(ctx.Err(), ErrNone)
}

func (s *search) met() bool { return !s.improves(s.idea, s.rating) }

// improves reports whether a puzzle of an idea and a difficulty would be the best so far.
func (s *search) improves(idea coach.Idea, difficulty int) bool {
	return s.best == nil || s.shortfall(idea, difficulty) < s.shortfall(s.best.Idea, s.best.Difficulty)
}

// play returns a game as people play it: the medium level's moves, with the easy level's in
// the opening and now and then.
func (s *search) play(ctx context.Context) *board.Board {
	const opening, easyOdds = 4, 4
	b, _ := board.New(s.shape)
	seed := s.random.Uint64()
	for !b.Over() && ctx.Err() == nil {
		s.spent += s.shape.Cols
		level := engine.Medium
		if b.Played() < opening || s.random.Uint64()%easyOdds == 0 || s.horizon > 0 {
			level = engine.Easy
		}
		col, _ := s.engine.Move(ctx, b, level, seed)
		_ = b.Drop(col)
	}
	return b
}

// lookThrough takes a game back from its end, as what the late positions prove speeds up the
// earlier ones.
func (s *search) lookThrough(ctx context.Context, b *board.Board) {
	// Far from the end, only a win that is so short can be ruled out in a moment.
	shortWin := 4
	if s.shape.Cols > 9 {
		shortWin = 3
	}
	winner, length := b.Winner(), b.Played()
	for b.Undo(); b.Played() > 0 && !s.met(); b.Undo() {
		isTooFull := s.pieces > 0 && b.Played() > s.pieces
		winsSoon := b.Turn() == winner && length-b.Played() < 2*shortWin
		switch {
		case isTooFull, !s.looksRight(b):
		case s.pieces > 0 && s.empty == 0, s.isQuickToSolve(b):
			s.consider(ctx, s.prove(ctx, b, s.goal, s.horizon))
		case winsSoon && s.goal != Defend && s.shape != board.Standard():
			s.spent += s.shape.Cols * s.shape.Cells()
			s.consider(ctx, s.prove(ctx, b, Win, shortWin))
		}
	}
}

// isQuickToSolve reports whether a position may be searched to the end. The work grows with
// the ways in which the columns can stand, which on a low and wide board are very many.
func (w wish) isQuickToSolve(b *board.Board) bool {
	// With more cells empty, a proof costs many times as much, and a plan is rare.
	const mostEmpty = 26
	const mostWays = 50_000 // as many as the standard board has by then
	shape := b.Shape()
	if !judge.Endgame(b) || shape.Cells()-b.Played() > cmp.Or(w.empty, mostEmpty) {
		return false
	}
	ways := 1
	for col := range shape.Cols {
		ways *= shape.Rows - b.Height(col) + 1
	}
	return ways <= mostWays
}

// consider keeps a puzzle if it is fair and the best so far. The cheap steps come first.
func (s *search) consider(ctx context.Context, p Puzzle) {
	if len(p.answers) == 0 || !s.mayBeNear(ctx, p) || !s.mayHaveReason(ctx, p) || !s.explain(ctx, &p) {
		return
	}
	if !s.exercise {
		// A plan whose move anybody would play is no puzzle, and a beginner cannot follow it.
		const easiestPlan = 900
		p.Difficulty = s.measure(ctx, p)
		isObviousPlan := p.Plan != nil && p.Difficulty < easiestPlan
		if p.Difficulty == 0 || isObviousPlan {
			return
		}
	}
	if s.improves(p.Idea, p.Difficulty) {
		s.best = &p
	}
}

// looksRight reports whether what is plain about a position suits a wish. A win in one or a
// block is dull, but for those who ask for it.
func (w wish) looksRight(b *board.Board) bool {
	mover, other := b.Turn(), b.Turn().Opponent()
	open, traps := len(b.Legal()), len(underThreats(b, other))
	needsOwnThreat := w.idea == coach.SpoiledThreat || w.idea == coach.Zugzwang
	switch wins, blocks := b.Wins(mover), b.Wins(other); {
	case open < w.choices:
		return false
	case len(wins) > 0:
		return w.idea == coach.WinInOne && !topsPile(b, wins[0], mover)
	case len(blocks) > 0:
		return w.idea == coach.Block && !topsPile(b, blocks[0], other)
	case w.idea == coach.UnderThreat:
		return traps > 0
	case needsOwnThreat && len(underThreats(b, mover)) == 0:
		return false
	default:
		return w.idea != coach.WinInOne && w.idea != coach.Block && open-traps >= min(w.choices, fewestChoices)
	}
}

// underThreats returns the moves on b that land just below a threat of side's.
func underThreats(b *board.Board, side board.Piece) []int {
	return b.ColumnsWhere(func(col int) bool { return b.Threat(b.Landing(col).Above(), side) })
}

// topsPile reports whether a side's win in col merely tops a pile of its pieces.
func topsPile(b *board.Board, col int, side board.Piece) bool {
	return !slices.ContainsFunc(b.Connected(b.Landing(col), side), func(c board.Cell) bool { return c.Col != col })
}

// prove returns a puzzle with its answers: the one move that wins, or that does not lose. With
// a horizon, only a win within so many moves counts. It has no answers if there are too many.
func (s *search) prove(ctx context.Context, b *board.Board, goal Goal, horizon int) Puzzle {
	if goal == Win && slices.Contains(tactics, s.idea) && !s.wins(ctx, b, cmp.Or(horizon, longestTactic)) {
		return Puzzle{} // That is far less work than to rule out every win.
	}
	s.spent += proofWork
	p, most := Puzzle{Start: b.Clone(), Goal: Defend}, 1
	switch {
	case goal != Defend && s.wins(ctx, b, horizon):
		p.Goal = Win
	case goal == Win:
		return Puzzle{}
	case horizon > 0:
		p.Within = horizon
		most = len(b.Legal()) / 2
	}
	for _, col := range b.Legal() {
		if s.reaches(ctx, b, col, p.Goal, horizon) {
			p.answers = append(p.answers, col)
		}
		if len(p.answers) > most {
			return Puzzle{}
		}
	}
	return p
}

// reaches reports whether a move wins within a horizon or, in a defence, does not lose within it.
func (s *search) reaches(ctx context.Context, b *board.Board, col int, goal Goal, horizon int) bool {
	if goal == Win {
		return !s.atLeast(ctx, b.After(col), 1-winScore(b, horizon))
	}
	return !s.wins(ctx, b.After(col), horizon)
}

// wins reports whether the side to move wins, within so many moves unless that is 0.
func (s *search) wins(ctx context.Context, b *board.Board, moves int) bool {
	return s.atLeast(ctx, b, winScore(b, moves))
}

// winScore returns the least score of a win within so many moves, or of any win for 0.
func winScore(b *board.Board, moves int) int {
	empty := b.Shape().Cells() - b.Played()
	return max(1, (empty+1)/2+1-cmp.Or(moves, empty))
}

func (s *search) atLeast(ctx context.Context, b *board.Board, score int) bool {
	if b.Over() {
		return b.Winner() == board.Empty && score <= 0
	}
	reached, _ := s.judge.AtLeast(ctx, b, score)
	return reached
}

// isTactical reports whether a win is short, or each wrong defence loses soon.
func (s *search) isTactical(ctx context.Context, p Puzzle) bool {
	if p.Goal == Win {
		return s.wins(ctx, p.Start, longestTactic)
	}
	return !slices.ContainsFunc(p.Start.Legal(), func(col int) bool {
		return !slices.Contains(p.answers, col) && !s.wins(ctx, p.Start.After(col), longestTactic)
	})
}

// mayHaveReason spares the coach the puzzles that have neither a tactic nor a plan.
func (s *search) mayHaveReason(ctx context.Context, p Puzzle) bool {
	switch {
	case s.idea == coach.Centre:
		return s.suits(p)
	case s.isTactical(ctx, p):
		return true
	case slices.Contains(tactics, s.idea):
		return false
	}
	s.spent += planWork
	return coach.FindPlan(p.Start.After(p.answers[0]), p.Goal.outcome()) != nil
}

// explain gives a puzzle the coach's reason and its solution, and reports whether the reason
// accounts for the goal and suits the wish.
func (s *search) explain(ctx context.Context, p *Puzzle) bool {
	s.spent += hintWork
	hint, _ := coach.New(s.judge).Hint(ctx, p.Start)
	b, best := p.Start, hint.Best
	p.Explanation = s.addTrap(b, hint)
	p.Solution = []int{best.Col}
	hintIsAnswer := slices.Contains(p.answers, best.Col) && best.Outcome != judge.Loss
	hasIdea := s.idea == coach.NoIdea || s.anyIdea || p.Idea == s.idea
	switch {
	case !hintIsAnswer, !hasIdea, !s.improves(p.Idea, s.rating):
		return false
	case s.suits != nil && !s.suits(*p):
		return false
	case p.Idea == coach.NoIdea, p.Idea == coach.Centre:
		return s.idea == coach.Centre
	case p.Plan != nil: // It must hold at once, and no other move may win however slowly.
		p.playedOut = true
		holdsAtOnce := len(p.Line) == 1 && p.Plan.Goal == p.Goal.outcome()
		return holdsAtOnce && s.isQuickToSolve(b)
	case p.Side == b.Turn():
		p.Within = best.Moves
		p.Solution = p.Line
		p.playedOut = true
		return p.Goal == Win && len(p.Line) == 2*best.Moves-1 && best.Moves <= longestTactic
	default:
		return p.Goal == Defend && s.isTactical(ctx, *p)
	}
}

// addTrap turns a hint to the two ideas that are about a move not to make, if they are wished for.
func (w wish) addTrap(b *board.Board, hint coach.Ply) coach.Explanation {
	why, other := hint.Explanation, b.Turn().Opponent()
	if w.idea == coach.UnderThreat {
		trap := b.Landing(underThreats(b, other)[0])
		reason := fmt.Sprintf("Column %d is safe. After column %d, %v wins right on top.", hint.Best.Col+1, trap.Col+1, other)
		return coach.Explanation{Idea: w.idea, Reason: reason, Side: other, Cells: b.Connected(trap.Above(), other)}
	}
	if w.idea != coach.SpoiledThreat {
		return why
	}
	for _, col := range underThreats(b, b.Turn()) {
		if col != hint.Best.Col && slices.Contains(why.Cells, b.Landing(col).Above()) {
			why.Idea = w.idea
			why.Reason = fmt.Sprintf("A piece in column %d would spoil your threat above it. %s", col+1, hint.Reason)
		}
	}
	return why
}

// gauge is a rating at which the adaptive level is asked for its move, and how often.
type gauge struct{ rating, tries int }

// gauges stand where the adaptive level changes its way of playing. Between two, it mixes
// their ways, so its share of right moves lies on a straight line.
var gauges = []gauge{{700, 48}, {900, 48}, {1100, 48}, {1300, 32}, {1500, 24}, {1800, 12}, {2100, 1}}

// measure returns the rating at which the adaptive level finds the answer half the time. It is
// 0 if there is none, or if that is by luck, as a stronger player then misses it. It uses no
// floating point, which differs between processors.
func (s *search) measure(ctx context.Context, p Puzzle) int {
	const step, slowRating = 10, 2100
	// The line is drawn on below the weakest play, so that what is always found there is the easiest.
	last, lastShare := 2*easiest-gauges[0].rating, 0
	for i, g := range gauges {
		share := s.share(ctx, p, g)
		if share < half {
			last, lastShare = g.rating, share
			continue
		}
		if next := gauges[min(i+1, len(gauges)-1)]; next.rating < slowRating && s.share(ctx, p, next) < half {
			return 0
		}
		crossing := last + (g.rating-last)*(half-lastShare)/(share-lastShare)
		return (crossing + step/2) / step * step
	}
	return 0
}

// mayBeNear takes a quick look at whether a puzzle has the difficulty that is wished for.
func (s *search) mayBeNear(ctx context.Context, p Puzzle) bool {
	const margin, tries, strongest = 2 * near, 4, 1500
	weaker, stronger := gauge{min(s.rating-margin, strongest), tries}, gauge{s.rating + margin, tries}
	if weaker.rating >= gauges[0].rating && s.share(ctx, p, weaker) >= half {
		return false
	}
	return s.rating == 0 || stronger.rating > strongest || s.share(ctx, p, stronger) >= half
}

// share returns the percentage of a gauge's tries that find the answer.
func (s *search) share(ctx context.Context, p Puzzle, g gauge) int {
	const pointsPerDoubling = 140 // of a move's work
	doublings := max(2, (g.rating-600)/pointsPerDoubling)
	s.spent += (g.tries << doublings) * s.shape.Cells() / 32
	found := 0
	for try := range g.tries {
		if col, _ := s.engine.MoveAt(ctx, p.Start, engine.Rating(g.rating), uint64(g.rating+try)); col == p.answers[0] {
			found++
		}
	}
	return 100 * found / g.tries
}
