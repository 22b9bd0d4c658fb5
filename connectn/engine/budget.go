package engine

import (
	"context"

	"dropline/connectn/board"
)

const (
	// fullScoutNodes takes the solver a little over half a second. Beyond roomyCells
	// its nodes get slower, so it has fewer.
	fullScoutNodes = 2_000_000
	roomyCells     = 56

	scoutBytes = 16 << 20

	// reachableCells is the most empty cells with which that often settles a game.
	reachableCells = 48
)

func inReach(b *board.Board) bool { return b.Shape().Cells()-b.Played() <= reachableCells }

// scoutNodes returns what the solver may spend on a position. On one that is out
// of reach, it only looks for a quick end to the game.
func scoutNodes(b *board.Board) int64 {
	if !inReach(b) {
		return fullScoutNodes / 16
	}
	return fullScoutNodes * roomyCells / int64(max(b.Shape().Cells(), roomyCells))
}

// allowance is a context that ends once something is used up. It notices when it
// is asked for its error, as every search does all the time. So it is exact to
// the node, and needs no timer, which would be late while all cores are busy.
type allowance struct {
	context.Context
	parent context.Context
	cancel context.CancelFunc
	usedUp func() bool
}

func until(parent context.Context, usedUp func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	return &allowance{ctx, parent, cancel, usedUp}, cancel
}

func (a *allowance) Err() error {
	if a.parent.Err() != nil || a.usedUp() {
		a.cancel()
	}
	return a.Context.Err()
}

// withinNodes returns a context that ends when count has grown by so many nodes.
func withinNodes(ctx context.Context, count func() int64, nodes int64) (context.Context, context.CancelFunc) {
	start := count()
	return until(ctx, func() bool { return count()-start >= nodes })
}
