package notation

import (
	"strings"

	"dropline/connectn/board"
)

// Picture returns the cells as lines of ".", "X" and "O", top row first, with no
// newline at the end.
func Picture(b *board.Board) string {
	shape := b.Shape()
	var text strings.Builder
	for row := shape.Rows - 1; row >= 0; row-- {
		for col := range shape.Cols {
			text.WriteByte(".XO"[b.At(row, col)])
		}
		if row > 0 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}
