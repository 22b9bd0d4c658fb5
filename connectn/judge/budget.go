package judge

import (
	"math"

	"dropline/connectn/board"
	"dropline/connectn/internal/search"
)

// This file decides how much the solver may spend, for the judge and for the master.
// Budgets count nodes and never time, so they buy the same on every machine.

const (
	// fullNodes takes the solver up to half a second on a board near the standard one.
	fullNodes = 1_500_000

	// patientNodes scores nearly any position of a board smaller than the standard one.
	patientNodes = 20_000_000

	// leastNodes finds a short win on a board of any size.
	leastNodes = 100_000

	unlimited = math.MaxInt64
)

// Budget returns the nodes that the solver may spend on a position while somebody
// waits. On one that is not InReach, that is only enough to find a quick end.
func Budget(b *board.Board) int64 {
	// In the first moves a node is at its dearest, and a proof at its least likely.
	const firstMoves = 4
	nodes := halfSecond(b.Shape())
	switch {
	case !InReach(b):
		return nodes / 12
	case b.Played() < firstMoves:
		return nodes / 2
	default:
		return nodes
	}
}

// InReach reports whether a Budget often settles the game.
func InReach(b *board.Board) bool { return emptyCells(b) <= 48 }

// Endgame reports whether a search to the end of the game takes only a moment, and
// so needs no budget. The puzzle that a seed gives depends on it.
func Endgame(b *board.Board) bool {
	if shape := b.Shape(); shape.Cols*(shape.Rows+1) <= 64 {
		return emptyCells(b) <= 30
	}
	return emptyCells(b) <= 20
}

// Small reports whether the solver finds the outcome of any position of a shape
// within a second. Width and a longer group cost it far more than height.
func Small(shape board.Shape) bool {
	const mostCellsIfWide = 32
	standard := board.Standard()
	return belowStandard(shape) && shape.N <= standard.N && (shape.Cols <= standard.Cols || shape.Cells() <= mostCellsIfWide)
}

func belowStandard(shape board.Shape) bool {
	const mostCols = 9
	return shape.Cells() < board.Standard().Cells() && shape.Cols <= mostCols
}

// effort is what may be spent on judging a move.
type effort struct {
	firstNodes   int64 // on the first try at exact scores
	work         int   // on the search's estimates, if that fails
	outcomeNodes int64 // on proving the estimates
	scoreNodes   int64 // on a second try, if the estimates show that the end is near
}

func moveEffort(b *board.Board) effort {
	return effort{firstNodes: moveBudget(b.Shape()), work: 150 * search.Millisecond, outcomeNodes: Budget(b)}
}

// reviewEffort is less, since a game has many moves, and each finds the proofs of the
// later ones in the table. BenchmarkReview shows what it buys.
func reviewEffort(shape board.Shape) effort {
	nodes := max(moveBudget(shape)/3*2, leastNodes)
	return effort{firstNodes: nodes, work: 35 * search.Millisecond, outcomeNodes: halfSecond(shape) / 4, scoreNodes: nodes}
}

// glanceBudget returns the nodes with which a review looks for a quick proof, once a
// whole budget has failed on a later move.
func glanceBudget(shape board.Shape) int64 { return halfSecond(shape) / 100 }

// moveBudget returns the nodes for the exact scores of a move and of the best one.
func moveBudget(shape board.Shape) int64 {
	switch {
	case shape == board.Standard():
		return unlimited
	case belowStandard(shape):
		return patientNodes
	default:
		return max(halfSecond(shape), leastNodes)
	}
}

// lineBudget returns the nodes for the line behind a move whose score is known.
func lineBudget(shape board.Shape) int64 { return moveBudget(shape) / 8 }

// gameBudget returns the nodes for the scores of one game among many, as in a match.
func gameBudget(shape board.Shape) int64 {
	switch {
	case shape == board.Standard():
		return unlimited
	case belowStandard(shape):
		return 2 * halfSecond(shape)
	default:
		return max(halfSecond(shape)/4, leastNodes/2)
	}
}

// scoreBudget returns the nodes for the score of one position among many.
func scoreBudget(shape board.Shape) int64 { return gameBudget(shape) / 2 }

// halfSecond returns the nodes that take about as long on a shape as fullNodes do on
// the standard one. A node costs more with more cells, more columns or a longer group.
func halfSecond(shape board.Shape) int64 {
	const cheapCells, cellsPerStep, cheapCols = 56, 12, 8
	cost := 1 + (max(shape.Cells()-cheapCells, 0)+cellsPerStep-1)/cellsPerStep
	switch longer := shape.N - board.Standard().N; {
	case longer == 1:
		cost *= 3
	case longer > 1:
		cost *= 4
	}
	return int64(fullNodes / cost * cheapCols / max(shape.Cols, cheapCols))
}

func emptyCells(b *board.Board) int { return b.Shape().Cells() - b.Played() }
