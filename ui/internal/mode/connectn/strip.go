package connectn

import (
	"math"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

const stripRows = 2

// drawStrip shows who was winning after each move of the line on show: X in the upper
// row and O in the lower, each with a full block for a proven win.
func (s *study) drawStrip(c canvas.Canvas) {
	const labelWidth, widestMove = 2, 5
	line := s.path()
	if len(line) == 0 {
		return
	}
	c.Write(0, 0, theme.Faint.Render(board.X.String()+"\n"+board.O.String()))
	c = c.Sub(labelWidth, 0, c.Width()-labelWidth, stripRows)
	width := c.Width()
	if len(line) <= width {
		width = len(line) * min(widestMove, width/len(line))
	}
	placeOf := func(i int) int { return (2*i + 1) * width / (2 * len(line)) }
	here := placeOf(s.tree.At().Played() - s.floor.Played())
	for x := range width {
		move := line[x*len(line)/width]
		ply, known := s.analyst.judged[move]
		row, style, glyph := stripCell(ply.Lead())
		if !known {
			row, style, glyph = 0, theme.Faint, "·"
		}
		c.Put(x, row, style, glyph)
		if x == here {
			c.Put(x, 1-row, theme.Accent, [...]string{"▴", "▾"}[row])
		}
		c.Sub(x, 0, 1, stripRows).Target(move)
	}
}

// stripCell returns how a lead is drawn, from 1 for X to -1 for O.
func stripCell(lead float64) (row int, style theme.Style, glyph string) {
	switch proven := math.Abs(lead) > 0.5; {
	case lead == 0:
		return 0, theme.Faint, "_"
	case lead > 0 && proven:
		return 0, theme.Red, "█"
	case lead > 0:
		return 0, theme.Red, "▄"
	case proven:
		return 1, theme.Yellow, "█"
	default:
		return 1, theme.Yellow, "▀"
	}
}
