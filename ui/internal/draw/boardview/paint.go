package boardview

import (
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// painter draws one scene at one size.
type painter struct {
	size
	rows, cols canvas.Scroll
	scene      Scene
}

// x returns the middle of a column.
func (p painter) x(col int) int { return p.inset + (col-p.cols.First)*p.pitchX }

// y returns the middle of a row, from the top of the board.
func (p painter) y(row int) int { return (p.rows.End()-1-row)*p.pitchY + p.pitchY/2 }

func (p painter) drawPlayPiece(c canvas.Canvas) {
	piece, x := p.scene.Piece, p.x(p.scene.Cursor)
	switch {
	case piece == board.Empty, !p.cols.Shows(p.scene.Cursor):
	case p.playHeight > 1:
		DrawDisc(c.Sub(x-p.pitchX/2, 0, p.pitchX, p.pitchY), piece, piece.String())
	default:
		c.Write(x-1, 0, Chip(piece))
	}
}

func (p painter) drawLabels(c canvas.Canvas) {
	if p.scene.Label == nil {
		return
	}
	for col := p.cols.First; col < p.cols.End(); col++ {
		label := p.scene.Label(col, p.pitchX-1)
		if label != "" {
			c.Sub(p.x(col)-p.pitchX/2, 0, p.pitchX, 1).Fill(theme.Plain, " ") // It may cover the play piece.
		}
		c.Write(p.x(col)-(lipgloss.Width(label)-1)/2, 0, label)
	}
}

// drawBoard draws the cells and, in the last row, the numbered base.
func (p painter) drawBoard(c canvas.Canvas) {
	ruler := canvas.Ruler{Scroll: p.cols, Origin: p.inset, Pitch: p.pitchX, Focus: p.scene.Cursor, Marked: theme.Selected}
	switch p.manner {
	case solid:
		c.Fill(theme.Board, " ")
		ruler.Style = theme.Board
	case ruled:
		p.drawRules(c)
	case bare:
		p.drawSides(c)
	}
	ruler.Draw(c.Row(c.Height() - 1))

	// Brackets come second: in the smallest cells they take their neighbours' room.
	for _, draw := range []func(canvas.Canvas, board.Cell){p.drawCell, p.drawBrackets} {
		for row := p.rows.First; row < p.rows.End(); row++ {
			for col := p.cols.First; col < p.cols.End(); col++ {
				draw(c, board.Cell{Row: row, Col: col})
			}
		}
	}
}

func (p painter) drawRules(c canvas.Canvas) {
	border := lipgloss.RoundedBorder()
	for y := 0; y < c.Height(); y += p.pitchY {
		c.Row(y).Fill(theme.Accent, border.Top)
	}
	for x := 0; x < c.Width(); x += p.pitchX {
		crossings := [...]string{border.MiddleTop, border.Middle, border.MiddleBottom}
		switch x {
		case 0:
			crossings = [...]string{border.TopLeft, border.MiddleLeft, border.BottomLeft}
		case c.Width() - 1:
			crossings = [...]string{border.TopRight, border.MiddleRight, border.BottomRight}
		}
		c.Sub(x, 0, 1, c.Height()).Fill(theme.Accent, border.Left)
		for y := 0; y < c.Height(); y += p.pitchY {
			c.Put(x, y, theme.Accent, crossings[1])
		}
		c.Put(x, 0, theme.Accent, crossings[0])
		c.Put(x, c.Height()-1, theme.Accent, crossings[2])
	}
}

// drawSides leaves a side open where the board goes on.
func (p painter) drawSides(c canvas.Canvas) {
	border, base := lipgloss.RoundedBorder(), c.Height()-1
	c.Row(base).Fill(theme.Accent, border.Bottom)
	if p.cols.First == 0 {
		c.Sub(0, 0, 1, base).Fill(theme.Accent, border.Left)
		c.Put(0, base, theme.Accent, border.BottomLeft)
	}
	if p.cols.After() == 0 {
		c.Sub(c.Width()-1, 0, 1, base).Fill(theme.Accent, border.Right)
		c.Put(c.Width()-1, base, theme.Accent, border.BottomRight)
	}
}

func (p painter) drawCell(c canvas.Canvas, cell board.Cell) {
	piece, x, y := p.scene.At(cell.Row, cell.Col), p.x(cell.Col), p.y(cell.Row)
	face := pieceStyles[piece].face
	switch {
	case p.manner == solid:
		drawHole(c.Sub(x-p.pitchX/2, y-p.pitchY/2, p.pitchX, p.pitchY), piece, p.scene.Winning[cell] || p.scene.Marks[cell].stands())
	case p.pitchX > 3 && piece != board.Empty:
		c.Sub(x-p.pitchX/2+1, y-(p.pitchY-1)/2, p.pitchX-1, max(1, p.pitchY-1)).Fill(face, " ")
	}
	switch {
	case piece != board.Empty:
		c.Put(x, y, face, piece.String())
	case p.drawGhost(c, cell):
	case cell == p.scene.Landing:
		c.Put(x, y, theme.Strong, "▾")
	case p.manner == bare:
		c.Put(x, y, theme.Faint, "·")
	}
}
