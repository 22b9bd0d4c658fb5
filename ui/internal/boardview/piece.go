package boardview

import (
	"dropline/connectn/board"
	"dropline/ui/internal/canvas"
	"dropline/ui/internal/theme"
)

var pieceStyles = [...]struct{ face, ink, rim, wonRim theme.Style }{
	board.Empty: {face: theme.Plain, rim: theme.Rim},
	board.X:     {theme.XPiece, theme.XInk, theme.XRim, theme.WonXRim},
	board.O:     {theme.OPiece, theme.OInk, theme.ORim, theme.WonORim},
}

// Chip returns a piece as it stands in a line of text.
func Chip(piece board.Piece) canvas.Text { return Banner(piece, piece.String()) }

// Banner returns text on a piece's colour.
func Banner(piece board.Piece, text string) canvas.Text {
	return canvas.Styled(pieceStyles[piece].face, " "+text+" ")
}

// DrawDisc paints a round piece, with a glyph in its middle, on a canvas with an
// odd width and height.
func DrawDisc(c canvas.Canvas, piece board.Piece, glyph string) {
	styles := pieceStyles[piece]
	paintRound(c, styles.face, styles.ink, "▀", "▄")
	c.Put(c.Width()/2, c.Height()/2, styles.face, glyph)
}

// drawHole paints a round hole in the board, and what shows through it.
func drawHole(c canvas.Canvas, piece board.Piece, winning bool) {
	styles := pieceStyles[piece]
	if winning {
		c.Fill(theme.WonBoard, " ")
		styles.rim = styles.wonRim
	}
	paintRound(c, styles.face, styles.rim, "▄", "▀")
}

// paintRound paints the oval that fits in c with a margin. A cell is two pixels
// tall: it gets the edge style and the upper or lower glyph if only that half of
// it is inside.
func paintRound(c canvas.Canvas, inner, edge theme.Style, upper, lower string) {
	width, height := c.Width()-2, 2*c.Height()-2 // the oval's, in pixels
	inside := func(x, y int) bool {
		dx, dy := 2*x+1-c.Width(), 2*y+1-2*c.Height() // twice the distance from the middle
		return dx*dx*height*height+dy*dy*width*width <= width*width*height*height
	}
	for y := range c.Height() {
		for x := range c.Width() {
			switch top, bottom := inside(x, 2*y), inside(x, 2*y+1); {
			case top && bottom:
				c.Put(x, y, inner, " ")
			case top:
				c.Put(x, y, edge, upper)
			case bottom:
				c.Put(x, y, edge, lower)
			}
		}
	}
}
