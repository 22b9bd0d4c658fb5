package replay

import (
	"fmt"
	"slices"
	"strings"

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

func restore(raw logs.Frame) (Frame, error) {
	shape, err := recognise(raw, outline{})
	if err != nil {
		return Frame{}, err
	}
	lines := strings.Split(draw.Clean(string(raw.Text)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	last := len(lines) - 1
	switch prompt := lines[last]; {
	case shape.kind == ConnectN:
		lines = append(lines, "")[:shape.rows+2]
		lines[0] += strings.Repeat(" ", shape.cols-len(lines[0]))
		lines[shape.rows+1] = fmt.Sprintf("%-15s", lines[shape.rows+1])
	case strings.HasSuffix(prompt, "?") || strings.HasSuffix(prompt, "]"):
		lines[last] += " "
	}
	return Frame{shape.kind, lines}, nil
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

func (f Frame) hasPieces() bool {
	return f.Kind == ConnectN && strings.ContainsAny(f.lines[len(f.lines)-2], "XO")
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

// DroppedSince returns a cell of a ConnectN frame that was empty in an earlier one.
func (f Frame) DroppedSince(earlier Frame) (cell board.Cell, ok bool) {
	if earlier.Kind != ConnectN || earlier.Shape() != f.Shape() {
		return cell, false
	}
	for row := range f.Shape().Rows {
		if line := len(f.lines) - 2 - row; f.lines[line] != earlier.lines[line] {
			cell = board.Cell{Row: row, Col: firstDifference(f.lines[line], earlier.lines[line])}
			return cell, f.At(cell.Row, cell.Col) != board.Empty
		}
	}
	return cell, false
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
