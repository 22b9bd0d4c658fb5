package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/ui/internal/draw"
)

// pageWidth is the longest line of the text around a diagram.
const pageWidth = 79

// writeText wraps a text that follows a label, and keeps it clear of the label's columns.
func writeText(w io.Writer, label, text string) {
	lines := draw.Wrap(text, pageWidth-len(label))
	fmt.Fprintln(w, strings.TrimRight(label+strings.Join(lines, "\n"+strings.Repeat(" ", len(label))), " "))
}

// writeRules lists the rules of a plan, which may be nil.
func writeRules(w io.Writer, plan *coach.Plan) {
	if plan == nil {
		return
	}
	fmt.Fprintf(w, "   As %v, obey the first rule that applies:\n", plan.Owner())
	for i, rule := range plan.Rules() {
		writeText(w, fmt.Sprintf("   (%d) ", i+1), rule)
	}
}

// writeDiagram draws a board with its rows and columns numbered, and some cells in brackets.
func writeDiagram(w io.Writer, b *board.Board, marked []board.Cell) {
	for row := b.Shape().Rows - 1; row >= 0; row-- {
		line := fmt.Appendf(nil, "%5d  ", row+1)
		for col := range b.Shape().Cols {
			layout := " %c "
			if slices.Contains(marked, board.Cell{Row: row, Col: col}) {
				layout = "(%c)"
			}
			line = fmt.Appendf(line, layout, ".XO"[b.At(row, col)])
		}
		fmt.Fprintln(w, strings.TrimRight(string(line), " "))
	}
	fmt.Fprint(w, "      ")
	for col := range b.Shape().Cols {
		fmt.Fprintf(w, "%3d", col+1)
	}
	fmt.Fprintln(w)
}
