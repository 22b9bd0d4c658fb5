package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/ui/internal/draw"
)

// pageWidth is the longest line of the text around a diagram.
const pageWidth = 79

// diagramFits reports whether a board's diagram fits on such a page.
func diagramFits(shape board.Shape) bool { return max(shape.Rows, shape.Cols) <= 20 }

// diagram returns the lines of a diagram with any marks on it, and the columns' numbers below.
func diagram(b *board.Board, marks draw.Marks) []string {
	shape := b.Shape()
	text := func(cell board.Cell) string {
		mark, shown := marks[cell], b.At(cell.Row, cell.Col).String()
		if b.At(cell.Row, cell.Col) == board.Empty {
			shown = cmp.Or(mark.Text(), ".")
		}
		switch {
		case mark.Group:
			return "(" + shown + ")"
		case len(marks) > 0:
			return " " + shown
		default:
			return shown
		}
	}
	width, margin := len(strconv.Itoa(shape.Cols)), ""
	for cell := range marks {
		width = max(width, len(text(cell)), len("(X)"))
		margin = " "
	}
	across := func(text func(col int) string) string {
		var row strings.Builder
		for col := range shape.Cols {
			fmt.Fprintf(&row, "%-*s ", width, text(col))
		}
		return strings.TrimRight(row.String(), " ")
	}
	var lines []string
	for row := shape.Rows - 1; row >= 0; row-- {
		lines = append(lines, across(func(col int) string { return text(board.Cell{Row: row, Col: col}) }))
	}
	return append(lines, across(func(col int) string { return margin + strconv.Itoa(col+1) }))
}
