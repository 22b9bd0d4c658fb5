package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// flatCells is a whole board on one line, as data sets have it.
type flatCells struct {
	cells []symbol
	rest  string
}

func isFieldSeparator(r rune) bool { return strings.ContainsRune(",;| \t\"", r) }

// splitCells reports whether a line starts with a symbol for every cell.
func splitCells(text string, shape board.Shape) (flatCells, bool) {
	var flat flatCells
	for field := range strings.FieldsFuncSeq(text, isFieldSeparator) {
		if len(flat.cells) >= shape.Cells() {
			flat.rest = strings.TrimSpace(flat.rest + " " + field)
			if len(flat.rest) > len(alphabet) {
				break
			}
			continue
		}
		cells := symbols(strings.ReplaceAll(strings.ToLower(field), "b", "."))
		if len(cells) != 1 && (len(cells) != shape.Cells() || flat.cells != nil) {
			return flat, false
		}
		flat.cells = append(flat.cells, cells...)
	}
	if strings.ContainsAny(text[:min(len(text), shape.Cells())], "bB") { // Only the UCI data set writes a blank so.
		for i, cell := range flat.cells {
			if cell == '.' {
				flat.cells[i] = uciBlank
			}
		}
	}
	return flat, len(flat.cells) == shape.Cells()
}

// uciBlank is the symbol that the b of the UCI data set becomes.
const uciBlank = ' '

// namesCells reports whether a line is the heading "a1,a2,...": every cell, column
// by column from the bottom. No game of Connect Four goes so.
func namesCells(text string, shape board.Shape) bool {
	if len(text) < 3 || !strings.Contains(strings.ToLower(text[:3]), "a1") || shape.Cols > len(alphabet) {
		return false
	}
	fields := strings.FieldsFunc(strings.ToLower(text), isFieldSeparator)
	for i := range shape.Cells() {
		if i >= len(fields) || fields[i] != alphabet[i/shape.Rows:][:1]+strconv.Itoa(i%shape.Rows+1) {
			return false
		}
	}
	return len(fields) > shape.Cells() || shape == board.Standard()
}

// readCells reads the cells column by column if they are UCI's or a heading says
// so, and otherwise row by row, unless that is in doubt.
func (o Options) readCells(flat flatCells, heading string) (position Position, err error) {
	shape := o.Shape()
	switch {
	case slices.Contains(flat.cells, uciBlank), heading != "" && only(flat.cells, "xo"+blanks):
		position, err = o.readRows(byColumns(flat.cells, shape), drawing{})
	case strings.Contains(heading, "target"): // PMLB's copy numbers b, o and x in that order.
		position, err = o.readRows(byColumns(flat.cells, shape), drawing{guess: '2'})
	case heading != "":
		position, err = o.readRows(byColumns(flat.cells, shape), drawing{guess: '1'})
	default:
		position, err = o.readRows(byRows(flat.cells, shape), drawing{})
		if _, errByColumns := o.readRows(byColumns(flat.cells, shape), drawing{}); !errors.Is(errByColumns, errFloats) && !only(flat.cells, blanks) {
			return position, fmt.Errorf("its %d cells may run up the columns or along the rows: "+
				"for columns, keep the heading a1, a2, ... above it; for rows, put it in [brackets]", shape.Cells())
		}
		position.assume("the cells are taken row by row, from the top")
	}
	position.Rest = flat.rest
	return position, err
}

func byRows(cells []symbol, shape board.Shape) [][]symbol {
	return slices.Collect(slices.Chunk(cells, shape.Cols))
}

func byColumns(cells []symbol, shape board.Shape) [][]symbol {
	rows := byRows(make([]symbol, len(cells)), shape)
	for i, cell := range cells {
		rows[shape.Rows-1-i%shape.Rows][i/shape.Rows] = cell
	}
	return rows
}
