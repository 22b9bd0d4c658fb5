package engine

import (
	"context"

	"dropline/connectn/board"
	"dropline/connectn/internal/network"
)

const (
	// fullScoutNodes takes the solver a little over half a second on a board near
	// the standard one.
	fullScoutNodes = 1_500_000

	scoutBytes = 16 << 20

	// reachableCells is the most empty cells with which that often settles a game.
	reachableCells = 48

	// In the first moves a node is at its dearest, and a proof at its least likely.
	firstMoves = 4

	// Past so many columns a node costs more, as it looks at a move in each.
	cheapCols = 8
)

func inReach(b *board.Board) bool { return b.Shape().Cells()-b.Played() <= reachableCells }

// scoutNodes returns what the solver may spend on a position. On one that is out
// of reach, it only looks for a quick end to the game.
func scoutNodes(b *board.Board) int64 {
	nodes := fullScoutNodes / nodeCost(b.Shape()) * cheapCols / max(b.Shape().Cols, cheapCols)
	switch {
	case !inReach(b):
		nodes /= 12
	case b.Played() < firstMoves:
		nodes /= 2
	}
	return int64(nodes)
}

// nodeCost returns about how many times as long a node takes the solver on a
// shape as on the standard one.
func nodeCost(shape board.Shape) int {
	const cheapCells, cellsPerStep = 56, 12
	cost := 1 + (max(shape.Cells()-cheapCells, 0)+cellsPerStep-1)/cellsPerStep
	switch longer := shape.N - board.Standard().N; {
	case longer == 1:
		cost *= 3
	case longer > 1:
		cost *= 4
	}
	return cost
}

// networkCost is how many times as long a search takes with the network, on a
// processor without AVX2. One with it does the same work in a quarter of the time.
const networkCost = 22

// expertWork returns the work for an expert's search to take no longer than
// another's would.
func expertWork(shape board.Shape, work int) int {
	if network.Knows(shape) {
		return work / networkCost
	}
	return work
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
