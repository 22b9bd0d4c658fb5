// Package boardview draws a ConnectN board with its play piece, as large as the
// window allows. The cost of drawing depends on the window and not on the board.
package boardview

import (
	"fmt"

	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// Column is the mouse target of a 0-based column.
type Column int

// Nowhere is a cell of no board.
var Nowhere = board.Cell{Row: -1, Col: -1}

// Scene is what to draw.
type Scene struct {
	Shape board.Shape
	At    func(row, col int) board.Piece
	// Focus stays in view.
	Focus board.Cell
	// Piece, which may be Empty, stands above the column Cursor.
	Piece  board.Piece
	Cursor int
	// Landing and Last are marked, unless they are Nowhere.
	Landing, Last board.Cell
	Winning       map[board.Cell]bool
	Marks         Marks
	// Label, unless nil, gives the text over a column in at most width columns.
	Label func(col, width int) string
	// Still keeps the view from looking ahead of the focus, which would slide
	// the board under a mouse.
	Still bool
}

// LastMove returns the cell of the piece dropped last, or Nowhere on an empty board.
func LastMove(position *board.Board) board.Cell {
	if position.Played() == 0 {
		return Nowhere
	}
	col := position.Move(position.Played() - 1)
	return board.Cell{Row: position.Height(col) - 1, Col: col}
}

// SceneOf returns a position with the play piece over a column. In a finished
// game the focus is the last move.
func SceneOf(position *board.Board, cursor int) Scene {
	scene := Scene{Shape: position.Shape(), At: position.At, Landing: Nowhere, Last: LastMove(position)}
	if position.Over() {
		scene.Focus, scene.Cursor, scene.Piece = scene.Last, scene.Last.Col, position.Turn().Opponent()
		scene.Winning = map[board.Cell]bool{}
		for _, cell := range position.WinningCells() {
			scene.Winning[cell] = true
		}
		return scene
	}
	scene.Aim(position.Turn(), cursor, position.Height(cursor))
	return scene
}

// Aim puts the play piece over a column that holds height pieces.
func (s *Scene) Aim(piece board.Piece, col, height int) {
	s.Piece, s.Cursor, s.Landing = piece, col, board.Cell{Row: height, Col: col}
	s.Focus = board.Cell{Row: min(height, s.Shape.Rows-1), Col: col}
}

// View is a board on screen. It remembers how far it has scrolled.
type View struct {
	rows, cols canvas.Scroll
}

// Draw draws the scene on a canvas of the layout's size.
func (v *View) Draw(c canvas.Canvas, layout Layout, scene Scene) {
	const lookAhead = 3
	margin := lookAhead
	if scene.Still {
		margin = 0
	}
	v.cols.Follow(scene.Shape.Cols, layout.cols, scene.Focus.Col, margin)
	v.rows.Follow(scene.Shape.Rows, layout.rows, scene.Focus.Row, lookAhead)

	p := painter{size: layout.size, rows: v.rows, cols: v.cols, scene: scene}
	top := p.playHeight + 1
	base := top + layout.rows*p.pitchY
	p.drawPlayPiece(c.Sub(0, 0, c.Width(), max(1, p.playHeight)))
	p.drawLabels(c.Row(p.playHeight))
	p.drawBoard(c.Sub(0, top, c.Width(), base-top+1))
	for col := v.cols.First; col < v.cols.End(); col++ {
		c.Sub(p.x(col)-p.pitchX/2, 0, p.pitchX, base+1).Target(Column(col))
	}
	v.drawExtent(c.Row(base + 1))
}

// drawExtent says how much of the board is out of sight.
func (v *View) drawExtent(c canvas.Canvas) {
	v.cols.DrawEnds(c)
	var counted, brief string
	for _, end := range []struct {
		arrow string
		rows  int
	}{{"▴ ", v.rows.After()}, {"▾ ", v.rows.First}} {
		if end.rows > 0 {
			counted += theme.Accent.Render(end.arrow) + theme.Faint.Render(fmt.Sprint(end.rows, " more "))
			brief += theme.Accent.Render(end.arrow)
		}
	}
	room := c.Width()
	if v.cols.Count < v.cols.Total {
		room -= 2 * len(fmt.Sprint(v.cols.Total, " more >"))
	}
	if lipgloss.Width(counted) > room {
		counted = brief
	}
	c.WriteCentred(0, counted)
}
