package boardview

import (
	"math"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// edges is how a round shape meets what is around it. Blocks rise from the bottom
// of a cell, so at the top they draw the shape and at the bottom its surroundings.
type edges struct{ top, bottom theme.Style }

var pieceStyles = [...]struct {
	face                  theme.Style
	inAir, onBoard, inWin edges
}{
	board.Empty: {face: theme.Plain, onBoard: edges{theme.AirOnBoard, theme.BoardOnAir}},
	board.X: {
		theme.XPiece,
		edges{theme.XOnAir, theme.AirOnX}, edges{theme.XOnBoard, theme.BoardOnX}, edges{theme.XOnWon, theme.WonOnX},
	},
	board.O: {
		theme.OPiece,
		edges{theme.OOnAir, theme.AirOnO}, edges{theme.OOnBoard, theme.BoardOnO}, edges{theme.OOnWon, theme.WonOnO},
	},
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
	paintRound(c, styles.face, styles.inAir)
	c.Put(c.Width()/2, c.Height()/2, styles.face, glyph)
}

// drawHole paints a round hole in the board, and what shows through it.
func drawHole(c canvas.Canvas, piece board.Piece, winning bool) {
	styles := pieceStyles[piece]
	if winning {
		c.Fill(theme.Won, " ")
		paintRound(c, styles.face, styles.inWin)
	} else {
		paintRound(c, styles.face, styles.onBoard)
	}
}

// blocks holds the glyph that fills a cell up to each eighth.
var blocks = [...]string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"}

// paintRound paints the circle that fits in c with a margin, a column at a time,
// to the nearest eighth of a row.
func paintRound(c canvas.Canvas, face theme.Style, edge edges) {
	const eighths, rowsPerColumn = len(blocks), 0.48
	middleX, middleY := c.Width()/2, c.Height()/2
	radius := float64(c.Width()-2) / 2
	for dx := -int(radius); dx <= int(radius); dx++ {
		rows := rowsPerColumn * math.Sqrt(radius*radius-float64(dx*dx))
		beyondMiddleRow := max(0, int(math.Round(rows*float64(eighths)))-eighths/2)
		whole, part := beyondMiddleRow/eighths, beyondMiddleRow%eighths
		c.Sub(middleX+dx, middleY-whole, 1, 2*whole+1).Fill(face, " ")
		if part > 0 {
			c.Put(middleX+dx, middleY-whole-1, edge.top, blocks[part])
			c.Put(middleX+dx, middleY+whole+1, edge.bottom, blocks[eighths-part])
		}
	}
}
