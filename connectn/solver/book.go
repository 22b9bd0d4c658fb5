package solver

import (
	_ "embed"

	"dropline/connectn/board"
	"dropline/connectn/solver/internal/book"
	"dropline/connectn/solver/internal/score"
)

// The deep book has no line here, since it is never finished: see internal/deepen.
//go:generate go run ./internal/genbook -o book.bin

var (
	//go:embed book.bin
	openings book.Book
	//go:embed deep.bin
	deep book.Deep
)

// BookMoves returns up to how many moves every position of a shape is in the
// opening book, and so takes no search. It is -1 for a shape without a book.
func BookMoves(shape board.Shape) int {
	if shape != board.Standard() {
		return -1
	}
	return book.Depth
}

// consultBook narrows the range of b by what the books say.
func consultBook(b *board.Board, known score.Range) score.Range {
	if b.Shape() != board.Standard() || b.Played() > book.DeepDepth+1 {
		return known
	}
	key := book.Key(b)
	if exact, ok := lookUp(key); ok {
		return score.Range{Lower: exact, Upper: exact}
	}
	// However the game got here, the last move was no better than the best one.
	for parent := range book.Parents(key) {
		if best, ok := lookUp(parent); ok {
			known.Lower = max(known.Lower, -best)
		}
	}
	return known
}

func lookUp(key uint64) (exact int, ok bool) {
	if index, ok := book.Index(key); ok && index < book.Size {
		return openings.At(index)
	}
	return deep.Score(key)
}
