package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/network"
	"dropline/connectn/engine/internal/search"
)

const (
	// A practice game starts with up to so many random moves, and the solver says
	// how it ends once solvedEmpty cells are left.
	mostRandom  = 8
	solvedEmpty = 26

	// practiceWork is a few hundred nodes.
	practiceWork = 50_000

	// hindsight is how much the rest of the game counts in what a position teaches,
	// against the search from that position: the lambda of TD(lambda).
	hindsight = 0.7
)

// practiceShapes add the largest that the network knows.
var practiceShapes = append(shapes[:], board.Shape{Rows: 7, Cols: 9, N: 4})

// pupil plays the network against itself, to carry the solver's outcomes back to
// the openings, which the solver cannot reach.
type pupil struct {
	*labeller
	networks map[board.Shape]*network.Network
	eye      network.Eye
	field    field.Field
	searcher search.Searcher
}

func newPupil(w *network.Weights) *pupil {
	p := &pupil{labeller: newLabeller(), networks: map[board.Shape]*network.Network{}}
	for _, shape := range practiceShapes {
		p.networks[shape] = network.New(w)
	}
	return p
}

// step is a position of a practice game, with the points that a search expected.
type step struct {
	example
	strayed bool // a random move came next, so the rest of the game says nothing
}

// practise plays a game, and returns what its positions teach.
func (p *pupil) practise(ctx context.Context, game int) ([]example, error) {
	p.random = rand.New(rand.NewPCG(uint64(game), 1))
	b, err := board.New(practiceShapes[game%len(practiceShapes)])
	if err != nil {
		return nil, err
	}
	for range p.random.IntN(mostRandom + 1) {
		p.stray(b)
	}
	steps, err := p.play(ctx, b)
	if err != nil {
		return nil, err
	}
	p.solver.Reset()
	outcome, err := p.outcome(ctx, b)
	if err != nil {
		return nil, ctx.Err() // A game that is too hard for the solver teaches nothing.
	}
	points := closersPoints(b, float32(outcome+1)/2)
	var examples []example
	for _, s := range slices.Backward(steps) {
		if !s.strayed {
			s.points += hindsight * (points - s.points)
		}
		points, examples = s.points, append(examples, s.example)
	}
	return examples, nil
}

// play goes on until the solver can take over, and returns the quiet positions.
func (p *pupil) play(ctx context.Context, b *board.Board) (steps []step, err error) {
	f := &p.field
	for err == nil && b.Shape().Cells()-b.Played() > solvedEmpty {
		if err := f.Sync(ctx, b); err != nil || f.Wins(f.Turn()) > 0 {
			return steps, err
		}
		if block, ok := f.Forced(); ok {
			err = b.Drop(block)
			continue
		}
		var lines []search.Line
		if lines, err = p.searcher.Rank(ctx, f, search.Request{Work: practiceWork, Evaluate: p.networks[b.Shape()].Evaluate}); err != nil || lines[0].Proven {
			break
		}
		s := step{example: example{count(p.eye.See(f)), closersPoints(b, float32(lines[0].Score.Chances()))}}
		if s.strayed = p.random.IntN(strayOdds) == 0 && p.stray(b); !s.strayed {
			err = b.Drop(lines[0].Col)
		}
		steps = append(steps, s)
	}
	return steps, err
}
