package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dropline/connectn/board"
)

// symbol is what a cell is drawn with, in lower case.
type symbol rune

// minusOne stands for the -1 with which arrays mark the second player.
const minusOne symbol = '¬'

const (
	blanks = " .*_-·0"
	// neutrals are empty cells in some pictures and a player's pieces in others.
	neutrals = "⚪⬜○◯⚫⬛🔵🟦"
	// pieces has those that usually start first.
	pieces = "x1r🔴🟥❌●o2" + string(minusOne) + "y🟡🟨🟠🟢🟣⭕"
)

func (s symbol) in(set string) bool { return strings.ContainsRune(set, rune(s)) }

func (s symbol) String() string {
	return cmp.Or(map[symbol]string{minusOne: "-1", 'x': "X", 'o': "O"}[s], string(s))
}

func only(row []symbol, set string) bool {
	return !slices.ContainsFunc(row, func(cell symbol) bool { return !cell.in(set) })
}

var (
	rowLabel = regexp.MustCompile(`^\d{1,7}\s*(\|.*\|)$|^\d{1,7}:?\s+([^\d]+)$`)
	rule     = regexp.MustCompile(`^[-+=_|:~/\\ ─-╿]{3,}$`)
	// labels matches the start of a line that names the columns, as "1 2 3 4" and "abcd" do.
	labels  = regexp.MustCompile(`^(?i)[ |]*(?:(?:0[ |,]*)?1[ |,]*2[ |,]*3[\d |,]*|a[ |]*b[ |]*c[a-z |]*)$`)
	verdict = regexp.MustCompile(`^(?:Player [12] won!|Tie Game)$`)
	// quotedBlank is an empty cell in a list of strings.
	quotedBlank = strings.NewReplacer(`' '`, ".", `" "`, ".", `''`, ".", `""`, ".", "-1", string(minusOne))
	fen         = regexp.MustCompile(`^(?i)([\dryxo]+(?:/[\dryxo]+)*)(?:[ \t]+([ryxo])(?: +\d+)?)?($|[ \t;,].*)`)
	emptyRun    = regexp.MustCompile(`\.+`)
	toFEN       = strings.NewReplacer("X", "r", "O", "y", "\n", "/")
	fenRun      = regexp.MustCompile(`\d+`)
)

// symbols returns the cells in a text that has nothing else but punctuation. A run of
// dashes is a rule, and no cells.
func symbols(text string) (cells []symbol) {
	if strings.Contains(text, "--") || strings.Contains(text, "__") {
		return nil
	}
	for _, r := range quotedBlank.Replace(text) {
		switch cell := symbol(unicode.ToLower(r)); {
		case cell.in(" \t\n,;'\"[]"):
		case cell.in(blanks + neutrals + pieces):
			cells = append(cells, cell)
		default:
			return nil
		}
	}
	return cells
}

// splitRow returns the cells of a line of a picture, or nil if it is none.
func splitRow(text string) (row []symbol) {
	if bracketed.MatchString(text) && innerRow.FindString(text) != strings.TrimSuffix(text, ",") {
		return nil
	}
	if label := rowLabel.FindStringSubmatch(text); label != nil {
		text = label[1] + label[2]
	}
	ruled := strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "|"), "|"), "|")
	if len(ruled) == 1 {
		return symbols(ruled[0])
	}
	for _, drawn := range ruled {
		cell := symbols(cmp.Or(strings.TrimSpace(drawn), "."))
		if len(cell) != 1 {
			return nil
		}
		row = append(row, cell[0])
	}
	return row
}

// drawnRows returns the rows among a picture's lines, and whether some of those are a frame.
// A line that is neither a row nor a rule, labels or part of the classic frame has no cells.
func (p parser) drawnRows(drawn []line) (rows [][]symbol, framed bool) {
	for i, l := range drawn {
		playPiece := i == 0 && (l.text == "X" || l.text == "O") && (p.Shape().Cols > 1 || len(drawn) > p.Shape().Rows)
		isRule := rule.MatchString(l.text) && splitRow(l.text) == nil
		if playPiece || isRule || labels.MatchString(l.text) || verdict.MatchString(l.text) {
			framed = framed || playPiece || isRule
			continue
		}
		rows = append(rows, splitRow(l.text))
		framed = framed || l.text[0] == '|'
	}
	return rows, framed
}

// isPicture tells a sample that starts with rows of cells from one with lines of moves,
// which 0, 1 and 2 can be as well.
func (p parser) isPicture(sample []line) bool {
	end := 1
	for end < len(sample) && sample[end].number == sample[0].number+end {
		end++
	}
	rows, framed := p.drawnRows(sample[:end])
	shape := p.Shape()
	if len(rows) == 0 || rows[0] == nil || p.hasCells(sample[0].text) && shape.Rows > 1 {
		return false
	}
	top := rows[0]
	expected := len(rows) >= shape.Rows && len(top) == shape.Cols
	switch _, _, err := p.trying().readAs(p.formOf(sample[0].text), sample[0].text); {
	case framed:
		return true
	case !only(top, "012"):
		return (expected || len(rows) > 1 && len(top) > 1) && (err != nil || len(rows) < end || top[0].in(".*"))
	case p.ZeroBased:
		return only(top, "0") && len(top) == shape.Cols && (len(top) > shape.Rows || len(rows) == shape.Rows && len(top) > 1)
	default:
		const fewest = 4 // each way, unless the size is the one expected
		return slices.Contains(top, '0') && (len(top) == shape.Cols || min(len(rows), len(top), len(rows[len(rows)-1])) >= fewest)
	}
}

// takePicture takes the lines up to a gap. Once the expected rows have come, more are waited for briefly.
func (r *reader) takePicture() (Position, error) {
	var drawn []line
	for patience := forEver; ; {
		next, ok := r.peek(0, patience)
		if !ok || isGap(next.text) {
			break
		}
		r.take()
		drawn = append(drawn, next)
		if len(drawn) >= r.Shape().Rows {
			patience = briefly
		}
	}
	rows, _ := r.drawnRows(drawn)
	position, err := r.readRows(rows)
	switch last := drawn[len(drawn)-1].text; {
	case errors.Is(err, board.ErrFloats):
		err = fmt.Errorf("%w: draw the top row first, and leave an empty line between pictures", err)
	case err == nil && strings.HasSuffix(last, "won!") && position.Board.Winner() == board.Empty:
		err = fmt.Errorf("it says %q, but nobody has %d in a row: say how many win with --n", last, position.Board.Shape().N)
	}
	return position, err
}

// readRows turns cells, top row first, into a game.
func (p parser) readRows(rows [][]symbol) (Position, error) {
	if len(rows) == 0 {
		return Position{}, errors.New("the picture has no rows")
	}
	for i, row := range rows {
		if len(row) == 0 {
			return Position{}, fmt.Errorf("row %d from the top is not cells such as 0, 1 and 2: give a list of moves a line of its own", i+1)
		}
		if len(row) != len(rows[0]) {
			return Position{}, fmt.Errorf("row %d from the top has %d cells and the first has %d, but all must have as many", i+1, len(row), len(rows[0]))
		}
	}
	shape, err := p.shapeShowing(board.Shape{Rows: len(rows), Cols: len(rows[0])})
	if err != nil {
		return Position{}, err
	}
	position, err := p.colour(shape, slices.Concat(rows...))
	if shape != p.Shape() && p.Given.N == 0 {
		position.Assumed = strings.TrimSuffix(fmt.Sprintf("the board has %d rows and %d columns, and %d in a row is taken to win: --n says otherwise; %s",
			shape.Rows, shape.Cols, shape.N, position.Assumed), "; ")
	}
	return position, err
}

// colour settles who started. Unless the options say otherwise X does, and 1 before 2.
// Of any other two, the pieces may show that the second did.
func (p parser) colour(shape board.Shape, cells []symbol) (Position, error) {
	name := p.First
	if p.Turn != "" {
		name = cmp.Or(p.turn, "an empty field")
	}
	named := symbols(name)
	if name != "" && (len(named) != 1 || named[0].in(blanks)) {
		return Position{}, fmt.Errorf("%.20q is no player's piece", name)
	}
	first, second, err := players(append(cells, named...))
	if err != nil {
		return Position{}, err
	}
	fixed := first == 'x' || first == '1' && second == '2' || p.Format == fenForm
	even := strings.Count(string(cells), string(first)) == strings.Count(string(cells), string(second))
	namesStarter := p.Turn == "" || even
	if name != "" && (named[0] == second) == namesStarter {
		first, second = second, first
	}
	position, err := fromCells(shape, cells, first, second)
	switch {
	case err != nil && p.Turn == "" && (name == "" || !fixed):
		swapped, swappedErr := fromCells(shape, cells, second, first)
		if swappedErr != nil {
			return position, err
		}
		if fixed {
			return position, doubt("%w: if %v starts, say --first %[2]v, and if not, --first %v", err, second, first)
		}
		position = swapped
		p.seen.secondStarted = true
	case err != nil, name != "", !even, position.Invented == 0, position.Board.Winner() != board.Empty:
		return position, err
	case slices.Equal(symbols(p.turn), []symbol{second}):
		return position, doubt("a field is %v, which may say who is to move: name it with --turn, or say --first %v", second, first)
	case !fixed && !slices.Equal(symbols(p.turn), []symbol{first}):
		position.Assumed = fmt.Sprintf("%v is taken to have started, and so to move", first)
		p.seen.firstAssumed = true
	}
	if p.seen.secondStarted && p.seen.firstAssumed {
		return position, doubt("%v starts some of these games, so who is to move in others is not known: say --first or --turn", second)
	}
	return position, nil
}

func fromCells(shape board.Shape, cells []symbol, first, second symbol) (Position, error) {
	position, err := FromGrid(shape, func(row, col int) board.Piece {
		return board.Piece(slices.Index([]symbol{first, second}, cells[(shape.Rows-1-row)*shape.Cols+col]) + 1)
	})
	if err != nil && first != 'x' && strings.Contains(err.Error(), "X") {
		err = fmt.Errorf("with %v as X, %w", first, err)
	}
	return position, err
}

// players picks the two players out of a board's cells, the one that usually starts
// first. One that has no piece yet is made up.
func players(cells []symbol) (first, second symbol, err error) {
	empty := slices.IndexFunc(cells, func(s symbol) bool { return s.in(blanks) })
	if empty < 0 { // The highest of the neutrals is the empty cell.
		empty = slices.IndexFunc(cells, func(s symbol) bool { return s.in(neutrals) })
	}
	found := slices.DeleteFunc([]symbol(pieces+neutrals+blanks), func(s symbol) bool {
		return empty >= 0 && s == cells[empty] || !slices.Contains(cells, s)
	})
	if len(found) > 2 || !only(found, pieces+neutrals) {
		return 0, 0, fmt.Errorf("its pieces are drawn with %q, but there can be only one symbol for each player and one for an empty cell", fmt.Sprint(found))
	}
	for _, pair := range [][]symbol{{'x', 'o'}, {'1', '2'}, {'1', minusOne}, {'r', 'y'}, {'🔴', '🟡'}} {
		if only(found, string(pair)) {
			return pair[0], pair[1], nil
		}
	}
	return found[0], append(found, 'o')[1], nil
}

// isFEN takes a single row only with who is to move, as it has no slash to tell it by.
func (p parser) isFEN(text string) bool {
	if p.Shape().Rows > 1 && !strings.Contains(text, "/") {
		return false
	}
	parts := fen.FindStringSubmatch(text)
	return parts != nil && (strings.Contains(parts[1], "/") || p.Shape().Rows == 1 && parts[2] != "")
}

func (p parser) readFEN(text string) (Position, string, error) {
	if !p.isFEN(text) {
		return Position{}, "", errors.New("it is not FEN, such as 7/7/7/7/3y3/2yrr2 r")
	}
	parts := fen.FindStringSubmatch(text)
	var rows [][]symbol
	room := board.MaxCells + 1
	drawn := fenRun.ReplaceAllStringFunc(parts[1], func(run string) string {
		empty, _ := strconv.Atoi(run) // Too large a number becomes the largest.
		empty = min(empty, room)
		room -= empty
		return strings.Repeat(".", empty)
	})
	if room == 0 {
		return Position{}, "", errors.New("it has more than 1,000,000 cells")
	}
	for row := range strings.SplitSeq(drawn, "/") {
		rows = append(rows, symbols(row))
	}
	p.Format = fenForm
	position, err := p.readRows(rows)
	if err != nil || parts[2] == "" || position.Board.Over() {
		return position, parts[3], err
	}
	starterMoves := strings.ContainsAny(parts[2], "rxRX") != strings.ContainsAny(p.First, "yoYO")
	if starterMoves != (position.Board.Turn() == board.X) {
		err = fmt.Errorf("it says that %s moves, but after %d pieces the other does, unless --first names who starts", parts[2], position.Invented)
	}
	return position, parts[3], err
}

// FEN returns the cells, top row first, and who moves: "7/7/7/7/3y3/2yrr2 r".
func FEN(b *board.Board) string { return fmt.Sprintf("%s %c", fenCells(b), ".ry"[b.Turn()]) }

func fenCells(b *board.Board) string {
	return emptyRun.ReplaceAllStringFunc(toFEN.Replace(Picture(b)), func(run string) string { return strconv.Itoa(len(run)) })
}

// Picture returns the cells as lines of ".", "X" and "O", top row first, with no
// newline at the end.
func Picture(b *board.Board) string {
	var text []byte
	for row := b.Shape().Rows - 1; row >= 0; row-- {
		for col := range b.Shape().Cols {
			text = append(text, ".XO"[b.At(row, col)])
		}
		text = append(text, '\n')
	}
	return string(text[:len(text)-1])
}
