package solver

import (
	_ "embed"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/score"
)

//go:generate go run ./internal/genbook -o book.bin

//go:embed book.bin
var openings book.Book

// BookMoves returns up to how many moves every position of a shape is in the
// opening book, and so takes no search. It is -1 for a shape without a book.
func BookMoves(shape board.Shape) int {
	if shape != board.Standard() {
		return -1
	}
	return book.Depth
}

// consultBook narrows the range of b by what the opening book says.
func consultBook(b *board.Board, known score.Range) score.Range {
	if exact, ok := openings.Score(b); ok {
		return score.Range{Lower: exact, Upper: exact}
	}
	if b.Played() == book.Depth+1 && b.Shape() == board.Standard() {
		// The last move was no better than the best one.
		before := b.Clone()
		before.Undo()
		if best, ok := openings.Score(before); ok {
			known.Lower = max(known.Lower, -best)
		}
	}
	return known
}
