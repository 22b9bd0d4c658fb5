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
	shape := b.Shape()
	if shape == board.Standard() || judge.Small(shape) {
		return true
	}
	return judge.Endgame(b) && shape.Cells() <= mostCells
}

// key names a position, whatever the order of its moves. Mirror images have the same.
type key string

func keyOf(b *board.Board) key {
	k, _ := orient(b)
	return k
}

// orient returns the key of a position, and whether that spells its mirror image.
func orient(b *board.Board) (_ key, mirrored bool) {
	shape := b.Shape()
	plain := make([]byte, 0, shape.Cells())
	image := make([]byte, 0, shape.Cells())
	for row := range shape.Rows {
		for col := range shape.Cols {
			plain = append(plain, byte(b.At(row, col)))
			image = append(image, byte(b.At(row, opposite(shape, col))))
		}
	}
	return key(shape.String() + min(string(plain), string(image))), string(image) < string(plain)
}

func opposite(shape board.Shape, col int) int { return shape.Cols - 1 - col }

func mirror(b *board.Board) *board.Board {
	cols := b.Moves()
	for i, col := range cols {
		cols[i] = opposite(b.Shape(), col)
	}
	return b.UpTo(0).After(cols...)
}

// moves returns the legal moves from the middle out. Of two that are as near the middle, the
// same comes first in a position as in its mirror image.
func moves(b *board.Board) (cols []int) {
	_, mirrored := orient(b)
	for near := (b.Shape().Cols - 1) / 2; near >= 0; near-- {
		first, second := near, opposite(b.Shape(), near)
		if mirrored {
			first, second = second, first
		}
		if b.CanDrop(first) {
			cols = append(cols, first)
		}
		if second != first && b.CanDrop(second) {
			cols = append(cols, second)
		}
	}
	return cols
}
