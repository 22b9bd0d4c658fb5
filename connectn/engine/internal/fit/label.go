package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

const (
	// Positions of one game say much the same, so many cheap games teach more than
	// a few dear ones. Labels are taken stride moves apart, from the first with
	// fewestEmpty cells backwards, until the game has cost gameNodes.
	stride      = 3
	fewestEmpty = 20
	gameNodes   = 12_000

	// labelNodes is the most that the solver may spend on one question.
	labelNodes = 150_000

	// playDepth is how far the players of the games look ahead.
	playDepth = 5

	// One move in strayOdds is random. A search meets many such moves, and the
	// evaluation has to judge what comes of them.
	strayOdds = 8
)

// shapes are played in turn. The largest comes up most, as there the master
// leans longest on its evaluation.
var shapes = [...]board.Shape{
	{Rows: 7, Cols: 8, N: 4}, {Rows: 6, Cols: 7, N: 4}, {Rows: 7, Cols: 8, N: 4}, {Rows: 7, Cols: 7, N: 4},
	{Rows: 7, Cols: 8, N: 4}, {Rows: 6, Cols: 8, N: 4}, {Rows: 7, Cols: 8, N: 4}, {Rows: 6, Cols: 9, N: 4},
}

// labeller plays games, and has the solver say who wins from their positions.
type labeller struct {
	player *engine.Engine
	solver *solver.Solver
	random *rand.Rand
}

func newLabeller() *labeller {
	return &labeller{player: engine.New(), solver: solver.New(solver.Options{Threads: 1, TableBytes: 2 << 20, MaxNodes: labelNodes})}
}

// label returns the labels of the first so many games, and adds to the file those
// that it lacks.
func label(ctx context.Context, path string, games int) ([]labelled, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	labels, err := readLabels(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	next := 0
	if len(labels) > 0 {
		next = labels[len(labels)-1].game + 1
	}
	l := newLabeller()
	for game := next; game < games; game++ {
		if game%1000 == 0 {
			log.Printf("labelling game %d of %d", game+1, games)
		}
		more, err := l.labelGame(ctx, game)
		if err != nil {
			return nil, err
		}
		if err := writeLabels(file, more); err != nil {
			return nil, err
		}
		labels = append(labels, more...)
	}
	return slices.DeleteFunc(labels, func(l labelled) bool { return l.game >= games }), file.Close()
}

// labelGame works back through a game, so that each proof helps the next.
func (l *labeller) labelGame(ctx context.Context, game int) (labels []labelled, err error) {
	l.random = rand.New(rand.NewPCG(uint64(game), 0))
	l.solver.Reset()
	limit := l.solver.Nodes() + gameNodes
	b, err := l.play(ctx, shapes[game%len(shapes)], fewestEmpty+l.random.IntN(stride))
	for err == nil && b.Played() > 2*stride && l.solver.Nodes() < limit {
		if !threatens(b, board.X) && !threatens(b, board.O) { // The search evaluates no other.
			var outcome engine.Outcome
			if outcome, err = l.outcome(ctx, b); err == nil {
				labels = append(labels, labelled{game, b.Shape(), b.Notation(), outcome})
			}
		}
		for range stride {
			b.Undo()
		}
	}
	if errors.Is(err, solver.ErrBudget) {
		return labels, nil
	}
	return labels, err
}

// play plays until so many cells are empty, or until a player sees the end coming.
// What a short search can see, the evaluation need not learn.
func (l *labeller) play(ctx context.Context, shape board.Shape, empty int) (*board.Board, error) {
	b, err := board.New(shape)
	for err == nil && shape.Cells()-b.Played() > empty {
		if l.random.IntN(strayOdds) == 0 && l.stray(b) {
			continue
		}
		var thought engine.Thought
		thought, err = l.player.Think(ctx, b, engine.Hard, l.random.Uint64(), engine.Limits{Depth: playDepth}, nil)
		if err != nil || thought.Proven {
			break
		}
		err = b.Drop(thought.Col)
	}
	return b, err
}

// stray plays a random move that neither ends the game nor lets the opponent win
// at once, and reports whether there was one.
func (l *labeller) stray(b *board.Board) bool {
	for _, col := range l.random.Perm(b.Shape().Cols) {
		if b.Drop(col) != nil {
			continue
		}
		if !b.Over() && !threatens(b, b.Turn()) {
			return true
		}
		b.Undo()
	}
	return false
}

func threatens(b *board.Board, piece board.Piece) bool {
	for col := range b.Shape().Cols {
		if b.WouldWin(col, piece) {
			return true
		}
	}
	return false
}

func (l *labeller) outcome(ctx context.Context, b *board.Board) (engine.Outcome, error) {
	for _, outcome := range [...]engine.Outcome{engine.Win, engine.Draw} {
		if reached, err := l.solver.AtLeast(ctx, b, int(outcome)); reached || err != nil {
			return outcome, err
		}
	}
	return engine.Loss, nil
}
