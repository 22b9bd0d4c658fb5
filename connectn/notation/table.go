package notation

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// table is the layout of a text with a record on each row.
type table struct {
	separator rune
	heading   string   // "" if it has none
	names     []string // of each field; without a heading, field1 and so on
	// cells is how many fields are the cells of the board, from firstCell on.
	firstCell, cells int
}

// isGap counts a repeated heading as a gap, and a row whose first field starts with # as none.
func (t table) isGap(l line) bool {
	isRow := t.heading != "" && len(t.names) > 1 && strings.HasPrefix(l.text, "#") && len(splitFields(l.raw, t.separator)) == len(t.names)
	return isGap(l.text) && !isRow || l.text == t.heading
}

// separatorOf returns the separator that splits a line into most fields. A tab stands for none.
func separatorOf(text string, orSpace bool) rune {
	separators := []rune{'\t', ';', ',', '|'}
	if strings.Contains(text, "\t") {
		return '\t'
	}
	if orSpace && !strings.ContainsAny(text, string(separators)) {
		return ' '
	}
	return slices.MaxFunc(separators, func(a, b rune) int { return len(splitFields(text, a)) - len(splitFields(text, b)) })
}

func splitFields(text string, separator rune) []string {
	if separator == ' ' {
		text = strings.TrimSpace(text)
	}
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma = separator
	rows.LazyQuotes = true
	rows.TrimLeadingSpace = separator != '\t'
	row, _ := rows.Read() // With lazy quotes, only an empty text fails.
	for i, field := range row {
		row[i] = strings.TrimSpace(field)
	}
	return row
}

// findHeading returns the place of a table's heading in the sample, or -1. Lines above
// it must be no positions, and of two headings the one with more names is no title.
func (r *reader) findHeading(sample []line) int {
	const mostTitles = 10
	at, widest := -1, 0
	for i, l := range sample[:min(len(sample), mostTitles)] {
		form := r.formOf(l.text)
		_, _, err := r.trying().readAs(form, l.text)
		if form == jsonForm || form == recordForm || form == tableForm || err == nil && form != lettersForm {
			break
		}
		names := slices.DeleteFunc(splitFields(l.text, r.headingSeparator(l)), func(name string) bool { return name == "" })
		if len(names) > widest && r.areNames(names) {
			at, widest = i, len(names)
		} else if at >= 0 {
			break
		}
	}
	return at
}

// headingSeparator allows a space only where the words cannot be a title.
func (r *reader) headingSeparator(l line) rune {
	return separatorOf(l.text, r.Field != "" || strings.Count(l.text, " ") >= r.Shape().Cells()-1)
}

// areNames reports whether fields name the position or every cell. Where the options
// give its field by number, any words will do.
func (r *reader) areNames(names []string) bool {
	_, err := strconv.Atoi(r.Field)
	byNumber := err == nil && !slices.ContainsFunc(names, func(name string) bool { return r.formOf(name) != "" })
	ofCells := len(names) >= max(r.Shape().Cells(), 12) && len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	return byNumber || ofCells || err != nil && slices.ContainsFunc(names, r.namesPosition)
}

func (p parser) namesPosition(name string) bool { return slices.Contains(p.positionKeys(), key(name)) }

// decideTable names the fields, and passes over the heading and any title above it.
func (r *reader) decideTable(sample []line) error {
	typical := sample[len(sample)/2]
	separator := separatorOf(typical.text, true)
	names := make([]string, len(splitFields(typical.raw, separator)))
	if at := r.findHeading(sample); at >= 0 {
		r.table.heading = sample[at].text
		separator = r.headingSeparator(sample[at])
		names = splitFields(sample[at].raw, separator)
		r.lines.skip(sample[at].number - r.lines.taken)
		sample = sample[at+1:]
	}
	sized := slices.ContainsFunc(names, func(name string) bool { return slices.Contains(sizeKeys[0], key(name)) })
	for i, name := range names {
		names[i] = strings.Map(plain, name)
		loneN := key(name) == "n" && !sized
		if loneN && r.Given.N == 0 {
			return errors.New(`the field "n" may count something, or say how many in a row win: say that with --n`)
		}
		if name == "" || loneN || slices.Contains(names[:i], name) {
			names[i] = "field" + strconv.Itoa(i+1)
		}
	}
	r.table.separator = separator
	r.table.names = names
	for _, option := range []*string{&r.Field, &r.Turn} {
		if number, err := strconv.Atoi(*option); err == nil && number > 0 && number <= len(names) {
			*option = names[number-1]
		}
		if *option != "" && !slices.ContainsFunc(names, func(name string) bool { return key(name) == key(*option) }) {
			return fmt.Errorf("the table has no field %.20q, only %.200s", *option, strings.Join(names, ", "))
		}
	}
	r.decideCells(sample)
	if r.table.cells == 0 && !slices.ContainsFunc(names, r.namesPosition) {
		return errors.New("no field of the table holds a position: name one with --field, or the order of its cells with --cells")
	}
	return nil
}

// decideCells finds where a row's cells are, if it has any, and the orders that they may
// be in: those under which the pieces rest on one another.
func (r *reader) decideCells(sample []line) {
	t := &r.table
	var rows [][]string
	for _, l := range sample {
		rows = append(rows, splitFields(l.raw, t.separator))
	}
	for first, name := range t.names {
		if r.Field != "" && key(name) != key(r.Field) || key(name) == "moves" {
			continue
		}
		orders := r.cellOrders(commonOrders)
		width, fitting := 0, 0
		for _, row := range rows {
			cells, taken := r.cellsAt(row, first)
			if resting := restingOrders(cells, r.Shape(), orders); len(resting) > 0 {
				orders, width = resting, taken
				fitting++
			}
		}
		if 2*fitting > len(rows) && (width == 1 || strings.ContainsAny(name, "0123456789")) {
			t.firstCell, t.cells = first, width
			r.orders = orders
			r.knowDataSet(rows[0])
			return
		}
	}
}

// knowDataSet tells the UCI data set by its heading or its outcome. PMLB's copy of it
// numbers b, o and x in that order.
func (r *reader) knowDataSet(row []string) {
	t := r.table
	isUCI := t.heading == "" && len(row) == t.cells+1 && slices.Contains(row, "b") && slices.Contains([]string{"win", "loss", "draw"}, row[t.cells])
	if t.hasColumnNames(r.Shape()) || isUCI && slices.Contains(r.orders, columnsUp) {
		r.orders = []CellOrder{columnsUp}
	}
	if t.hasColumnNames(r.Shape()) && strings.Contains(strings.ToLower(t.heading), "target") && slices.Contains(row, "0") {
		r.First = cmp.Or(r.First, "2")
	}
	if r.Field != "" {
		r.Field = "cells"
	}
}

// hasColumnNames reports whether the cells are called a1, a2 and so on, with a letter for each column.
func (t table) hasColumnNames(shape board.Shape) bool {
	for i, name := range t.names[t.firstCell:][:min(t.cells, len(t.names)-t.firstCell)] {
		if key(name) != fmt.Sprintf("%c%d", 'a'+i/shape.Rows, i%shape.Rows+1) {
			return false
		}
	}
	return t.cells > 1 && shape.Rows != shape.Cols
}

// cellsAt returns the board that a row has from a field on, and how many fields it
// takes: one, one for each cell, or none if there is no board.
func (p parser) cellsAt(row []string, first int) (cells []symbol, taken int) {
	size := p.Shape().Cells()
	for _, taken := range []int{1, size} {
		if first+taken > len(row) || taken > 1 && len(flatCells(row[first])) != 1 {
			break
		}
		if cells := flatCells(strings.Join(row[first:first+taken], ",")); len(cells) == size {
			return cells, taken
		}
	}
	return nil, 0
}

// hasCells reports whether a line has a symbol for every cell, and few other fields.
func (p parser) hasCells(text string) bool {
	const mostBefore, mostMore = 4, 3
	if len(text) < p.Shape().Cells() {
		return false
	}
	row := splitFields(text, separatorOf(text, true))
	for first := range min(len(row), mostBefore+1) {
		if _, taken := p.cellsAt(row, first); taken > 0 {
			_, _, err := p.trying().readAs(columnsForm, text)
			isWideRow := len(symbols(text)) > p.Shape().Cells()+mostMore && !strings.ContainsAny(text, ",;\t")
			return err != nil && !isWideRow
		}
	}
	return false
}

// takeRow takes a row, with the further lines of a quoted field.
func (r *reader) takeRow() (Position, error) {
	const mostLines = 100
	t, text := r.table, r.first.raw
	r.lines.skip(1)
	for i, joined := 0, text; t.endsInQuotes(joined) && i < mostLines && len(joined) < MaxText; i++ {
		next, ok := r.lines.peek(i, briefly)
		if !ok {
			break
		}
		joined += "\n" + next.raw
		if !t.endsInQuotes(joined) {
			text = joined
			r.lines.skip(i + 1)
		}
	}
	row := splitFields(text, t.separator)
	for len(row) > len(t.names) && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	startsWithPosition := t.cells == 0 && r.namesPosition(t.names[0])
	if len(row) > len(t.names) || len(row) < len(t.names) && !startsWithPosition {
		return Position{}, fmt.Errorf("it has %d fields, but the table has %d: put moves with commas in quotes", len(row), len(t.names))
	}
	return r.readRow(row)
}

func (t table) endsInQuotes(text string) bool {
	return strings.Count(text, `"`)%2 == 1 && (text[0] == '"' || strings.Contains(text, string(t.separator)+`"`))
}

func (r *reader) readRow(row []string) (Position, error) {
	t, p := r.table, r.parser
	var record fields
	for i := 0; i < len(row); i++ {
		field := Field{t.names[i], row[i]}
		if t.cells > 0 && i == t.firstCell {
			field = Field{"cells", strings.Join(row[i:min(len(row), i+t.cells)], ",")}
			i += t.cells - 1
		} else if t.cells > 0 && i == t.firstCell+t.cells && t.heading == "" {
			p.turn = row[i]
		}
		if r.namesPosition(field.Name) && field.text() == "" {
			return Position{}, fmt.Errorf("the field %q is empty: write startpos for the empty board", field.Name)
		}
		record = append(record, field)
	}
	if key(row[0]) == "total" {
		return Position{}, errors.New("it is a sum of the rows above, and no position")
	}
	position, err := p.readFields(record)
	if err != nil && slices.ContainsFunc(row, r.namesPosition) {
		r.stop(errors.New("that is another heading, so the rest is not read"))
	}
	return position, err
}

// CellOrder is the order in which a board's cells stand on one line. Each runs from the left.
type CellOrder string

const (
	rowsDown    CellOrder = "rows"
	rowsUp      CellOrder = "rows-up"
	columnsUp   CellOrder = "columns"
	columnsDown CellOrder = "columns-down"
)

// CellOrders returns every order: by rows from the top, as Kaggle has it, or from the
// bottom; and by columns from the bottom, as the UCI data set has it, or from the top.
func CellOrders() []CellOrder { return []CellOrder{rowsDown, rowsUp, columnsUp, columnsDown} }

// commonOrders are tried unless the options name one. Columns from the top are left out:
// read so, UCI's cells in reverse would pass for their mirror image.
var commonOrders = []CellOrder{rowsDown, rowsUp, columnsUp}

// cellOrders returns the orders that the options or the table allow, or else the usual ones.
func (p parser) cellOrders(usual []CellOrder) []CellOrder {
	if p.Cells != "" {
		return []CellOrder{p.Cells}
	}
	if p.orders != nil {
		return p.orders
	}
	return usual
}

// arrange returns cells as rows, the top one first.
func (o CellOrder) arrange(cells []symbol, shape board.Shape) [][]symbol {
	rows := slices.Collect(slices.Chunk(slices.Clone(cells), shape.Cols))
	if o == columnsUp || o == columnsDown {
		for i, cell := range cells {
			rows[i%shape.Rows][i/shape.Rows] = cell
		}
	}
	if o == rowsUp || o == columnsUp {
		slices.Reverse(rows)
	}
	return rows
}

// restingOrders returns those of the orders under which cells fill the board, and no piece floats.
func restingOrders(cells []symbol, shape board.Shape, orders []CellOrder) []CellOrder {
	if len(cells) != shape.Cells() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(orders), func(order CellOrder) bool {
		flat := slices.Concat(order.arrange(cells, shape)...)
		for i, below := range flat[shape.Cols:] {
			if below.in(blanks) && !flat[i].in(blanks) {
				return true
			}
		}
		return false
	})
}

// readCells reads a board from one line, in the one order that fits.
func (p parser) readCells(cells []symbol, usual []CellOrder) (Position, error) {
	shape := p.Shape()
	fitting := restingOrders(cells, shape, p.cellOrders(usual))
	if len(fitting) == 0 {
		return Position{}, fmt.Errorf("it is not %d cells whose pieces rest on one another: if they are in another order, say which with --cells", shape.Cells())
	}
	chosen := fitting[0]
	rows := chosen.arrange(cells, shape)
	for _, other := range fitting {
		if !slices.EqualFunc(other.arrange(cells, shape), rows, slices.Equal) {
			return Position{}, doubt("its %d cells may be in either order: say --cells %s or --cells %s", len(cells), chosen, other)
		}
	}
	if chosen == columnsUp && slices.Contains(cells, '2') && p.First == "" && p.Turn == "" {
		return Position{}, doubt("in data sets that run up the columns, 1 or 2 may start: say --first 1 or --first 2")
	}
	return p.readRows(rows)
}

// flatCells is symbols for a data set, in which b is a blank too.
func flatCells(text string) []symbol {
	return symbols(strings.ReplaceAll(strings.ToLower(text), "b", "."))
}
