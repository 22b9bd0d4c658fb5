package connectn

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// wants is the room that a page would like around its board.
type wants struct {
	// The side panel's width, in a window that is not narrow.
	leastSide, mostSide int
	// under is the rows under the board, spare those of them to give up for a larger
	// board, and instead the rows to add where no side panel fits.
	under, spare, instead int
	// tall lets the side run the board's whole height, and on beside the rows under it.
	tall bool
	// wordy keeps the side's width in a narrower window, at the cost of the board's.
	wordy bool
}

// besideWords is the room for a page that explains: a wide side, and one row under the board.
var besideWords = wants{leastSide: 26, mostSide: 48, under: 1, instead: 5, tall: true, wordy: true}

// places is the room that a page got around its board.
type places struct {
	stage       *stage
	under, side draw.Canvas
	// beside is false if side is not beside the board, but under all else.
	beside      bool
	left, width int // of the board, within under
}

// stage lays out the board, a panel beside it and some rows under it.
type stage struct {
	view draw.BoardView
	// cutShort is the text of a note whose end is out of view.
	cutShort string
}

// draw paints the board as large as the rest allows.
func (s *stage) draw(c draw.Canvas, scene draw.BoardScene, want wants) places {
	const roomyWindow, narrowWindow, narrowSide, shortestSide = 64, 56, 15, 14
	if c.Width() < narrowWindow || c.Width() < roomyWindow && !want.wordy {
		want.leastSide = narrowSide
	}
	fit := func(besides, under int) draw.BoardLayout {
		return draw.FitBoard(scene.Shape, c.Width()-besides, c.Height()-under, c.Terminal())
	}
	layout := fit(want.leastSide+1, want.under)
	if larger := fit(want.leastSide+1, want.under-want.spare); larger.Width > layout.Width || larger.AllRows && !layout.AllRows {
		layout = larger
		want.under -= want.spare
	}
	beside, gap, side, instead := layout.AllColumns, 0, 0, 0
	if beside {
		free := c.Width() - layout.Width
		side = max(want.leastSide, min(free-3, want.mostSide))
		gap = min(3, (free-side+1)/2)
	} else {
		instead = min(want.instead, max(2, c.Height()/4))
		layout = fit(0, want.under+instead)
	}
	air := min(1, max(0, c.Height()-layout.Height-want.under-instead))
	height := layout.Height + air + want.under + instead
	left, top := (c.Width()-layout.Width-gap-side)/2, max(0, c.Height()-height)/2
	s.cutShort = ""
	s.view.Draw(c.Sub(left, top, layout.Width, layout.Height), layout, scene)

	base := top + layout.Height
	got := places{stage: s, under: c.Sub(0, base+air, c.Width(), want.under), beside: beside, left: left, width: layout.Width}
	got.side = c.Below(base + air + want.under)
	if beside {
		// Level with the board itself, unless that is too short to be of use.
		sideHeight := min(max(layout.Height-layout.Headroom(), shortestSide), base)
		if want.tall {
			base, sideHeight = top+height, min(max(height, 2*shortestSide), top+height)
		}
		got.side = c.Sub(left+layout.Width+gap, base-sideHeight, side, sideHeight)
	}
	return got
}

// announce writes a line under the board's middle, but never off the window.
func (p places) announce(text string) {
	width := lipgloss.Width(text)
	x := min(max(1, p.left+(p.width-width)/2), p.under.Width()-width)
	p.under.Write(max(0, x), 0, text)
}

// isWide reports whether a column's number can have two digits.
func isWide(shape board.Shape) bool { return shape.Cols > 9 }

// aim turns keys and the mouse into a choice of column, for every page that has a board.
type aim struct {
	typed    string // the digits of a column, on a wide board, where a digit cannot drop at once
	pointing bool   // the mouse, not a key, moved it last
}

// move returns where msg takes a cursor from col, and whether it chose that column.
func (a *aim) move(msg tea.Msg, shape board.Shape, col int) (to int, chosen bool) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		typed := a.typed
		*a = aim{}
		if key.Matches(msg, screen.DigitKey) {
			return a.typeDigit(typed, msg.String(), shape, col)
		}
		col, _ = screen.Jump(msg, col, shape.Cols)
		return (col + shape.Cols + screen.Step(msg)) % shape.Cols, key.Matches(msg, connectn.Keys().Drop)
	case screen.PointerMsg:
		if msg.Scroll() != 0 {
			*a = aim{}
			return max(0, min(col+msg.Scroll(), shape.Cols-1)), false
		}
		if pointed, onBoard := msg.Target.(draw.Column); onBoard {
			*a = aim{pointing: true}
			return int(pointed), msg.Action == screen.Click
		}
	}
	return col, false
}

// typeDigit adds a digit to a column's number, or starts anew with it if that would be
// off the board.
func (a *aim) typeDigit(typed, digit string, shape board.Shape, col int) (to int, chosen bool) {
	for _, digits := range []string{typed + digit, digit} {
		if n, _ := strconv.Atoi(digits); n >= 1 && n <= shape.Cols {
			if isWide(shape) {
				a.typed = digits
			}
			return n - 1, !isWide(shape)
		}
	}
	return col, false
}

// picker is an aim with a cursor of its own, for a board that has no model.
type picker struct {
	aim
	col int
}

// update moves the picker as msg says, and reports whether that chose the column.
func (p *picker) update(msg tea.Msg, shape board.Shape) (chosen bool) {
	p.col, chosen = p.move(msg, shape, p.col)
	return chosen
}

const (
	fallStep = 30 * time.Millisecond
	// longestFall, in rows, keeps a fall short on a tall board.
	longestFall = 7
)

// falls shows pieces on their way down. It is only a picture: the model has them
// in place already, and the next key never waits for it.
type falls struct {
	ticker screen.Ticker
	queue  []fall // only the first is moving
}

type fall struct {
	to  board.Cell
	row int
}

func (f *falls) add(to board.Cell, rows int) tea.Cmd {
	from := min(rows-1, to.Row+longestFall)
	if from == to.Row {
		return nil
	}
	f.queue = append(f.queue, fall{to, from})
	if f.ticker.Running() {
		return nil
	}
	return f.ticker.Next(fallStep)
}

func (f *falls) update(msg tea.Msg) tea.Cmd {
	if !f.ticker.Fired(msg) {
		return nil
	}
	f.queue[0].row--
	if f.queue[0].row == f.queue[0].to.Row {
		f.queue = f.queue[1:]
	}
	if len(f.queue) == 0 {
		return nil
	}
	return f.ticker.Next(fallStep)
}

// land puts every piece in its place at once.
func (f *falls) land() {
	f.queue = nil
	f.ticker.Stop()
}

// apply lifts the falling pieces out of a scene, and holds back its marks.
func (f *falls) apply(scene *draw.BoardScene) {
	if len(f.queue) == 0 {
		return
	}
	settled, moving := scene.At, f.queue[0]
	scene.Last = draw.Nowhere
	scene.Landing = draw.Nowhere
	scene.Winning = nil
	scene.At = func(row, col int) board.Piece {
		if row == moving.row && col == moving.to.Col {
			return settled(moving.to.Row, col)
		}
		for _, waiting := range f.queue {
			if waiting.to == (board.Cell{Row: row, Col: col}) {
				return board.Empty
			}
		}
		return settled(row, col)
	}
}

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
		p.drawInline(c)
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
		rows[(i-first)/perRow] += draw.Spread(draw.Faint.Renderf("%*d. ", digits, i+1)+p.move(i, " "), "", width/perRow)
	}
	return strings.Join(rows, "\n")
}

// drawInline puts the score and the latest moves in one row.
func (p panel) drawInline(c draw.Canvas) {
	score, latest := scoreText(p.score)+"  ", ""
	for move := p.game.Played() - 1; move >= 0; move-- {
		longer := " " + p.move(move, "") + latest
		if len(score)+lipgloss.Width(longer) > c.Width() {
			break
		}
		latest = longer
	}
	c.WriteCentred(0, score+latest)
}

func (p panel) move(i int, gap string) string {
	style := draw.Plain
	if i == p.game.Played()-1 {
		style = draw.Strong
	}
	return draw.Faint.Render(moverOf(i).String()) + gap + style.Render(strconv.Itoa(p.game.Move(i)+1))
}

// moverOf returns who makes the i-th move, counting from 0.
func moverOf(i int) board.Piece { return board.X + board.Piece(i%2) }
