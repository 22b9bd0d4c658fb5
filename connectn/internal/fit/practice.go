package main

import (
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

// play plays a game until the outcome is known, and returns the positions in which
// nobody can win at once. Nothing cancels it and its moves are legal, so no call fails.
func (p *player) play(shape board.Shape, game int) (steps []step) {
	ctx := context.Background()
	p.random = rand.New(rand.NewPCG(uint64(game), 1))
	opening := p.random.IntN(mostRandom + 1)
	handover := fewestEmpty + p.random.IntN(mostEmpty-fewestEmpty+1)
	f := &p.position
	for b, _ := board.New(shape); !b.Over() && len(b.Wins(b.Turn())) == 0; {
		_ = f.Sync(ctx, b)
		col, forced := f.Forced()
		switch {
		case forced:
		case b.Played() < opening:
			col = p.stray()
		default:
			s := step{example{position: network.InputOf(f)}, f.Turn(), p.random.IntN(strayOdds) == 0}
			if f.Empty() <= handover {
				if sign, err := p.solver.WeakSolve(p.solver.Within(ctx, solverNodes), b); err == nil {
					s.points = float32(sign+1) / 2
					return append(steps, s)
				}
			}
			lines, _ := p.searcher.Rank(ctx, f, search.Request{Work: ampleWork, Depth: plies, Evaluate: p.network.Evaluate, Bonus: p.bonus})
			col = lines[0].Col
			s.points = float32(lines[0].Score.Chances())
			steps = append(steps, s)
			if lines[0].Proven || p.resigns(s.points) {
				return steps
			}
			if s.strayed {
				col = p.stray()
			}
		}
		_ = b.Drop(col)
	}
	return steps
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
