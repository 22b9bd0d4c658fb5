// Package notation reads ConnectN positions as people and other programs write
// them, and writes them back. A notation is told by its form:
//
//	4453, 4 4 5 3, [4, 4, 5, 3]   columns, with any separator
//	ddec, 1. d1 d2 2. e1 c1       letters and cell names
//	https://example.org/?pos=4453 a link
//	7/7/7/7/3y3/2yrr2 r           FEN
//	..oxx..                       a picture of several lines, or a list of rows
//	{"moves": "4453"}             JSON: dropline's own, or Kaggle's
//	b,b,b,x,o,...,win             a row of the UCI data set
//
// A text gives the position that was meant, or an error that says what to type
// instead. Where it may be read in two ways, the position says what was assumed.
package notation

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"dropline/connectn/board"
)

// MaxText is the most bytes that one position may take. The longest game on the
// largest board fits.
const MaxText = 8 << 20

var errTooLong = fmt.Errorf("a position may take at most %d MiB of text", MaxText>>20)

// Options say what a text may leave open. The zero value reads Connect Four.
type Options struct {
	// Default is the board of a text that shows none. Zero is the standard board.
	Default board.Shape
	// Given holds the dimensions that the user asked for, and 0 for the others.
	// They override Default, and a text that shows others is refused.
	Given board.Shape
	// ZeroBased says that a list of numbers calls the left column 0.
	ZeroBased bool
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

// Position is a board, and what its text did and did not say.
type Position struct {
	// Board may be a finished game.
	Board *board.Board
	// Invented is how many of the first moves are in an order that was made up to
	// reach a picture. Nobody played them so, and they must not be judged.
	Invented int
	// Assumed tells the user how a doubt was settled. It is "" if there was none.
	Assumed string
	// Rest is what follows the position on its line, such as a score or a note.
	// For JSON it is the whole object.
	Rest string
	// Line is the line on which the text starts, counting from 1.
	Line int

	typed string // the moves as they were written, if board.Parse reads them so
}

// String returns the position as one word: its moves, counting from 1, or the
// cells of its FEN if their order is invented. The FEN of a single row has no
// slash to tell it by, and so keeps its second word.
func (p Position) String() string {
	switch {
	case p.Board == nil:
		return ""
	case p.Invented > 0 && p.Board.Shape().Rows == 1:
		return FEN(p.Board)
	case p.Invented > 0:
		return fenCells(p.Board)
	case p.typed != "":
		return p.typed
	default:
		return p.Board.Notation()
	}
}

func (p *Position) assume(format string, args ...any) {
	if p.Assumed != "" {
		p.Assumed += "; "
	}
	p.Assumed += fmt.Sprintf(format, args...)
}

// TextError is the reason why some text in a stream is no position.
type TextError struct {
	Line int    // where the text starts, counting from 1
	Text string // its first line
	Err  error
}

func (e *TextError) Error() string { return fmt.Sprintf("line %d: %.60q: %v", e.Line, e.Text, e.Err) }

func (e *TextError) Unwrap() error { return e.Err }

// Parse reads a text that holds one position. A blank text is the empty board.
func Parse(text string, options Options) (Position, error) {
	if len(text) > MaxText {
		return Position{}, errTooLong
	}
	if strings.TrimSpace(text) == "" {
		return options.readLine("")
	}
	whole := stream{Options: options, lines: newLines(strings.NewReader(text)), skipBlanks: true}
	whole.lines.allThere = true
	var found Position
	for position, err := range whole.positions {
		if refusal, ok := errors.AsType[*TextError](err); ok {
			err = refusal.Err
		}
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
