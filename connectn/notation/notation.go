// Package notation reads ConnectN positions as people and other programs write
// them, and writes them back.
//
// The form of a text is decided once, from its start. A text gives the positions that
// were meant, or an error that names the cause, and any option that settles it.
package notation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"dropline/connectn/board"
)

// MaxText is the most bytes that one position may take. The longest game on the
// largest board fits.
const MaxText = 8 << 20

// Startpos is the empty board, where a blank would be a gap.
const Startpos = "startpos"

var errTooLong = fmt.Errorf("a position may take at most %d MiB of text", MaxText>>20)

// Format names a form.
type Format string

const (
	columnsForm Format = "columns" // 4453, 4 4 5 3, 4,4,12
	scoredForm  Format = "scored"  // 4453 -2, where 4 2 is one move and its score
	lettersForm Format = "letters" // ddec, d1 d2 e1 c1
	recordForm  Format = "record"  // 1. d1 d2 (1... c1) 2. e1, perhaps below [Tag "…"] lines
	linkForm    Format = "link"    // https://connect4.gamesolver.org/?pos=4453
	fenForm     Format = "fen"     // 7/7/7/7/3y3/2yrr2 r
	pictureForm Format = "picture" // rows such as ..oxx.., bare or ruled
	jsonForm    Format = "json"    // objects such as {"moves": "4453"}, and lists of moves, cells or rows
	tableForm   Format = "table"   // CSV with a column of positions, or a column for each cell
)

// Formats returns every form.
func Formats() []Format {
	return []Format{columnsForm, scoredForm, lettersForm, recordForm, linkForm, fenForm, pictureForm, jsonForm, tableForm}
}

// Options say what a text may leave open. The zero value reads Connect Four.
type Options struct {
	// Default is the board of a text that shows none. Zero is the standard board.
	Default board.Shape
	// Given holds the dimensions that the user asked for, and 0 for the others.
	// They override Default, and a text that shows others is refused.
	Given board.Shape
	// Format is the form of the text, or "" to tell it from the start.
	Format Format
	// ZeroBased and OneBased say what a list of numbers calls the left column. With
	// neither it is 1, and a text that has a column 0 is refused as a whole.
	ZeroBased, OneBased bool
	// Field and Turn name the fields that hold the position and the piece to move. A
	// table's fields can be named by their numbers too, from 1.
	Field, Turn string
	// Cells is the order in which a board's cells stand on one line.
	Cells CellOrder
	// First is the piece that starts every game, and Mover the one that is to move on
	// every board, as the cells draw them.
	First, Mover string
	// HasFlag says which flags an error may advise. If it is nil, none.
	HasFlag func(name string) bool
	// Live says that the writer of a stream may be waiting for an answer.
	Live bool
	// Again, unless nil, is the text of Read once more, in which to look ahead for a column 0.
	Again io.Reader

	single bool // the text is one position, which was typed or pasted
}

// Shape returns the board of a text that shows none.
func (o Options) Shape() board.Shape {
	return overlay(o.Given, cmp.Or(o.Default, board.Standard()))
}

// shapeShowing returns the board of a text that shows some of its dimensions.
func (o Options) shapeShowing(shown board.Shape) (board.Shape, error) {
	shape := overlay(shown, o.Shape())
	if asked := overlay(o.Given, shape); asked != shape {
		return shape, fmt.Errorf("it shows a board of %v, but %v was asked for: leave the size out, or make them agree", shape, asked)
	}
	return shape, shape.Validate()
}

// overlay fills the gaps in top from under.
func overlay(top, under board.Shape) board.Shape {
	return board.Shape{Rows: cmp.Or(top.Rows, under.Rows), Cols: cmp.Or(top.Cols, under.Cols), N: cmp.Or(top.N, under.N)}
}

// Position is a board, and what else its text says.
type Position struct {
	// Board may be a finished game.
	Board *board.Board
	// Invented is how many of the first moves are in an order that was made up to
	// reach a picture, and Given how many were set up as an opening.
	Invented, Given int
	// Players holds the names of X and O, where the text has them.
	Players [2]string
	// Fields holds the rest of a record, such as its id and labels. What follows a
	// position on a plain line is called "note".
	Fields []Field
	// Assumed tells the user what convention was relied on. It is "" if none was.
	Assumed string
	// Line is the line on which the text starts, counting from 1.
	Line int

	starter symbol       // the piece that started, if the position was drawn in cells
	stated  board.Ending // as the record gives it
	typed   string       // the moves as they were written, if Parse reads them so
}

// FromGrid is board.FromGrid, as a position whose moves are all invented.
func FromGrid(shape board.Shape, at func(row, col int) board.Piece) (Position, error) {
	b, err := board.FromGrid(shape, at)
	if err != nil {
		return Position{}, err
	}
	return Position{Board: b, Invented: b.Played()}, nil
}

// Ending returns how the game ended: as the board shows, or else as its record says.
func (p Position) Ending() board.Ending { return cmp.Or(p.Board.Ending(), p.stated) }

// Unjudged returns how many of the first moves no player chose.
func (p Position) Unjudged() int { return max(p.Invented, p.Given) }

// String returns the position as one word: its moves, counting from 1, or the
// cells of its FEN if their order is invented. The FEN of a single row has no
// slash to tell it by, and so keeps its second word.
func (p Position) String() string {
	switch {
	case p.Invented > 0 && p.Board.Shape().Rows == 1:
		return FEN(p.Board)
	case p.Invented > 0:
		return fenCells(p.Board)
	case p.typed != "":
		return p.typed
	default:
		return Moves(p.Board)
	}
}

// Moves returns a game's columns, counting from 1, or "startpos" if it has none.
func Moves(b *board.Board) string { return cmp.Or(b.Notation(), Startpos) }

// separators may stand between two moves, and between a position and a note.
const separators = " \t,;|"

// addNote keeps what follows a position on its line.
func (p *Position) addNote(rest string) {
	if note := strings.Trim(rest, separators); note != "" {
		p.Fields = append(p.Fields, Field{"note", note})
	}
}

// parser reads the text of one position. A record changes the options of its own copy.
type parser struct {
	Options
	cellOrder CellOrder // that of a known data set
	turn      string    // a field of the record that may say who is to move, though Turn does not name it
	fromTop   bool      // whether the game's cell names count rows from the top
	seen      *evidence
}

// evidence is what the positions of a text have shown so far.
type evidence struct {
	moves         Format // whether fields have moves as numbers or as letters
	highest       int    // of the columns given as numbers that nothing says how to count
	secondStarted bool   // the colour that usually does not start did
	firstAssumed  bool   // the usual colour was only taken to have started
}

// trying returns a parser whose readings leave no evidence.
func (p parser) trying() parser {
	p.seen = new(evidence)
	return p
}

// Parse reads a text that holds one position. A blank text is the empty board.
func Parse(text string, options Options) (Position, error) {
	if strings.TrimSpace(text) == "" {
		return parser{Options: options}.play(nil)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) // A terminal pastes line ends as CR.
	options.single = true
	var found Position
	for position, err := range Read(strings.NewReader(text), options) {
		switch {
		case err != nil:
			return Position{}, err
		case found.Board != nil:
			return Position{}, fmt.Errorf("line %d starts a second position, but only one is wanted", position.Line)
		}
		found = position
	}
	if found.Board == nil {
		return found, errors.New("it holds no position: write the columns played, as 4453")
	}
	return found, nil
}
