package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
)

// Column is the mouse target of a 0-based column.
type Column int

// Nowhere is a cell of no board.
var Nowhere = board.Cell{Row: -1, Col: -1}

// BoardScene is what to draw.
type BoardScene struct {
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
	// Group holds the cells, filled or not, of a group that matters.
	Group []board.Cell
	// Marks holds styled text, of one or three columns, for some empty cells.
	Marks map[board.Cell]string
	// RowNumbers numbers the rows, for words that cite them.
	RowNumbers bool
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

// SceneOfBoard returns a position with the play piece over a column. In a finished
// game the focus is the last move.
func SceneOfBoard(position *board.Board, cursor int) BoardScene {
	scene := BoardScene{Shape: position.Shape(), At: position.At, Landing: Nowhere, Last: LastMove(position)}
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

// PictureOfBoard returns a position in which nobody is about to move.
func PictureOfBoard(position *board.Board) BoardScene {
	scene := SceneOfBoard(position, max(0, LastMove(position).Col))
	scene.Piece = board.Empty
	scene.Landing = Nowhere
	return scene
}

// Aim puts the play piece over a column that holds height pieces.
func (s *BoardScene) Aim(piece board.Piece, col, height int) {
	s.Piece, s.Cursor, s.Landing = piece, col, board.Cell{Row: height, Col: col}
	s.Focus = board.Cell{Row: min(height, s.Shape.Rows-1), Col: col}
}

// BoardView is a board on screen. It remembers how far it has scrolled.
type BoardView struct {
	rows, cols Scroll
}

// Draw draws the scene on a canvas of the layout's size.
func (v *BoardView) Draw(c Canvas, layout BoardLayout, scene BoardScene) {
	const lookAhead = 3
	margin := lookAhead
	if scene.Still {
		margin = 0
	}
	v.cols.Follow(scene.Shape.Cols, layout.cols, scene.Focus.Col, margin)
	v.rows.Follow(scene.Shape.Rows, layout.rows, scene.Focus.Row, lookAhead)

	p := painter{boardSize: layout.size, rows: v.rows, cols: v.cols, scene: scene}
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
func (v *BoardView) drawExtent(c Canvas) {
	v.cols.DrawEnds(c)
	room := c.Width()
	if v.cols.Count < v.cols.Total {
		room -= 2 * len(fmt.Sprint(v.cols.Total, " more >"))
	}
	end := func(arrow string, rows int) string {
		if rows == 0 {
			return ""
		}
		return Accent.Render(arrow) + Faint.Render(FirstToFit(room/2-Width(arrow), fmt.Sprint(rows, " more "), ""))
	}
	c.WriteCentred(0, end("▴ ", v.rows.After())+end("▾ ", v.rows.First))
}

// painter draws one scene at one size.
type painter struct {
	boardSize
	rows, cols Scroll
	scene      BoardScene
}

// x returns the middle of a column.
func (p painter) x(col int) int { return p.inset + (col-p.cols.First)*p.pitchX }

// y returns the middle of a row, from the top of the board.
func (p painter) y(row int) int { return (p.rows.End()-1-row)*p.pitchY + p.pitchY/2 }

func (p painter) drawPlayPiece(c Canvas) {
	piece, x := p.scene.Piece, p.x(p.scene.Cursor)
	switch {
	case piece == board.Empty, !p.cols.Shows(p.scene.Cursor):
	case p.playHeight > 1:
		Disc(c.Sub(x-p.pitchX/2, 0, p.pitchX, p.pitchY), piece, piece.String())
	default:
		c.Write(x-1, 0, Chip(piece))
	}
}

func (p painter) drawLabels(c Canvas) {
	if p.scene.Label == nil {
		return
	}
	for col := p.cols.First; col < p.cols.End(); col++ {
		label := p.scene.Label(col, p.pitchX-1)
		if label != "" {
			c.Sub(p.x(col)-p.pitchX/2, 0, p.pitchX, 1).Fill(Plain, " ") // It may cover the play piece.
		}
		c.Write(p.x(col)-(lipgloss.Width(label)-1)/2, 0, label)
	}
}

// drawBoard draws the cells and, in the last row, the numbered base.
func (p painter) drawBoard(c Canvas) {
	ruler := Ruler{Scroll: p.cols, Origin: p.inset, Pitch: p.pitchX, Focus: p.scene.Cursor, Marked: Selected}
	if p.solid {
		c.Fill(BoardStyle, " ")
		ruler.Style = BoardStyle
	} else {
		p.drawSides(c)
	}
	ruler.Draw(c.Row(c.Height() - 1))
	if p.scene.RowNumbers {
		p.drawRowNumbers(c, ruler.Style)
	}

	// Brackets come second: in the smallest cells they take their neighbours' room.
	for _, draw := range []func(Canvas, board.Cell){p.drawCell, p.drawBrackets} {
		for row := p.rows.First; row < p.rows.End(); row++ {
			for col := p.cols.First; col < p.cols.End(); col++ {
				draw(c, board.Cell{Row: row, Col: col})
			}
		}
	}
}

// drawRowNumbers writes on the board's left edge, if the numbers fit there.
func (p painter) drawRowNumbers(c Canvas, style Style) {
	if len(strconv.Itoa(p.rows.End())) > p.inset {
		return
	}
	for row := p.rows.First; row < p.rows.End(); row++ {
		c.Put(0, p.y(row), style, strconv.Itoa(row+1))
	}
}

// drawSides leaves a side open where the board goes on.
func (p painter) drawSides(c Canvas) {
	border, base := lipgloss.RoundedBorder(), c.Height()-1
	c.Row(base).Fill(Accent, border.Bottom)
	if p.cols.First == 0 {
		c.Sub(0, 0, 1, base).Fill(Accent, border.Left)
		c.Put(0, base, Accent, border.BottomLeft)
	}
	if p.cols.After() == 0 {
		c.Sub(c.Width()-1, 0, 1, base).Fill(Accent, border.Right)
		c.Put(c.Width()-1, base, Accent, border.BottomRight)
	}
}

func (p painter) drawCell(c Canvas, cell board.Cell) {
	piece, x, y := p.scene.At(cell.Row, cell.Col), p.x(cell.Col), p.y(cell.Row)
	face := pieceStyles[piece].face
	switch {
	case p.solid:
		setOff := p.scene.Winning[cell] || slices.Contains(p.scene.Group, cell)
		drawHole(c.Sub(x-p.pitchX/2, y-p.pitchY/2, p.pitchX/2*2+1, p.pitchY), piece, setOff)
	case p.pitchX > 3 && piece != board.Empty:
		c.Sub(x-1, y, 3, 1).Fill(face, " ")
	}
	switch mark := p.scene.Marks[cell]; {
	case piece != board.Empty:
		c.Put(x, y, face, piece.String())
	case mark != "":
		c.Write(x-lipgloss.Width(mark)/2, y, mark)
	case cell == p.scene.Landing:
		c.Put(x, y, Strong, "▾")
	case !p.solid:
		c.Put(x, y, Faint, "·")
	}
}

// drawBrackets marks a piece of the winning group as *X*, a cell of a group that matters
// as (X), and the last move as [X].
func (p painter) drawBrackets(c Canvas, cell board.Cell) {
	piece, inGroup := p.scene.At(cell.Row, cell.Col), slices.Contains(p.scene.Group, cell)
	var pair string
	switch {
	case p.scene.Winning[cell]:
		pair = "**"
	case inGroup && (piece != board.Empty || p.pitchY < 3): // A green square sets a round hole off.
		pair = "()"
	case cell == p.scene.Last:
		pair = "[]"
	default:
		return
	}
	style := Face(piece)
	if pair != "[]" && !p.solid {
		style = Good
	}
	c.Put(p.x(cell.Col)-1, p.y(cell.Row), style, pair[:1])
	c.Put(p.x(cell.Col)+1, p.y(cell.Row), style, pair[1:])
}

var pieceStyles = [...]struct{ face, colour Style }{
	board.X: {XPiece, Red},
	board.O: {OPiece, Yellow},
}

// Face returns the style of text on a piece's colour.
func Face(piece board.Piece) Style { return pieceStyles[piece].face }

// Ink returns the style of text in a piece's colour.
func Ink(piece board.Piece) Style { return pieceStyles[piece].colour }

// Chip returns a piece as it stands in a line of text.
func Chip(piece board.Piece) string { return Face(piece).Render(" " + piece.String() + " ") }

// Disc paints a round piece, with a glyph in its middle, on a canvas with an
// odd width and height.
func Disc(c Canvas, piece board.Piece, glyph string) {
	paintRound(c, piece, Plain)
	c.Put(c.Width()/2, c.Height()/2, pieceStyles[piece].face, glyph)
}

// drawHole paints a hole in the board, and what shows through it. It is round if it has the rows for that.
func drawHole(c Canvas, piece board.Piece, setOff bool) {
	ground := Blue
	if setOff {
		ground = Green
		c.Fill(Good, " ")
	}
	if c.Height() > 2 {
		paintRound(c, piece, ground)
		return
	}
	hole := c.Sub(1, 0, c.Width()-2, 2)
	hole.Fill(Face(piece), " ")
	hole.Row(0).Fill(Ink(piece).On(ground), blocks[4])
}

// blocks holds the glyph that fills a cell up to each eighth.
var blocks = [...]string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"}

// paintRound paints the circle that fits in c with a margin, a column at a time,
// to the nearest eighth of a row. Blocks rise from the bottom of a cell, so at the
// top they draw the piece and at the bottom the ground around it.
func paintRound(c Canvas, piece board.Piece, ground Style) {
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
