package notation

import (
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
	// A position that is spread over fields takes span of them, from the first on. They
	// hold its cells, or else a move each.
	first, span int
	hasCells    bool
}

const (
	// mostFields is how many fields of a row are searched for its moves.
	mostFields = 12
	// restOfRow is the span of moves that go on to the end of each row.
	restOfRow = MaxText
	// uciNames starts the heading of the UCI data set.
	uciNames = "a1a2a3a4a5a6b1b2"
)

var (
	// uciRow matches a row of that data set, without its commas.
	uciRow = regexp.MustCompile(`^(?i)[bxo]{42}(?:win|loss|draw)`)
	// openQuote matches a line that ends within a quoted field.
	openQuote = regexp.MustCompile(`^(?:(?:[^"]*"[^"]*")*[^"]*[,;|\t] *)?"(?:[^"]|"")*$`)
	cellName  = regexp.MustCompile(`^[a-zA-Z]\d$`)
	digits    = regexp.MustCompile(`\d+`)

	errNoPosition = errors.New("no field is named moves, fen, position, pos or board")
)

// whichField is the doubt about a text in which any of so many fields may hold the position.
func whichField(cause error, fields int) error {
	var remedies []remedy
	for i := range min(fields, mostFields) {
		remedies = append(remedies, fieldRemedy(strconv.Itoa(i+1)))
	}
	return unclearError{error: cause, remedies: remedies, doubt: true, hopeless: "no field holds moves"}
}

func fieldRemedy(name string) remedy {
	return remedy{"the position is in field " + name, "--field " + name, func(o *Options) { o.Field = name }}
}

// isGap counts a repeated heading or the rule under one as a gap, and a row whose first field starts with # as none.
func (t table) isGap(l line) bool {
	if t.heading == "" {
		return isGap(l.text)
	}
	isRow := strings.HasPrefix(l.text, "#") && len(t.names) > 1 && len(splitFields(l.raw, t.separator)) == len(t.names)
	isRule := t.separator == '|' && rule.MatchString(l.text)
	return (isGap(l.text) && !isRow) || isRule || l.text == t.heading
}

// separatorOf returns the separator that splits a line into most fields. A tab stands for none.
func separatorOf(text string, orSpace bool) rune {
	if strings.Contains(text, "\t") {
		return '\t'
	}
	if orSpace && !strings.ContainsAny(text, ";,|") {
		return ' '
	}
	return slices.MaxFunc([]rune("\t;,|"), func(a, b rune) int { return len(splitFields(text, a)) - len(splitFields(text, b)) })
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
		isPosition := err == nil && form != lettersForm
		if isPosition || form == jsonForm || form == recordForm || form == tableForm {
			break
		}
		names := slices.DeleteFunc(splitFields(l.text, separatorOf(l.text, r.Field != "")), func(name string) bool { return name == "" })
		if len(names) > widest && r.areNames(names, sample[len(sample)/2].text) {
			at, widest = i, len(names)
		} else if at >= 0 {
			break
		}
	}
	return at
}

// areNames reports whether fields name the position or its cells, or are as many words as
// a typical row has fields, which start with a number.
func (p parser) areNames(names []string, typical string) bool {
	distinct := len(slices.Compact(slices.Sorted(slices.Values(names))))
	startsNumber := func(field string) bool { return isNumber(firstWord(field)) }
	row := splitFields(typical, separatorOf(typical, true))
	areWords := len(names) > 1 && len(names) == len(row) && startsNumber(row[0]) && !slices.ContainsFunc(names, startsNumber)
	areMany := distinct == len(names) && distinct >= mostFields
	return areWords || areMany || (!isNumber(p.Field) && slices.ContainsFunc(names, p.namesPosition))
}

func (p parser) namesPosition(name string) bool { return slices.Contains(p.positionKeys(), key(name)) }

// decideTable names the fields, and passes over the heading and any title above it.
func (r *reader) decideTable(sample []line) error {
	t := &r.table
	top := sample[len(sample)/2]
	t.separator = separatorOf(top.text, true)
	t.names = make([]string, len(splitFields(top.raw, t.separator)))
	if at := r.findHeading(sample); at >= 0 {
		top, sample = sample[at], sample[at+1:]
		t.heading = top.text
		t.separator = separatorOf(top.text, r.Field != "")
		t.names = splitFields(top.raw, t.separator)
		r.ahead = r.ahead[top.number-r.ahead[0].number+1:]
	}
	if err := r.nameFields(); err != nil {
		return err
	}
	var rows [][]string // The last are taken, since early ids may pass for cells.
	for _, l := range sample[max(0, len(sample)-2*mostTitles):] {
		rows = append(rows, splitFields(l.raw, t.separator))
	}
	if err := r.findCells(rows); err != nil {
		return r.refuse(top, err)
	}
	if !t.hasCells && !slices.ContainsFunc(t.names, r.namesPosition) {
		return r.refuse(top, whichField(errNoPosition, len(t.names)))
	}
	r.findMoves(rows)
	return nil
}

func (t table) index(name string) int {
	return slices.IndexFunc(t.names, func(other string) bool { return key(other) == key(name) })
}

// nameFields gives every field a name of its own, and the options those names.
func (r *reader) nameFields() error {
	t := &r.table
	for i, name := range t.names {
		t.names[i] = strings.Map(plain, name)
		isLoneN := key(name) == "n" && t.index("rows") < 0
		if isLoneN && r.Given.N == 0 {
			return unclear(errors.New(`the field "n" may count something, or say how many in a row win`), remedy{when: "N in a row win", flag: "--n N"})
		}
		if key(name) == "" || isLoneN || slices.Contains(t.names[:i], name) {
			t.names[i] = "field" + strconv.Itoa(i+1)
		}
	}
	for _, option := range []*string{&r.Field, &r.Turn} {
		if number, _ := strconv.Atoi(*option); number > 0 && number <= len(t.names) {
			*option = t.names[number-1]
		}
		if *option != "" && t.index(*option) < 0 {
			return fmt.Errorf("the table has no field %.20q, only %.20q", *option, t.names)
		}
	}
	return nil
}

// series returns how many fields, from the first on, have names that differ only in their
// numbers, or are all such as a1 and g6.
func (t table) series(first int) int {
	end := first + 1
	for ; end < len(t.names); end++ {
		before, name := t.names[end-1], t.names[end]
		areCells := cellName.MatchString(before) && cellName.MatchString(name)
		if !areCells && digits.ReplaceAllString(before, "") != digits.ReplaceAllString(name, "") {
			break
		}
	}
	return end - first
}

// mostHave reports whether a field has so many cells in most rows. One may be damaged.
func mostHave(rows [][]string, field, cells int) bool {
	have := 0
	for _, row := range rows {
		if field < len(row) && len(flatCells(row[field])) == cells {
			have++
		}
	}
	return 2*have > len(rows) || (rows == nil && cells == 1) // Then the heading must do.
}

// cellsAt returns how many fields, from the first on, hold a board: one, one for each cell, or none.
func (p parser) cellsAt(rows [][]string, first, most int) (span int) {
	if mostHave(rows, first, p.Shape().Cells()) {
		return 1
	}
	for span < most && mostHave(rows, first+span, 1) {
		span++
	}
	if span < min(p.Shape().Cells(), mostFields) {
		return 0
	}
	return span
}

// hasCells reports whether a line has a symbol for every cell, and is no game or row of a wider picture.
func (p parser) hasCells(text string) bool {
	const mostOthers = 3
	size := p.Shape().Cells()
	isWiderRow := len(symbols(text)) > size+mostOthers && !strings.ContainsAny(text, ",;\t")
	if len(text) < size || isWiderRow {
		return false
	}
	row := splitFields(text, separatorOf(text, true))
	for first := range mostOthers + 1 {
		if span := p.cellsAt([][]string{row}, first, size); span == 1 || span == size {
			_, _, err := p.trying().readAs(columnsForm, text)
			return err != nil
		}
	}
	return false
}

// findCells finds where the cells of a row are, if it has any. It knows their order in the UCI
// data set, by its heading or its outcome. PMLB's copy numbers b, o and x in that order.
func (r *reader) findCells(rows [][]string) error {
	t := &r.table
	for first, name := range t.names {
		mayHold := key(name) == key(r.Field) || (r.Field == "" && key(name) != "moves")
		if mayHold && !t.hasCells {
			t.first, t.span = first, r.cellsAt(rows, first, t.series(first))
			t.hasCells = t.span > 0
		}
	}
	names := key(strings.Join(t.names, ""))
	hasOutcome := slices.ContainsFunc(rows, func(row []string) bool { return uciRow.MatchString(strings.Join(row, "")) })
	if strings.Contains(names, uciNames) || (t.heading == "" && hasOutcome) {
		r.cellOrder = columnsUp
	}
	isPMLB := r.cellOrder != "" && t.index("target") >= 0 && !slices.Contains(slices.Concat(rows...), "b")
	if isPMLB && !r.namesPiece() {
		r.First = "2"
	}
	return r.fitCells(rows)
}

// fitCells refuses more or fewer cells than the board has. Fields without names may hold a
// turn and a label too, or anything if the first cell and the size were given. An id may stand before them.
func (r *reader) fitCells(rows [][]string) error {
	const mostLabels = 2
	t := &r.table
	extra := t.span - r.Shape().Cells()
	if t.span <= 1 || extra == 0 || t.index("rows") >= 0 || t.index("cols") >= 0 {
		return nil
	}
	isUnnamed := t.heading == "" || isNumber(t.names[t.first])
	isSized := r.Field != "" && r.Given.Rows > 0 && r.Given.Cols > 0
	if !isUnnamed || extra < 0 || (extra > mostLabels && !isSized) {
		return r.wrongSize(t.span)
	}
	t.span -= extra
	next := fieldRemedy(strconv.Itoa(t.first + 2))
	mayCount := len(rows) < 2 || rows[0][0] != rows[1][0]
	if r.Field == "" && mayCount && r.isCuredBy(next) {
		return doubt(errors.New("the first field may be an id, and no cell"), fieldRemedy(strconv.Itoa(t.first+1)), next)
	}
	return nil
}

// findMoves finds whether the field that the options name is only the first of the moves.
func (r *reader) findMoves(rows [][]string) {
	t := &r.table
	first := t.index(r.Field)
	isNoMove := func(row []string) bool { return first >= len(row) || !r.isOneMove(row[first]) }
	if t.hasCells || first < 0 || len(rows) == 0 || slices.ContainsFunc(rows, isNoMove) {
		return
	}
	t.first, t.span = first, t.series(first)
	if first+t.span == len(t.names) {
		t.span = restOfRow
	}
}

// takeRow takes a row, with the further lines of a quoted field.
func (r *reader) takeRow() (Position, error) {
	const mostQuoted = 64 << 10
	text := r.first.raw
	for open := strings.Contains(text, `"`) && openQuote.MatchString(text); open; {
		next, ok := r.peek(0, forEver)
		if !ok || len(text) > mostQuoted {
			r.stop(errors.New("the rest is not read"))
			return Position{}, errors.New("a quote is not closed")
		}
		text += "\n" + r.take().raw
		open = strings.Count(next.raw, `"`)%2 == 0
	}
	row := splitFields(text, r.table.separator)
	position, err := r.readRow(r.table, row)
	if err != nil && slices.ContainsFunc(row, r.namesPosition) {
		r.stop(errors.New("that is another heading, so the rest is not read"))
	}
	return position, err
}

func (p parser) readRow(t table, row []string) (Position, error) {
	isShort := len(row) < len(t.names) && !p.namesPosition(t.names[0])
	isLong := strings.Join(row[min(len(row), len(t.names)):], "") != ""
	if t.span != restOfRow && (isShort || isLong) {
		return Position{}, fmt.Errorf("it has %d fields, but the table has %d: put moves with commas in quotes", len(row), len(t.names))
	}
	record := fields{}
	for i := 0; i < min(len(row), len(t.names)); i++ {
		switch {
		case row[i] == "" && p.namesPosition(t.names[i]):
			return Position{}, fmt.Errorf("the field %q is empty: write startpos for the empty board", t.names[i])
		case i != t.first || t.span == 0:
			record.add(t.names[i], row[i])
			continue
		case t.hasCells:
			record[cellsKey] = Field{Value: strings.Join(row[i:min(len(row), i+t.span)], ",")}
		default:
			record.add(t.names[i], strings.Join(row[i:min(len(row), i+t.span)], ","))
		}
		i += t.span - 1
	}
	position, err := p.readFields(record)
	if errors.Is(err, board.ErrFloats) && p.Cells == "" && p.cellOrder != "" {
		err = doubt(err, orderRemedies...) // It is not that data set after all.
	}
	return position, err
}
