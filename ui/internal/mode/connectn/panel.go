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
	seats seatNames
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
		c.Write(0, 0, p.players(c.Width()))
		p.drawMoves(c.Below(playerRows + 1))
	default:
		c.Sub(0, 0, c.Width(), playerRows+2).Panel("Players", p.players(c.Width()-3))
		around.side = rest
		if said.text != "" {
			rest = around.drawNote(said, 0)
		}
		if rest.Height() >= leastMoveRows {
			p.drawMoves(rest.Panel("Moves", ""))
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

func (p panel) drawMoves(c draw.Canvas) {
	last := p.game.Played()
	if last == 0 {
		c.Write(1, 0, draw.Faint.Render("None yet"))
	}
	moveList{shape: p.game.Shape(), last: last, focus: last, text: func(number int) string {
		style := draw.Plain
		if number == last {
			style = draw.Strong
		}
		return style.Renderf("%v %d", moverOf(number-1), p.game.Move(number-1)+1)
	}}.draw(c)
}

// moveList is the moves after those that are skipped, by their numbers, which count from 1.
type moveList struct {
	shape                board.Shape
	skipped, last, focus int
	text                 func(number int) string
}

// moveNumber is the mouse target of a move in a list.
type moveNumber int

// draw lists the moves around the focus, two to a row if they fit.
func (l moveList) draw(c draw.Canvas) {
	digits := len(strconv.Itoa(l.shape.Cells())) + 1
	moveWidth := digits + len(". X ??") + len(strconv.Itoa(l.shape.Cols))
	perRow := min(2, max(1, c.Width()/moveWidth))
	rowOf := func(number int) int { return (number - 1) / perRow }
	var rows draw.Scroll
	top := rowOf(l.skipped + 1)
	rows.Follow(rowOf(l.last)+1-top, c.Height(), rowOf(l.focus)-top, c.Height())
	top += rows.First
	for number := max(l.skipped, top*perRow) + 1; number <= min(l.last, (top+rows.Count)*perRow); number++ {
		place := c.Sub((number-1)%perRow*moveWidth, rowOf(number)-top, moveWidth, 1)
		place.Write(0, 0, draw.Faint.Renderf("%*d. ", digits, number)+l.text(number))
		place.Target(moveNumber(number))
	}
}

// moverOf returns who makes the i-th move, counting from 0.
func moverOf(i int) board.Piece { return board.X + board.Piece(i%2) }
