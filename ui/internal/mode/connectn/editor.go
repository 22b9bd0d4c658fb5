package connectn

import (
	"maps"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/connectn/notation"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

var (
	placeXKey = screen.Bind("x o", "place", "x")
	placeOKey = key.NewBinding(key.WithKeys("o"))
	swapKey   = screen.Bind("tab", "other piece", "tab")
	removeKey = screen.Bind("u", "remove", "u", "backspace", "delete")
	clearKey  = screen.Bind("c", "clear", "c")
	doneKey   = screen.Bind("enter", "study", "enter")
)

var editorHelp = screen.Help{
	Rules: []string{"Copy a position, a column at a time or in any order. The counts of the pieces say who is to move."},
	Keys: []screen.Term{
		{Name: "1-9, space, click", Means: "drop the piece in hand; tab takes the other one"},
		{Name: "u, right-click", Means: "remove the column's top piece"},
	},
}

// editor is the page on which pieces are placed by hand, whoever's turn it is.
type editor struct {
	screen.Still
	mode   *Mode
	shape  board.Shape
	pieces map[board.Cell]board.Piece
	inHand board.Piece

	stage   stage
	picker  picker
	refusal string // why no game reaches the position
}

func newEditor(m *Mode, from *board.Board) *editor {
	e := &editor{mode: m, shape: from.Shape(), pieces: map[board.Cell]board.Piece{}, inHand: board.X}
	for col := range e.shape.Cols {
		for row := range from.Height(col) {
			e.pieces[board.Cell{Row: row, Col: col}] = from.At(row, col)
		}
	}
	return e
}

// landing returns the lowest empty cell of the chosen column.
func (e *editor) landing() board.Cell {
	cell := board.Cell{Col: e.picker.col}
	for e.pieces[cell] != board.Empty {
		cell.Row++
	}
	return cell
}

func (e *editor) place(piece board.Piece) {
	e.inHand = piece
	if e.landing().Row < e.shape.Rows {
		e.pieces[e.landing()] = piece
	}
}

func (e *editor) remove() { delete(e.pieces, board.Cell{Row: e.landing().Row - 1, Col: e.picker.col}) }

func (e *editor) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	pressed, isKey := msg.(tea.KeyMsg)
	pointer, _ := msg.(screen.PointerMsg)
	if isKey && key.Matches(pressed, doneKey) {
		return e.study(), nil
	}
	if isKey || pointer.Action != screen.Hover {
		e.refusal = ""
	}
	switch chosen := e.picker.update(msg, e.shape); {
	case chosen, pointer.Action == screen.ClickAgain && e.picker.pointing:
		e.place(e.inHand)
	case pointer.Action == screen.RightClick, key.Matches(pressed, removeKey):
		e.remove()
	case key.Matches(pressed, placeXKey):
		e.place(board.X)
	case key.Matches(pressed, placeOKey):
		e.place(board.O)
	case key.Matches(pressed, swapKey):
		e.inHand = e.inHand.Opponent()
	case key.Matches(pressed, clearKey):
		clear(e.pieces)
	}
	return nil, nil
}

// study opens the position over the editor, so that a slip can still be mended.
func (e *editor) study() screen.Route {
	shape, pieces := e.shape, maps.Clone(e.pieces)
	return e.mode.studyRead(func() (notation.Position, error) {
		return notation.FromGrid(shape, func(row, col int) board.Piece { return pieces[board.Cell{Row: row, Col: col}] })
	}, func(err error) screen.Route {
		e.refusal = game.Sentence(err)
		return nil
	})
}

func (e *editor) Describe() screen.Description {
	return screen.Description{
		Title: "Study • place pieces", Help: e.stage.help(editorHelp),
		Keys:    []key.Binding{doneKey, screen.Bind("←→", "move"), placeXKey, removeKey, clearKey, swapKey},
		Confirm: []key.Binding{screen.Bind("c", "to clear the board", "c")},
	}
}

// Draw paints the pieces, and beside them their counts or why no game reaches them.
func (e *editor) Draw(c draw.Canvas) {
	scene := draw.BoardScene{
		Shape: e.shape, Last: draw.Nowhere, Still: e.picker.pointing,
		At: func(row, col int) board.Piece { return e.pieces[board.Cell{Row: row, Col: col}] },
	}
	scene.Aim(e.inHand, e.picker.col, e.landing().Row)
	var counts [3]int
	for _, piece := range e.pieces {
		counts[piece]++
	}
	heading := draw.Chip(board.X) + draw.Strong.Renderf(" %d  ", counts[board.X]) +
		draw.Chip(board.O) + draw.Strong.Renderf(" %d", counts[board.O])
	said := note{title: "Pieces", heading: heading, text: "x and o drop a piece, and u takes the top one off."}
	if e.refusal != "" {
		said.text, said.style = e.refusal, draw.Bad
	}
	e.stage.draw(c, scene, wants{leastSide: 22, mostSide: 30, instead: 3}).drawNote(said, 0)
}
