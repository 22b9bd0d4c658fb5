package connectn

import (
	"fmt"
	"strconv"
	"strings"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
)

// panel is the players, their score and the list of moves.
type panel struct {
	seats seats
	turn  board.Piece // Empty if nobody is to move
	score records.Match
	game  *board.Board
}

func scoreText(score records.Match) string {
	return fmt.Sprintf("X %d  O %d  ties %d", score.Wins[0], score.Wins[1], score.Ties)
}

// draw fills the side. A note, unless it is empty, comes before the moves, and before
// the players too if there is no room for both.
func (p panel) draw(around places, said note) {
	const playerRows, leastMoveRows = 3, 4
	c := around.side
	rest := c.Below(playerRows + 2)
	switch {
	case said.text != "" && (!around.beside || !said.fitsPanel(rest)):
		around.drawNote(said, 0)
	case !around.beside:
		c.WriteCentred(0, scoreText(p.score))
	case c.Width() < roomForBorders || rest.Height() < leastMoveRows:
		c.Write(0, 0, p.players(c.Width())+"\n\n"+p.moves(c.Width(), c.Height()-playerRows-1))
	default:
		c.Sub(0, 0, c.Width(), playerRows+2).Panel("Players", p.players(c.Width()-3))
		around.side = rest
		if said.text != "" {
			rest = around.drawNote(said, 0)
		}
		if rest.Height() >= leastMoveRows {
			rest.Panel("Moves", p.moves(c.Width()-3, rest.Height()-2))
		}
	}
}

func (p panel) players(width int) string {
	var rows []string
	for seat, piece := range []board.Piece{board.X, board.O} {
		marker, wins := " ", strconv.Itoa(p.score.Wins[seat])
		if piece == p.turn {
			marker = draw.Accent.Render("▸")
		}
		name := marker + draw.Chip(piece) + " " + draw.Shorten(p.seats[seat], width-len(wins)-6)
		rows = append(rows, draw.Spread(name, draw.Strong.Render(wins), width))
	}
	ties := draw.Spread(draw.Faint.Render("     Ties"), draw.Strong.Renderf("%d", p.score.Ties), width)
	return strings.Join(append(rows, ties), "\n")
}

// moves lists the latest moves, each under its own number, and two to a row if they fit.
func (p panel) moves(width, height int) string {
	played := p.game.Played()
	if played == 0 {
		return draw.Faint.Render(" None yet")
	}
	digits := max(2, len(strconv.Itoa(played)))
	perRow := max(1, min(2, width/(digits+len(". X  ")+len(strconv.Itoa(p.game.Shape().Cols)))))
	rows := make([]string, min(max(0, height), (played+perRow-1)/perRow))
	first := ((played+perRow-1)/perRow - len(rows)) * perRow
	for i := first; i < played; i++ {
		rows[(i-first)/perRow] += draw.Spread(draw.Faint.Renderf("%*d. ", digits, i+1)+p.move(i), "", width/perRow)
	}
	return strings.Join(rows, "\n")
}

func (p panel) move(i int) string {
	style := draw.Plain
	if i == p.game.Played()-1 {
		style = draw.Strong
	}
	return draw.Faint.Render(moverOf(i).String()) + " " + style.Render(strconv.Itoa(p.game.Move(i)+1))
}

// moverOf returns who makes the i-th move, counting from 0.
func moverOf(i int) board.Piece { return board.X + board.Piece(i%2) }
