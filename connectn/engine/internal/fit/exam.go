package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/network"
	"dropline/connectn/engine/internal/search"
	"dropline/connectn/solver"
)

// exam is openings of the standard board that have a win or a draw to throw away.
// Its answers are from the solver's book, which the network never learns from.
type exam []question

type question struct {
	board    *board.Board
	outcomes []int // by column
}

func newExam(ctx context.Context, size int) (e exam, err error) {
	s, random := solver.New(solver.Options{Threads: 1}), rand.New(rand.NewPCG(1, 1))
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
		f        field.Field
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
