package boardview

import (
	"math"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

var pieceStyles = [...]struct{ face, colour theme.Style }{
	board.X: {theme.XPiece, theme.Red},
	board.O: {theme.OPiece, theme.Yellow},
}

// Face returns the style of text on a piece's colour.
func Face(piece board.Piece) theme.Style { return pieceStyles[piece].face }

// Chip returns a piece as it stands in a line of text.
func Chip(piece board.Piece) string { return Face(piece).Render(" " + piece.String() + " ") }

// DrawDisc paints a round piece, with a glyph in its middle, on a canvas with an
// odd width and height.
func DrawDisc(c canvas.Canvas, piece board.Piece, glyph string) {
	paintRound(c, piece, theme.Plain)
	c.Put(c.Width()/2, c.Height()/2, pieceStyles[piece].face, glyph)
}

// drawHole paints a round hole in the board, and what shows through it.
func drawHole(c canvas.Canvas, piece board.Piece, setOff bool) {
	ground := theme.Blue
	if setOff {
		ground = theme.Green
		c.Fill(theme.Good, " ")
	}
	paintRound(c, piece, ground)
}

// blocks holds the glyph that fills a cell up to each eighth.
var blocks = [...]string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"}

// paintRound paints the circle that fits in c with a margin, a column at a time,
// to the nearest eighth of a row. Blocks rise from the bottom of a cell, so at the
// top they draw the piece and at the bottom the ground around it.
func paintRound(c canvas.Canvas, piece board.Piece, ground theme.Style) {
	face, colour := pieceStyles[piece].face, pieceStyles[piece].colour
	const eighths, rowsPerColumn = len(blocks), 0.48
	middleX, middleY := c.Width()/2, c.Height()/2
	radius := float64(c.Width()-2) / 2
	for dx := -int(radius); dx <= int(radius); dx++ {
		rows := rowsPerColumn * math.Sqrt(radius*radius-float64(dx*dx))
		beyondMiddleRow := max(0, int(math.Round(rows*float64(eighths)))-eighths/2)
		whole, part := beyondMiddleRow/eighths, beyondMiddleRow%eighths
		c.Sub(middleX+dx, middleY-whole, 1, 2*whole+1).Fill(face, " ")
		if part > 0 {
			c.Put(middleX+dx, middleY-whole-1, colour.On(ground), blocks[part])
			c.Put(middleX+dx, middleY+whole+1, ground.On(colour), blocks[eighths-part])
		}
	}
}
