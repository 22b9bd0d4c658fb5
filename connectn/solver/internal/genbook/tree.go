package main

import (
	"iter"
	"math"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/score"
)

// children plays each legal move on b in turn, and takes it back afterwards.
func children(b *board.Board) iter.Seq[*board.Board] {
	return func(yield func(*board.Board) bool) {
		for col := range b.Shape().Cols {
			if b.Drop(col) != nil {
				continue
			}
			more := yield(b)
			b.Undo()
			if !more {
				return
			}
		}
	}
}

// leaves returns the unfinished positions on the book's last move, one of each
// mirrored pair. The order is depth first, so that neighbours share subtrees.
func leaves(root *board.Board) []*board.Board {
	var found []*board.Board
	seen := make([]bool, book.Size)
	var visit func(b *board.Board)
	visit = func(b *board.Board) {
		id := book.ID(b)
		if seen[id] || b.Over() {
			return
		}
		seen[id] = true
		if b.Played() == book.Depth {
			found = append(found, b.Clone())
			return
		}
		for child := range children(b) {
			visit(child)
		}
	}
	visit(root)
	return found
}

// minimax scores b, and every position between it and the leaves, from the
// scores of the leaves.
func minimax(scores book.Book, b *board.Board) int {
	if b.Over() {
		return -score.Win(score.Left(b) + 1)
	}
	if known, ok := scores.Score(b); ok {
		return known
	}
	best := math.MinInt
	for child := range children(b) {
		best = max(best, -minimax(scores, child))
	}
	scores.Set(b, best)
	return best
}
