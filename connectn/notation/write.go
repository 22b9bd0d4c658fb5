package notation

import (
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// Moves returns columns of a board as they are typed, counting from 1: "4453", or
// on a board of more than 9 columns "4,4,12".
func Moves(shape board.Shape, cols []int) string {
	const widestDigitBoard = 9
	var text []byte
	for i, col := range cols {
		text = strconv.AppendInt(text, int64(col+1), 10)
		if shape.Cols > widestDigitBoard && (i == 0 || i < len(cols)-1) {
			text = append(text, ',')
		}
	}
	return string(text)
}

// Letters returns the game as "ddec". It reports false for a board of more
// columns than there are letters.
func Letters(b *board.Board) (string, bool) {
	if b.Shape().Cols > len(alphabet) {
		return "", false
	}
	text := make([]byte, b.Played())
	for i := range text {
		text[i] = alphabet[b.Move(i)]
	}
	return string(text), true
}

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
