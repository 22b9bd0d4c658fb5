package draw

import (
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// Marks holds what a coach points at.
type Marks map[board.Cell]Mark

// Mark is what is said of one cell.
type Mark struct {
	// Piece is whose ghost or threat it is.
	Piece board.Piece
	// Number counts the ghost pieces of a line from 1, and is 0 for no ghost.
	Number int
	// Threat is an empty cell that would complete a group, Support a piece of such
	// a group, and Better the cell of a better move.
	Threat, Support, Better bool
}

// stands reports whether a cell is set off from the board around it.
func (m Mark) stands() bool { return m.Threat || m.Support }

// text returns what an empty cell shows, in at most width columns: x3 for a ghost,
// x! for a threat and + for the better move.
func (m Mark) text(width int) string {
	piece, number, sign := strings.ToLower(m.Piece.String()), "", ""
	if m.Number > 0 {
		number = strconv.Itoa(m.Number)
	}
	switch {
	case m.Threat:
		sign = "!"
	case m.Better:
		sign = "+"
	case m.Number == 0:
		return ""
	}
	if number == "" {
		return FirstToFit(width, piece+sign, sign)
	}
	return FirstToFit(width, piece+number+sign, piece+number, number, piece)
}

// drawGhost writes a cell's mark into it, and reports whether it has one.
func (p painter) drawGhost(c Canvas, cell board.Cell) bool {
	mark := p.scene.Marks[cell]
	text := mark.text(p.pitchX - 1)
	if len(text) == 2 && p.pitchX > 3 {
		text += " " // Only an odd width has a middle.
	}
	style := pieceStyles[mark.Piece].face
	if mark.Number == 0 {
		style = Good
	}
	c.Put(p.x(cell.Col)-(len(text)-1)/2, p.y(cell.Row), style, text)
	return text != ""
}

// drawBrackets marks a piece of the winning group as *X*, one that supports a threat
// as (X), and the last move as [X].
func (p painter) drawBrackets(c Canvas, cell board.Cell) {
	var pair string
	switch {
	case p.scene.Winning[cell]:
		pair = "**"
	case p.scene.Marks[cell].Support && p.scene.At(cell.Row, cell.Col) != board.Empty:
		pair = "()"
	case cell == p.scene.Last:
		pair = "[]"
	default:
		return
	}
	style := pieceStyles[p.scene.At(cell.Row, cell.Col)].face
	if pair != "[]" && p.manner != solid {
		style = Good
	}
	c.Put(p.x(cell.Col)-1, p.y(cell.Row), style, pair[:1])
	c.Put(p.x(cell.Col)+1, p.y(cell.Row), style, pair[1:])
}
