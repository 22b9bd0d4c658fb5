package puzzle

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
)

const (
	// near is how far a difficulty may be from the rating and still meet it.
	near = 100

	// A search counts its work as the square of the board's width for each move
	// played. After wishWork it minds the rating more than the kind, after fussyWork
	// the best puzzle so far will do, and after mostWork there is none.
	gameWork                      = 25 * 7 * 7
	wishWork, fussyWork, mostWork = 60 * gameWork, 150 * gameWork, 2000 * gameWork
)

// kind is a sort of puzzle, and the ratings that it usually suits on the standard
// board. An empty goal or idea is any.
type kind struct {
	goal        Goal
	idea        coach.Idea
	least, most int
}

// kinds is what a series draws from, so that the rare ones get their turn.
var kinds = []kind{
	{Win, coach.WinInOne, 500, 550},
	{Defend, coach.Block, 500, 600},
	{Win, coach.DoubleThreat, 600, 850},
	{Win, coach.StackedThreats, 600, 900},
	{Win, coach.ForcedRun, 800, 1250},
	{Win, coach.QuietMove, 950, 1600},
	{Defend, coach.DoubleThreat, 850, 1300},
	{Defend, coach.ForcedRun, 950, 1600},
	{Win, coach.OddThreat, 1250, 2100},
	{Win, coach.EvenThreat, 1250, 2100},
}

// basic reports whether an idea takes no looking ahead. Such a puzzle is dull, but
// for those who ask for it or need it.
func basic(idea coach.Idea) bool {
	return idea == coach.WinInOne || idea == coach.Block || idea == coach.UnderThreat
}

// search looks through games for the puzzle that best meets a request.
type search struct {
	Request
	*prover
	engine *engine.Engine
	wish   kind
	best   Puzzle
	work   int
}

func newSearch(ctx context.Context, r Request, luck uint64) *search {
	if r.Rating != 0 {
		r.Rating = min(max(r.Rating, kinds[0].least), kinds[len(kinds)-1].most)
	}
	s := &search{Request: r, prover: newProver(ctx), engine: engine.New(), wish: kind{idea: r.Idea}}
	if r.Idea == coach.NoIdea {
		suitable := slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
			return r.Rating == 0 && basic(k.idea) || r.Rating != 0 && (r.Rating < k.least || r.Rating > k.most)
		})
		s.wish = suitable[luck%uint64(len(suitable))]
	}
	return s
}

func (s *search) found() bool { return s.best.Goal != "" }

func (s *search) met() bool { return s.found() && s.shortfall(s.best) == 0 }

func (s *search) over() bool {
	return s.err != nil || s.met() || s.found() && s.work >= fussyWork || s.work >= mostWork
}

// game yields the positions of a game as people play it: two moves left to chance,
// and then the medium level's, with one in four the easy level's.
func (s *search) game(seed uint64) iter.Seq[*board.Board] {
	return func(yield func(*board.Board) bool) {
		b, _ := board.New(s.Shape)
		luck, cols := rand.NewPCG(seed, 0), uint64(s.Shape.Cols)
		for range 2 {
			_ = b.Drop(int((luck.Uint64()%cols + luck.Uint64()%cols + luck.Uint64()%2) / 2)) // The middle is likeliest.
		}
		// On a board no larger than the standard one, every puzzle is solved to the end.
		small := s.Shape.Cells() <= board.Standard().Cells()
		for !b.Over() && s.err == nil {
			if (solvable(b) || !small) && !yield(b) || s.err != nil {
				return
			}
			s.work += s.Shape.Cols * s.Shape.Cols
			if s.work >= wishWork && s.Rating != 0 {
				s.wish = kind{idea: s.Idea}
			}
			level := engine.Medium
			if luck.Uint64()%4 == 0 {
				level = engine.Easy
			}
			var col int
			col, s.err = s.engine.Move(s.ctx, b, level, seed)
			if s.err == nil {
				s.err = b.Drop(col)
			}
		}
	}
}

// consider keeps the puzzle of a position if it is the best so far.
func (s *search) consider(at position) {
	// Until there is a puzzle to fall back on, any will do that the request allows.
	wish := s.wish
	if !s.found() && s.Idea == coach.NoIdea && !basic(wish.idea) {
		wish = kind{}
	}
	puzzle, ok := Puzzle{}, false
	if s.mayWin(at, wish) {
		puzzle, ok = s.findWin(at)
	}
	if ok && wish.idea == coach.SpoiledThreat && !at.grid.Opens(puzzle.Solution[0], at.mover) {
		puzzle.Idea = coach.SpoiledThreat // The win needs the threat kept, and a move at hand would spoil it.
	}
	if !ok && wish.goal != Win && len(at.wins) == 0 && wish.takes(at.danger().Idea) {
		puzzle, ok = s.findDefence(at)
	}
	if !ok || !wish.takes(puzzle.Idea) {
		return
	}
	puzzle.Difficulty = s.estimate(at, puzzle)
	if !s.found() || s.shortfall(puzzle) < s.shortfall(s.best) {
		s.best = puzzle
	}
}

func (k kind) takes(idea coach.Idea) bool {
	return k.idea == idea || k.idea == coach.NoIdea && !basic(idea)
}

// mayWin spares the solver the positions in which a wished-for win is unlikely.
func (s *search) mayWin(at position, wish kind) bool {
	if len(at.wins) > 0 || len(at.threats) > 0 || wish.goal == Defend {
		return len(at.wins) > 0 && wish.idea == coach.WinInOne
	}
	switch wish.idea {
	case coach.NoIdea:
		return true
	case coach.DoubleThreat, coach.StackedThreats, coach.ForcedRun:
		return at.runIdea() == wish.idea
	case coach.QuietMove:
		return at.runIdea() == coach.NoIdea && (!solvable(at.Board) || s.winsWithin(at.Board, longestLoss))
	case coach.OddThreat, coach.EvenThreat:
		return at.runIdea() == coach.NoIdea
	default:
		return wish.idea == coach.SpoiledThreat && len(at.own) > 0
	}
}

// shortfall is by how much a puzzle misses the rating and the wish, in points.
func (s *search) shortfall(p Puzzle) (points int) {
	if s.Rating != 0 {
		points = max(0, p.Difficulty-s.Rating-near, s.Rating-p.Difficulty-near)
	}
	if s.wish.goal != "" && s.wish.goal != p.Goal || !s.wish.takes(p.Idea) {
		points += near
	}
	return points
}
