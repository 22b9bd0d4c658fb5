package replay

import (
	"bufio"
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/linesweeper"
	"dropline/logs"
	"dropline/ui/internal/draw"
)

// Frame is a frame as it was written, whatever an editor did to its spaces, and
// without control characters.
type Frame struct {
	Kind  Kind
	lines []string
}

func (o outline) restore(raw logs.Frame) Frame {
	lines := strings.Split(draw.Clean(string(raw.Text)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	last := len(lines) - 1
	switch prompt := lines[last]; {
	case o.kind == ConnectN:
		lines = append(lines, "")[:o.rows+2]
		lines[0] += strings.Repeat(" ", o.cols-len(lines[0]))
		lines[o.rows+1] = fmt.Sprintf("%-15s", lines[o.rows+1])
	case strings.HasSuffix(prompt, "?") || strings.HasSuffix(prompt, "]"):
		lines[last] += " "
	}
	return Frame{o.kind, lines}
}

// String returns the classic frame, with no newline at the end.
func (f Frame) String() string { return strings.Join(f.lines, "\n") }

// Shape returns a ConnectN frame's rows and columns. It cannot tell N.
func (f Frame) Shape() board.Shape { return board.Shape{Rows: len(f.lines) - 2, Cols: len(f.lines[1])} }

// At returns a piece of a ConnectN frame. Row 0 is the bottom.
func (f Frame) At(row, col int) board.Piece { return pieceOf(f.lines[len(f.lines)-2-row][col]) }

// Height returns the number of pieces in a column of a ConnectN frame.
func (f Frame) Height(col int) int {
	height := 0
	for height < f.Shape().Rows && f.At(height, col) != board.Empty {
		height++
	}
	return height
}

// PlayPiece returns the piece above a ConnectN frame's board, and its column.
func (f Frame) PlayPiece() (piece board.Piece, col int) {
	col = strings.IndexAny(f.lines[0], "XO")
	return pieceOf(f.lines[0][col]), col
}

// Announcement returns a ConnectN frame's verdict, which is empty during play.
func (f Frame) Announcement() string { return strings.TrimSpace(f.lines[len(f.lines)-1]) }

// changesFrom returns the pieces of a board that a ConnectN frame of its size lacks, and those that it adds.
func (f Frame) changesFrom(b *board.Board) (gone, come []board.Cell) {
	shape := b.Shape()
	for row := range shape.Rows {
		for col, glyph := range []byte(f.lines[shape.Rows-row]) {
			piece := b.At(row, col)
			if glyph == "*XO"[piece] {
				continue
			}
			if piece != board.Empty {
				gone = append(gone, board.Cell{Row: row, Col: col})
			}
			if glyph != '*' {
				come = append(come, board.Cell{Row: row, Col: col})
			}
		}
	}
	return gone, come
}

func pieceOf(glyph byte) board.Piece { return board.Piece(strings.IndexByte("*XO", glyph)) }

// Dialogue returns the cells of a frame's Linesweeper display, if it has one,
// and its other lines.
func (f Frame) Dialogue() (cells []linesweeper.Cell, lines []string) {
	if len(f.lines) < 3 || !cellRow.MatchString(f.lines[1]) {
		return nil, slices.Clone(f.lines)
	}
	for cell := range strings.FieldsSeq(f.lines[1]) {
		shown := linesweeper.Cell(cell[2])
		if shown == '_' {
			shown = linesweeper.Hidden
		}
		cells = append(cells, shown)
	}
	return cells, slices.Clone(f.lines[2:])
}

// RevealedSince returns the first position of a Linesweeper frame that differs in
// an earlier one, or else 1.
func (f Frame) RevealedSince(earlier Frame) int {
	if len(f.lines) < 2 || len(earlier.lines) < 2 || len(f.lines[1]) != len(earlier.lines[1]) {
		return 1
	}
	return 1 + firstDifference(f.lines[1], earlier.lines[1])/len("_____ ")
}

// firstDifference returns where two texts of one length part, or 0 if nowhere.
func firstDifference(a, b string) int {
	for i := range len(a) {
		if a[i] != b[i] {
			return i
		}
	}
	return 0
}

// Kind is the screen that a frame shows.
type Kind int

// The kinds of frame.
const (
	Menu Kind = iota
	ConnectN
	Linesweeper
)

// studying is announced for a board that is part of no game.
var studying = strings.TrimSpace(connectn.Studying)

var (
	newline  = []byte("\n")
	farewell = regexp.MustCompile(`, your top score was \d+\.$`)
	// menu matches a title, numbered entries and, at the end, a question.
	menu = regexp.MustCompile(`^\pL.*(\n\d+  +\pL.*)+(\n.*)?\n.*\?.*$`)
	// logStart matches the start of a ConnectN frame, of the menu, or of Linesweeper's display.
	logStart     = regexp.MustCompile(`^\s*(?:[XO]\s*$|[XO][ \t]*\n[*XO]+[ \t]*(?:\n|$)|dropline *\n(?:1 |$)|1(?: +\d+)* *\n__|1 {5}2 {5}3|Welcome to Linesweeper)`)
	announcement = regexp.MustCompile(`^ *(?:Player [12] [wW]on!|Tie Game|` + studying + `)$`)
	cellRow      = regexp.MustCompile(`^__[_012*]__( __[_012*]__)*$`)
)

// outline is what a frame shows, short of the cursor and the typing. Two frames
// with the same outline have no move between them.
type outline struct {
	kind Kind
	// position is the board or the row of cells, within the frame's own text.
	position   []byte
	rows, cols int
	// announcement and piece are the last line and the play piece of ConnectN.
	announcement string
	piece        byte
}

// Begins reports whether a text begins as a log does. It takes nothing from the text, and
// waits for no more than its first line.
func Begins(text *bufio.Reader) bool {
	var head []byte
	for err := error(nil); err == nil && !bytes.Contains(bytes.TrimLeft(head, " \t\n"), newline); {
		_, err = text.Peek(len(head) + 1)
		head, _ = text.Peek(text.Buffered())
	}
	return logStart.Match(head) || asksInLinesweeper(bytes.TrimSpace(head))
}

// lacksVerdict reports whether a frame ends a game of ConnectN, but has lost the
// line that says how. Only at the end is the play piece that of the last mover.
func lacksVerdict(shape outline) bool {
	if shape.kind != ConnectN || shape.announcement != "" {
		return false
	}
	xToMove := bytes.Count(shape.position, []byte("X")) == bytes.Count(shape.position, []byte("O"))
	return xToMove != (shape.piece == 'X')
}

// recognise checks a frame, which is quick if it has the board of the one before.
// It allocates nothing, as a log may have millions.
func recognise(frame logs.Frame, before outline) (outline, error) {
	first, rest, _ := bytes.Cut(frame.Text, newline)
	if piece := string(bytes.TrimSpace(first)); piece == "X" || piece == "O" {
		if before.announcement == "" && before.piece == piece[0] && len(first) <= before.cols && bytes.Equal(rest, before.position) {
			return before, nil
		}
		return recogniseConnectN(frame.Line, trimEnd(first), rest)
	}
	last := trimEnd(frame.Text[bytes.LastIndexByte(frame.Text, '\n')+1:])
	switch {
	case !asksInLinesweeper(last) && menu.Match(frame.Text):
		return outline{kind: Menu}, nil
	case !asksInLinesweeper(last) && !farewell.Match(last):
		return outline{}, fmt.Errorf("line %d: %.30q does not start a frame of either game", frame.Line, first)
	case !bytes.HasPrefix(first, []byte("1")):
		return outline{kind: Linesweeper}, nil
	}
	cells, _, _ := bytes.Cut(rest, newline)
	return outline{kind: Linesweeper, position: trimEnd(cells)}, nil
}

func recogniseConnectN(line int, playArea, text []byte) (outline, error) {
	shape := outline{kind: ConnectN, piece: playArea[len(playArea)-1]}
	end := 0
	for row := range bytes.Lines(text) {
		cells := trimEnd(row)
		if shape.rows == 0 {
			shape.cols = len(cells)
		}
		if end+len(row) == len(text) && !isBoardRow(cells) && announcement.Match(cells) {
			shape.announcement = string(bytes.TrimSpace(cells))
			break
		}
		if len(cells) != shape.cols || !isBoardRow(cells) {
			return outline{}, fmt.Errorf("line %d: %.30q is not a row of this board", line+1+shape.rows, cells)
		}
		shape.rows++
		end += len(row)
	}
	if shape.rows == 0 || len(playArea) > shape.cols {
		return outline{}, fmt.Errorf("line %d: there is no board under the play piece", line)
	}
	shape.position = trimEnd(text[:end])
	return shape, nil
}

func isBoardRow(cells []byte) bool { return len(bytes.TrimLeft(cells, "*XO")) == 0 }

func asksInLinesweeper(line []byte) bool {
	for question := range linesweeper.Done {
		prompt := strings.TrimSuffix(question.String(), " ")
		if string(line[:min(len(line), len(prompt))]) == prompt {
			return true
		}
	}
	return false
}

func trimEnd(line []byte) []byte {
	return bytes.TrimRightFunc(line, func(r rune) bool { return r <= ' ' })
}
