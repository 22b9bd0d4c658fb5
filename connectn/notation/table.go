package notation

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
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
	// listed says that the last name stands for the rest of a row, which has a move in each field.
	listed bool
}

// isGap counts a repeated heading or the rule under one as a gap, and a row whose first field starts with # as none.
func (t table) isGap(l line) bool {
	isRow := t.heading != "" && len(t.names) > 1 && strings.HasPrefix(l.text, "#") && len(splitFields(l.raw, t.separator)) == len(t.names)
	return isGap(l.text) && !isRow || l.text == t.heading || t.separator == '|' && rule.MatchString(l.text)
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
		r.ahead = r.ahead[sample[at].number-r.ahead[0].number+1:]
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
			return fmt.Errorf("the table has no field %.20q, only %.20q", *option, names)
		}
	}
	for i := len(sample) - 1; i >= max(0, len(sample)-3) && r.table.cells == 0; i-- { // Early ids may pass for cells, and a row may be damaged.
		r.decideCells(splitFields(sample[i].raw, separator))
	}
	r.decideList(sample)
	return nil
}

// decideList finds whether the field that the options name is only the first of the moves.
func (r *reader) decideList(sample []line) {
	at := slices.IndexFunc(r.table.names, func(name string) bool { return key(name) == key(r.Field) })
	goesOn := false
	for _, l := range sample {
		row := splitFields(l.raw, r.table.separator)
		if at < 0 || at >= len(row) || !r.isOneMove(row[at]) {
			return
		}
		goesOn = goesOn || at+1 < len(row) && r.isColumn(row[at+1])
	}
	if goesOn {
		r.table.names = r.table.names[:at+1]
		r.table.listed = true
	}
}

// decideCells finds where a row's cells are, if it has any. It knows their order in the UCI
// data set, by its heading or its outcome. PMLB's copy numbers b, o and x in that order.
func (r *reader) decideCells(row []string) {
	t := &r.table
	for first, name := range t.names {
		cells := r.cellsAt(row, first)
		named := r.Field == "" && key(name) != "moves" || key(name) == key(r.Field)
		if t.cells == 0 && named && (cells == 1 || strings.ContainsAny(name, "0123456789")) {
			t.firstCell, t.cells = first, cells
		}
	}
	if t.cells > 0 && r.Field != "" {
		r.Field = "cells"
	}
	names := key(strings.Join(t.names, ""))
	if strings.Contains(names, uciNames) || t.heading == "" && uciRow.MatchString(strings.Join(row, "")) {
		r.cellOrder = columnsUp
	}
	if strings.Contains(names, uciNames) && strings.Contains(names, "target") && slices.Contains(row, "0") {
		r.First = cmp.Or(r.First, "2")
	}
}

// uciNames starts the heading of that data set, and uciRow matches its rows, without their commas.
const uciNames = "a1a2a3a4a5a6b1b2"

var uciRow = regexp.MustCompile(`^(?i)[bxo]{42}(?:win|loss|draw)`)

// cellsAt returns how many fields of a row, from first on, hold a board: one, one for each cell, or none.
func (p parser) cellsAt(row []string, first int) int {
	size := p.Shape().Cells()
	switch {
	case first < len(row) && len(flatCells(row[first])) == size:
		return 1
	case first+size <= len(row) && len(flatCells(row[first])) == 1 && len(flatCells(strings.Join(row[first:first+size], ","))) == size:
		return size
	}
	return 0
}

// hasCells reports whether a line has a symbol for every cell, and is no game or row of a wider picture.
func (p parser) hasCells(text string) bool {
	const mostOthers = 3
	if len(text) < p.Shape().Cells() || len(symbols(text)) > p.Shape().Cells()+mostOthers && !strings.ContainsAny(text, ",;\t") {
		return false
	}
	row := splitFields(text, separatorOf(text, true))
	for first := range mostOthers + 1 {
		if p.cellsAt(row, first) > 0 {
			_, _, err := p.trying().readAs(columnsForm, text)
			return err != nil
		}
	}
	return false
}

// takeRow takes a row, with the further lines of a quoted field.
func (r *reader) takeRow() (Position, error) {
	const mostQuoted = 64 << 10
	t := r.table
	text := r.first.raw
	r.take()
	for open := openQuote.MatchString(text); open; {
		next, ok := r.peek(0, forEver)
		if !ok || len(text) > mostQuoted {
			r.stop(errors.New("the rest is not read"))
			return Position{}, errors.New("a quote is not closed")
		}
		r.take()
		text += "\n" + next.raw
		open = strings.Count(next.raw, `"`)%2 == 0
	}
	row := splitFields(text, t.separator)
	if last := len(t.names) - 1; t.listed && len(row) > last {
		row = append(row[:last], strings.Join(row[last:], ","))
	}
	switch {
	case len(row) < len(t.names) && !r.namesPosition(t.names[0]), strings.Join(row[min(len(row), len(t.names)):], "") != "":
		return Position{}, fmt.Errorf("it has %d fields, but the table has %d: put moves with commas in quotes", len(row), len(t.names))
	case key(row[0]) == "total":
		return Position{}, errors.New("it is a sum of the rows above, and no position")
	}
	position, err := r.readRow(t, row[:min(len(row), len(t.names))])
	if err != nil && slices.ContainsFunc(row, r.namesPosition) {
		r.stop(errors.New("that is another heading, so the rest is not read"))
	}
	return position, err
}

// openQuote matches a line that ends within a quoted field.
var openQuote = regexp.MustCompile(`^(?:(?:[^"]*"[^"]*")*[^"]*[,;|\t] *)?"(?:[^"]|"")*$`)

func (p parser) readRow(t table, row []string) (Position, error) {
	record := fields{}
	for i := 0; i < len(row); i++ {
		switch {
		case row[i] == "" && p.namesPosition(t.names[i]):
			return Position{}, fmt.Errorf("the field %q is empty: write startpos for the empty board", t.names[i])
		case t.cells > 0 && i == t.firstCell:
			record.add("cells", strings.Join(row[i:min(len(row), i+t.cells)], ","))
			i += t.cells - 1
			if t.heading == "" && i+1 < len(row) {
				p.turn = row[i+1]
			}
		default:
			record.add(t.names[i], row[i])
		}
	}
	return p.readFields(record)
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

// readCells reads a board from one line. The cells alone do not tell their order, so that
// must be given, or be the usual one of the form.
func (p parser) readCells(cells []symbol, usual CellOrder) (Position, error) {
	order := cmp.Or(p.Cells, p.cellOrder, usual)
	switch {
	case len(cells) != p.Shape().Cells(), slices.Contains(cells, '-'):
		return Position{}, fmt.Errorf("it is not %d cells such as 0, 1 and 2: give another size with --rows and --cols", p.Shape().Cells())
	case order == "":
		return Position{}, doubt("say how its %d cells run: --cells rows from the top, or rows-up, columns from the bottom, or columns-down", len(cells))
	case order == columnsUp && slices.Contains(cells, '2') && p.First == "" && p.Turn == "":
		return Position{}, doubt("in data sets that run up the columns, 1 or 2 may start: say --first 1 or --first 2")
	}
	position, err := p.readRows(order.arrange(cells, p.Shape()))
	if errors.Is(err, board.ErrFloats) && p.Cells == "" {
		err = doubt("%w, so its cells may run another way: say which with --cells", err)
	}
	return position, err
}

// wholeFloat matches the end of a whole number as a data frame may write it.
var wholeFloat = regexp.MustCompile(`\b\.0+\b`)

// flatCells is symbols for a data set, in which b is a blank too.
func flatCells(text string) []symbol {
	return symbols(strings.ReplaceAll(strings.ToLower(wholeFloat.ReplaceAllString(text, "")), "b", "."))
}
