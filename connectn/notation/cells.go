package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"dropline/connectn/board"
)

// symbol is what a cell is drawn with, in lower case.
type symbol rune

// minusOne stands for the -1 with which arrays mark the second player.
const minusOne symbol = '¬'

const (
	blanks = ".*_-·0"
	// neutrals are empty cells in some pictures and a player's pieces in others.
	neutrals = "⚪⬜○◯⚫⬛🔵🟦"
	// pieces has those that usually start first.
	pieces      = "x1r🔴🟥❌●o2" + string(minusOne) + "y🟡🟨🟠🟢🟣⭕"
	punctuation = " \t\n,;'\"[]"
)

var (
	// oneRune gives a rune to a cell that is written with more: -1, the -0 of negated floats, or a blank in quotes.
	oneRune = strings.NewReplacer(`' '`, ".", `" "`, ".", `''`, ".", `""`, ".", "-0", "0", "-1", string(minusOne))
	// floatEnd matches what NumPy or a data frame puts after a whole number.
	floatEnd = regexp.MustCompile(`(\d)\.0*([\s,\]]|$)`)
)

func (s symbol) in(set string) bool { return strings.ContainsRune(set, rune(s)) }

func (s symbol) String() string {
	return cmp.Or(map[symbol]string{minusOne: "-1", 'x': "X", 'o': "O"}[s], string(s))
}

func only(row []symbol, set string) bool { return strings.Trim(string(row), set) == "" }

// isUnknown reports whether a character has no place in a row of cells.
func isUnknown(r rune) bool {
	return !symbol(unicode.ToLower(r)).in(blanks + neutrals + pieces + punctuation)
}

// symbols returns the cells in a text that has nothing else but punctuation. A run of
// dashes is a rule, and no cells.
func symbols(text string) []symbol {
	if strings.Contains(text, "--") || strings.Contains(text, "__") || strings.ContainsFunc(text, isUnknown) {
		return nil
	}
	cells := []symbol(strings.ToLower(oneRune.Replace(text)))
	return slices.DeleteFunc(cells, func(s symbol) bool { return s.in(punctuation) })
}

// flatCells is symbols for a data set, in which b is a blank too.
func flatCells(text string) []symbol {
	return symbols(strings.ReplaceAll(strings.ToLower(withoutFloats(text)), "b", "."))
}

func withoutFloats(text string) string {
	if !strings.Contains(text, ".") {
		return text
	}
	return floatEnd.ReplaceAllString(text, "$1$2")
}

// CellOrder is the order in which a board's cells are written. Each runs from the left.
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

var orderRemedies = []remedy{
	{"the cells run by rows from the top", "--cells rows", func(o *Options) { o.Cells = rowsDown }},
	{"the cells run by rows from the bottom", "--cells rows-up", func(o *Options) { o.Cells = rowsUp }},
	{"the cells run by columns from the bottom", "--cells columns", func(o *Options) { o.Cells = columnsUp }},
	{"the cells run by columns from the top", "--cells columns-down", func(o *Options) { o.Cells = columnsDown }},
}

func (o CellOrder) byColumns() bool { return o == columnsUp || o == columnsDown }

func (p parser) wrongSize(cells int) error {
	return unclear(fmt.Errorf("it has %d cells, but a board of %v has %d", cells, p.Shape(), p.Shape().Cells()),
		remedy{when: "the board has another size", flag: "--rows and --cols"})
}

// readCells reads a board from one line. The cells alone do not tell their order, so that
// must be given, or be the usual one of the form.
func (p parser) readCells(text string, usual CellOrder) (Position, error) {
	cells := flatCells(text)
	order := cmp.Or(p.Cells, usual)
	switch {
	case len(cells) == 0 || slices.Contains(cells, '-'):
		return Position{}, errors.New("its cells are not such as 0, 1 and 2, or b, x and o")
	case len(cells) != p.Shape().Cells():
		return Position{}, p.wrongSize(len(cells))
	case order == "":
		return Position{}, unclearError{
			error:    fmt.Errorf("the order of its %d cells is not known", len(cells)),
			remedies: orderRemedies, doubt: true, hopeless: "in none are they games on this board",
		}
	case order == columnsUp && slices.Contains(cells, '2') && !p.namesPiece():
		return Position{}, doubt(errors.New("in data sets that run up the columns, 1 or 2 may start"), startsRemedy('1'), startsRemedy('2'))
	case order.byColumns():
		return p.readRuns(cells, p.Shape().Cols, order)
	}
	return p.readRuns(cells, p.Shape().Rows, order)
}

// readRows reads a board from a text for each row, which split turns into cells.
func (p parser) readRows(rows []string, split func(string) []symbol) (Position, error) {
	if len(rows) == 0 {
		return Position{}, errors.New("the picture has no rows")
	}
	var cells []symbol
	for i, text := range rows {
		row := split(text)
		if len(row) == 0 {
			unknown := strings.TrimLeftFunc(text, func(r rune) bool { return !isUnknown(r) || r == '|' })
			return Position{}, fmt.Errorf("row %d of the board has %.20q, which is no known cell: a row is cells such as .xo or 0 1 2, and nothing else", i+1, cmp.Or(unknown, text))
		}
		if len(row)*i != len(cells) {
			return Position{}, fmt.Errorf("row %d has %d cells and the first has %d, but all must have as many", i+1, len(row), len(cells)/i)
		}
		cells = append(cells, row...)
	}
	return p.readRuns(cells, len(rows), cmp.Or(p.Cells, rowsDown))
}

// readRuns turns cells, in so many rows or columns, into a game.
func (p parser) readRuns(cells []symbol, runs int, order CellOrder) (Position, error) {
	shown := board.Shape{Rows: runs, Cols: len(cells) / runs}
	if order.byColumns() {
		shown.Rows, shown.Cols = shown.Cols, shown.Rows
	}
	shape, err := p.shapeShowing(shown)
	if err != nil {
		return Position{}, err
	}
	position, err := p.findGame(grid{shape, cells, order})
	if errors.Is(err, board.ErrFloats) && p.Cells == "" {
		err = unclear(err, orderRemedies...)
	}
	if shape != p.Shape() && p.Given.N == 0 {
		size := fmt.Sprintf("the board has %d rows and %d columns, and %d in a row is taken to win", shape.Rows, shape.Cols, shape.N)
		if p.offers("--n") {
			size += ": --n says otherwise"
		}
		position.Assumed = strings.TrimSuffix(size+"; "+position.Assumed, "; ")
	}
	return position, err
}
