package boardpage

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/boardview"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/sitting"
)

// moveTarget is the mouse target of a move in the list. It counts from 0.
type moveTarget int

// panel is the players, their tally and the list of moves.
type panel struct {
	names   map[board.Piece]string
	turn    board.Piece    // Empty if nobody is to move
	tally   *sitting.Tally // nil in a review
	game    *board.Board
	current int                   // the move that is marked and kept in view
	remark  func(move int) string // nil outside a review
}

func names(game records.Game) map[board.Piece]string {
	players, names := game.ConnectN.Players, map[board.Piece]string{}
	for seat, piece := range []board.Piece{board.X, board.O} {
		switch player := players[seat]; {
		case player != records.Human:
			names[piece] = strings.ToUpper(player[:1]) + player[1:]
		case players[1-seat] != records.Human:
			names[piece] = game.Player
		default:
			names[piece] = fmt.Sprint("Player ", seat+1)
		}
	}
	return names
}

func (p panel) draw(c canvas.Canvas) {
	const roomForBoxes, playerRows = 20, 2
	rows := playerRows
	if p.tally != nil {
		rows++
	}
	if c.Width() < roomForBoxes || c.Height() < rows+6 {
		p.drawPlayers(c)
		p.drawMoves(c.Below(rows + 1))
		return
	}
	p.drawPlayers(titledBox(c.Sub(0, 0, c.Width(), rows+2), "Players"))
	p.drawMoves(titledBox(c.Below(rows+2), "Moves"))
}

func titledBox(c canvas.Canvas, title string) canvas.Canvas {
	inside := c.Box(theme.Faint, lipgloss.RoundedBorder())
	c.Put(2, 0, theme.Faint, " "+title+" ")
	return inside.Sub(0, 0, inside.Width()-1, inside.Height())
}

func (p panel) drawPlayers(c canvas.Canvas) {
	for y, piece := range []board.Piece{board.X, board.O, board.Empty} {
		score := ""
		if p.tally != nil {
			score = strconv.Itoa(p.tally[piece])
		}
		switch room := c.Width() - len(score) - 6; {
		case piece != board.Empty:
			c.Write(1, y, boardview.Chip(piece).Then(theme.Plain, " "+canvas.Shorten(p.names[piece], room)))
		case p.tally != nil:
			c.Put(5, y, theme.Faint, "Ties")
		}
		if piece == p.turn && piece != board.Empty {
			c.Put(0, y, theme.Accent, "▸")
		}
		c.WriteRight(y, canvas.Styled(theme.Strong, score))
	}
}

// drawMoves lists the moves in pairs, one of X and one of O a row.
func (p panel) drawMoves(c canvas.Canvas) {
	played := p.game.Played()
	if played == 0 {
		c.Put(1, 0, theme.Faint, "None yet")
		return
	}
	var pairs canvas.Scroll
	pairs.Follow((played+1)/2, c.Height(), max(0, p.current)/2, c.Height()/2)
	numberWidth := max(2, len(strconv.Itoa(2*pairs.End()))) + 1
	moveWidth := (c.Width() - numberWidth - 1) / 2
	for move := 2 * pairs.First; move < min(played, 2*pairs.End()); move++ {
		y := move/2 - pairs.First
		if move%2 == 0 {
			c.Put(0, y, theme.Faint, fmt.Sprintf("%*d.", numberWidth-1, move/2+1))
		}
		slot := c.Sub(numberWidth+1+move%2*moveWidth, y, moveWidth, 1)
		slot.Write(0, 0, p.move(move, moveWidth > len("X 7??")))
		slot.Target(moveTarget(move))
	}
}

// drawInline lists as many moves as fit in a row, up to the current one.
func (p panel) drawInline(c canvas.Canvas) {
	const heading = "Moves "
	var line canvas.Text
	for move := min(p.current, p.game.Played()-1); move >= 0; move-- {
		longer := append(p.move(move, false).Then(theme.Plain, " "), line...)
		if len(heading)+longer.Width() > c.Width() {
			break
		}
		line = longer
	}
	if line != nil {
		c.WriteCentred(0, append(canvas.Styled(theme.Faint, heading), line...))
	}
}

func (p panel) move(i int, roomy bool) canvas.Text {
	style := theme.Plain
	if i == p.current && p.remark != nil {
		style = theme.Selected
	} else if i == p.current {
		style = theme.Strong
	}
	text := canvas.Styled(theme.Faint, (board.X + board.Piece(i%2)).String())
	if roomy {
		text = text.Then(theme.Plain, " ")
	}
	text = text.Then(style, strconv.Itoa(p.game.Move(i)+1))
	if p.remark != nil {
		return text.Then(theme.Bad, p.remark(i))
	}
	return text
}
