package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// pageWidth is the longest line of the text around a diagram.
const pageWidth = 79

// diagramFits reports whether a board's diagram fits on such a page.
func diagramFits(shape board.Shape) bool { return max(shape.Rows, shape.Cols) <= 20 }

// diagram returns the lines of a diagram, with the columns' numbers below. Some cells may have
// labels, which are a letter or else a letter in brackets.
func diagram(b *board.Board, labels map[board.Cell]string) []string {
	shape := b.Shape()
	across := func(text func(col int) string) string {
		var row strings.Builder
		for col := range shape.Cols {
			switch shown := text(col); {
			case labels == nil:
				fmt.Fprintf(&row, "%-*s ", len(strconv.Itoa(shape.Cols)), shown)
			case strings.HasPrefix(shown, "("):
				fmt.Fprintf(&row, "%s ", shown)
			default:
				fmt.Fprintf(&row, " %-3s", shown)
			}
		}
		return strings.TrimRight(row.String(), " ")
	}
	var lines []string
	for row := shape.Rows - 1; row >= 0; row-- {
		lines = append(lines, across(func(col int) string { return cmp.Or(labels[board.Cell{Row: row, Col: col}], letterOf(b.At(row, col))) }))
	}
	return append(lines, across(func(col int) string { return strconv.Itoa(col + 1) }))
}

func letterOf(piece board.Piece) string {
	if piece == board.Empty {
		return "."
	}
	return piece.String()
}
