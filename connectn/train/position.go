// Package train teaches how to win ConnectN from the first move, or from any won position.
//
// A Teacher gives the move that heads most directly for one of the coach's plans, and plays
// the defence in a Game. Progress follows a learner's games, and sets the next one.
//
// Columns count from 0, except in text.
package train

import (
	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Works reports whether training works from a position: whether the solver settles every
// move from there on while somebody waits. It takes no search.
func Works(b *board.Board) bool {
	const mostCells = 400
	isEndgame := judge.Endgame(b) && b.Shape().Cells() <= mostCells
	return b.Shape() == board.Standard() || judge.Small(b.Shape()) || isEndgame
}

// key names a position, whatever the order of its moves. Mirror images have the same.
type key string

func keyOf(b *board.Board) key {
	var plain, image []byte
	for row := range b.Shape().Rows {
		for col := range b.Shape().Cols {
			plain = append(plain, byte(b.At(row, col)))
			image = append(image, byte(b.At(row, b.Shape().Cols-1-col)))
		}
	}
	return key(b.Shape().String()) + min(key(plain), key(image))
}

// movesWhere returns the legal moves that pass a test, from left to right.
func movesWhere(b *board.Board, pass func(col int) bool) (cols []int) {
	for col := range b.Shape().Cols {
		if b.CanDrop(col) && pass(col) {
			cols = append(cols, col)
		}
	}
	return cols
}
