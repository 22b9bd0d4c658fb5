package cli

import (
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
)

// pageWidth is the longest line of the text around a diagram.
const pageWidth = 79

// diagramFits reports whether a board's diagram fits on such a page.
func diagramFits(shape board.Shape) bool { return max(shape.Rows, shape.Cols) <= 20 }

// diagram returns the lines of a diagram, with the columns' numbers below it and a
// line of play numbered on it.
func diagram(b *board.Board, line []coach.Ghost) []string {
	shape, ghosts := b.Shape(), map[board.Cell]string{}
	width := len(strconv.Itoa(shape.Cols))
	for i, ghost := range line {
		ghosts[ghost.Cell] = fmt.Sprint(strings.ToLower(ghost.Piece.String()), i+1)
		width = max(width, len(ghosts[ghost.Cell]))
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
		lines = append(lines, across(func(col int) string {
			if ghost, ok := ghosts[board.Cell{Row: row, Col: col}]; ok {
				return ghost
			}
			return [...]string{board.Empty: ".", board.X: "X", board.O: "O"}[b.At(row, col)]
		}))
	}
	return append(lines, across(func(col int) string { return strconv.Itoa(col + 1) }))
}
