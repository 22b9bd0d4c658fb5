package main

import (
	"context"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/engine/internal/field"
	"dropline/connectn/engine/internal/network"
)

// One round of the shapes in holdOut is kept from the fit, to measure it.
const holdOut = 10

// term is how many times a position has a feature.
type term struct {
	feature network.Feature
	times   uint16
}

// example is a position's terms, and the points that the closer gets from it.
type example struct {
	terms  []term
	points float32
}

// examples divides the labels by game, since the positions of one are much alike.
func examples(ctx context.Context, labels []labelled) (training, heldOut []example, err error) {
	var (
		f   field.Field
		eye network.Eye
	)
	for _, l := range labels {
		b, err := board.Parse(l.shape, l.moves)
		if err != nil {
			return nil, nil, err
		}
		if err := f.Sync(ctx, b); err != nil {
			return nil, nil, err
		}
		e := example{terms: count(eye.See(&f)), points: closersPoints(b, float32(l.outcome+1)/2)}
		if l.game/len(shapes)%holdOut == holdOut-1 {
			heldOut = append(heldOut, e)
		} else {
			training = append(training, e)
		}
	}
	return training, heldOut, nil
}

// closersPoints converts the points of the side to move.
func closersPoints(b *board.Board, points float32) float32 {
	if field.Side(b.Played()&1) == network.Closer(b.Shape()) {
		return points
	}
	return 1 - points
}

func count(features []network.Feature) (terms []term) {
	slices.Sort(features)
	for i, feature := range features {
		if i == 0 || feature != features[i-1] {
			terms = append(terms, term{feature: feature})
		}
		terms[len(terms)-1].times++
	}
	return terms
}
