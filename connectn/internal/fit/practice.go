package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
	"dropline/connectn/internal/search"
	"dropline/connectn/solver"
)

const (
	// A game starts with up to so many random moves.
	mostRandom = 8

	// One later move in strayOdds is random. A search meets many such moves, and the
	// network has to judge what comes of them.
	strayOdds = 12

	// The others come from a search of so many plies, with work to spare. Noise is the
	// most that chance adds to a move's score.
	plies     = 3
	ampleWork = 80_000
	noise     = search.Logit * 2 / 5

	// From when between so many cells are left, the solver gets solverNodes a move.
	fewestEmpty, mostEmpty = 18, 32
	solverNodes            = 4000

	// A side that expects under hopeless points resigns at one move in resignOdds.
	// Otherwise it plays on, in case the network is wrong.
	hopeless   = 0.03
	resignOdds = 4

	// hindsight is how much the rest of the game counts in what a position teaches,
	// against the search from that position: the lambda of TD(lambda).
	hindsight = 0.65
)

// shapes each get an equal part of a round. The larger come up most, as there the master leans
// longest on the network.
var shapes = []board.Shape{
	{Rows: 7, Cols: 8, N: 4}, {Rows: 6, Cols: 7, N: 4}, {Rows: 7, Cols: 8, N: 4}, {Rows: 7, Cols: 9, N: 4}, {Rows: 7, Cols: 7, N: 4},
	{Rows: 7, Cols: 8, N: 4}, {Rows: 6, Cols: 8, N: 4}, {Rows: 7, Cols: 8, N: 4}, {Rows: 7, Cols: 9, N: 4}, {Rows: 6, Cols: 9, N: 4},
}

// example is a position, and the share of the points that the side to move gets.
type example struct {
	position network.Input
	points   float32
}

// player plays the network against itself, to carry the solver's outcomes back to
// the openings, which the solver cannot reach.
type player struct {
	network  *network.Network
	solver   *solver.Solver
	searcher search.Searcher
	position search.Position
	random   *rand.Rand
}

func newPlayer(w *network.Weights) *player {
	return &player{
		network: network.New(w),
		solver:  solver.New(solver.Options{Threads: 1, NoBook: true, TableBytes: 1 << 20}),
	}
}

// step is a position of a game, with the points that a search expected.
type step struct {
	example
	mover   search.Side
	strayed bool // a random move came next, so the rest of the game says nothing
}

// practise plays a game, and returns what its positions teach.
func (p *player) practise(ctx context.Context, shape board.Shape, game int) ([]example, error) {
	p.random = rand.New(rand.NewPCG(uint64(game), 1))
	b, err := board.New(shape)
	if err != nil {
		return nil, err
	}
	steps, err := p.play(ctx, b)
	return lookBack(steps), err
}

// lookBack corrects what was expected at each step by what came of it.
func lookBack(steps []step) []example {
	examples := make([]example, len(steps))
	for i, s := range slices.Backward(steps) {
		if i+1 < len(steps) && !s.strayed {
			later := examples[i+1].points
			if steps[i+1].mover != s.mover {
				later = 1 - later
			}
			s.points += hindsight * (later - s.points)
		}
		examples[i] = s.example
	}
	return examples
}

// play goes on until the outcome is known, and returns the positions in which
// nobody can win at once.
func (p *player) play(ctx context.Context, b *board.Board) (steps []step, err error) {
	f := &p.position
	opening := p.random.IntN(mostRandom + 1)
	handover := fewestEmpty + p.random.IntN(mostEmpty-fewestEmpty+1)
	for !b.Over() {
		if err := f.Sync(ctx, b); err != nil || f.Wins(f.Turn()) > 0 {
			return steps, err
		}
		col, forced := f.Forced()
		switch {
		case forced:
		case b.Played() < opening:
			col = p.stray()
		default:
			s := step{example{position: network.InputOf(f)}, f.Turn(), p.random.IntN(strayOdds) == 0}
			if f.Empty() <= handover {
				budget, stop := p.solver.Within(ctx, solverNodes)
				sign, err := p.solver.WeakSolve(budget, b)
				stop()
				if err == nil {
					s.points = float32(sign+1) / 2
					return append(steps, s), nil
				}
			}
			lines, err := p.searcher.Rank(ctx, f, search.Request{Work: ampleWork, Depth: plies, Evaluate: p.network.Evaluate, Bonus: p.bonus})
			if err != nil {
				return nil, err
			}
			col = lines[0].Col
			s.points = float32(lines[0].Score.Chances())
			steps = append(steps, s)
			if lines[0].Proven || p.resigns(s.points) {
				return steps, nil
			}
			if s.strayed {
				col = p.stray()
			}
		}
		if err := b.Drop(col); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// resigns reports whether either side gives up when one expects so many points.
func (p *player) resigns(points float32) bool {
	return min(points, 1-points) < hopeless && p.random.IntN(resignOdds) == 0
}

func (p *player) bonus() search.Score { return search.Score(p.random.IntN(noise + 1)) }

// stray returns a random move, if possible one that allows no win on top of it.
func (p *player) stray() (col int) {
	for _, other := range p.random.Perm(p.position.Shape().Cols) {
		if p.position.Open(other) {
			col = other
			if !p.position.Trap(col) {
				break
			}
		}
	}
	return col
}

// exam is openings of the standard board that have a win or a draw to throw away.
// Its answers are from the solver's book, which the network never learns from.
type exam []question

type question struct {
	board    *board.Board
	outcomes []int // by column
}

func newExam(ctx context.Context, size int) (e exam, err error) {
	s := solver.New(solver.Options{Threads: 1})
	random := rand.New(rand.NewPCG(1, 1))
	for len(e) < size {
		var q question
		q.board, err = board.New(board.Standard())
		if err != nil {
			return nil, err
		}
		cols := q.board.Shape().Cols
		for range 4 + random.IntN(2) { // too few to fill a column or to win
			if err := q.board.Drop(random.IntN(cols)); err != nil {
				return nil, err
			}
		}
		for col := range cols {
			score, err := s.SolveMove(ctx, q.board, col)
			if err != nil {
				return nil, err
			}
			q.outcomes = append(q.outcomes, cmp.Compare(score, 0))
		}
		if slices.Min(q.outcomes) < slices.Max(q.outcomes) {
			e = append(e, q)
		}
	}
	return e, nil
}

// failed returns the share of the questions that the weights get wrong, looking
// only one move ahead.
func (e exam) failed(ctx context.Context, w *network.Weights) (float64, error) {
	var (
		f        search.Position
		searcher search.Searcher
		wrong    float64
	)
	n := network.New(w)
	for _, q := range e {
		if err := f.Sync(ctx, q.board); err != nil {
			return 0, err
		}
		lines, err := searcher.Rank(ctx, &f, search.Request{Depth: 1, Evaluate: n.Evaluate})
		if err != nil {
			return 0, err
		}
		if q.outcomes[lines[0].Col] < slices.Max(q.outcomes) {
			wrong++
		}
	}
	return wrong / float64(len(e)), nil
}
