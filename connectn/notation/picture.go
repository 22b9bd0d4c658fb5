package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

var (
	rowLabel = regexp.MustCompile(`^\d{1,7}\s*(\|.*\|)$|^\d{1,7}:?\s+([^\d]+)$`)
	rule     = regexp.MustCompile(`^[-+=_|:~/\\ ─-╿]{3,}$`)
	// labels matches a line that names the columns, as "1 2 3 4" and "abcd" do.
	labels   = regexp.MustCompile(`^(?i)[ |]*(?:(?:0[ |,]*)?1[ |,]*2[ |,]*3[\d |,]*|a[ |]*b[ |]*c[a-z |]*)$`)
	verdict  = regexp.MustCompile(`^(?:Player [12] won!|Tie Game)$`)
	fen      = regexp.MustCompile(`^(?i)([\dryxo]+(?:/[\dryxo]+)*)(?:[ \t]+([ryxo])(?: +\d+)?)?($|[ \t;,].*)`)
	emptyRun = regexp.MustCompile(`\.+`)
	toFEN    = strings.NewReplacer("X", "r", "O", "y", "\n", "/")
)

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

// drawnRows returns a picture's lines without its rules, its labels and the rest of the
// classic frame, and whether it has a frame. A second rule above the board is an empty row.
func (p parser) drawnRows(drawn []line) (rows []string, framed bool) {
	for i, l := range drawn {
		isPiece := i == 0 && (l.text == "X" || l.text == "O")
		isPlayPiece := isPiece && (p.Shape().Cols > 1 || len(drawn) > p.Shape().Rows)
		isRule := rule.MatchString(l.text) && strings.Trim(l.text, "| ") != "" && len(splitRow(l.text)) == 0
		isRepeated := rows == nil && i > 0 && l.text == drawn[i-1].text
		framed = framed || isPlayPiece || isRule || l.text[0] == '|'
		isFrame := isPlayPiece || isRule || labels.MatchString(l.text) || verdict.MatchString(l.text)
		if !isFrame || isRepeated {
			rows = append(rows, l.text)
		}
	}
	return rows, framed
}

// isPicture tells a sample that starts with rows of cells from one with lines of moves,
// which 0, 1 and 2 can be as well.
func (p parser) isPicture(sample []line) bool {
	const fewest = 4 // digits each way, unless the size is the one expected
	shape := p.Shape()
	end := 1
	for end < min(len(sample), 2*shape.Rows+mostTitles) && sample[end].number == sample[0].number+end {
		end++
	}
	rows, framed := p.drawnRows(sample[:end])
	if len(rows) == 0 || (shape.Rows > 1 && p.hasCells(sample[0].text)) {
		return false
	}
	top := splitRow(rows[0])
	hasSecond := len(rows) > 1 && len(splitRow(rows[1])) > 0
	_, _, notMoves := p.trying().readAs(p.formOf(sample[0].text), sample[0].text)
	switch {
	case len(top) == 0: // Its symbols may be unknown ones.
		emptyRow := strings.Repeat(rows[0][:1], shape.Cols)
		return notMoves != nil && len(rows) == shape.Rows && !isNumber(emptyRow) && strings.ReplaceAll(rows[0], " ", "") == emptyRow
	case framed:
		return true
	case !only(top, "012"):
		isBoard := (len(rows) >= shape.Rows && len(top) == shape.Cols) || (len(rows) > 1 && len(top) > 1)
		return isBoard && (notMoves != nil || len(rows) < end || top[0].in(blanks))
	case p.ZeroBased:
		isTall := len(top) > shape.Rows || (len(rows) == shape.Rows && len(top) > 1)
		return only(top, "0") && len(top) == shape.Cols && isTall
	case !slices.Contains(top, '0') || (!hasSecond && shape.Rows > 1 && len(sample) > 1):
		return false
	}
	return len(top) == shape.Cols || min(len(rows), len(top), len(splitRow(rows[len(rows)-1]))) >= fewest
}

// takePicture takes the lines up to a gap. Once the expected rows have come, more are waited for briefly.
func (r *reader) takePicture() (Position, error) {
	drawn := []line{r.first}
	for patience := forEver; ; drawn = append(drawn, r.take()) {
		if len(drawn) >= r.Shape().Rows {
			patience = briefly
		}
		if next, ok := r.peek(0, patience); !ok || isGap(next.text) {
			break
		}
	}
	rows, _ := r.drawnRows(drawn)
	position, err := r.readRows(rows, splitRow)
	switch last := drawn[len(drawn)-1].text; {
	case errors.Is(err, board.ErrFloats) && len(rows) > r.Shape().Rows:
		err = fmt.Errorf("%w: leave an empty line between pictures", err)
	case err == nil && strings.HasSuffix(last, "won!") && position.Board.Winner() == board.Empty:
		err = unclear(fmt.Errorf("it says %q, but nobody has %d in a row", last, position.Board.Shape().N), remedy{when: "fewer win", flag: "--n N"})
	}
	return position, err
}

// isFEN takes a single row only with who is to move, as it has no slash to tell it by.
func (p parser) isFEN(text string) bool {
	if p.Shape().Rows > 1 && !strings.Contains(text, "/") {
		return false
	}
	parts := fen.FindStringSubmatch(text)
	return parts != nil && (strings.Contains(parts[1], "/") || (p.Shape().Rows == 1 && parts[2] != ""))
}

func (p parser) readFEN(text string) (Position, string, error) {
	if !p.isFEN(text) {
		return Position{}, "", errors.New("it is not FEN, such as 7/7/7/7/3y3/2yrr2 r")
	}
	if cmp.Or(p.Cells, rowsDown) != rowsDown {
		return Position{}, "", errors.New("a FEN runs by rows from the top, and in no other order")
	}
	parts := fen.FindStringSubmatch(text)
	cells, mover, rest := parts[1], parts[2], parts[3]
	room := board.MaxCells + 1
	drawn := digits.ReplaceAllStringFunc(cells, func(run string) string {
		empty, _ := strconv.Atoi(run) // Too large a number becomes the largest.
		empty = min(empty, room)
		room -= empty
		return strings.Repeat(".", empty)
	})
	if room == 0 {
		return Position{}, "", errors.New("it has more than 1,000,000 cells")
	}
	p.Format = fenForm
	p.Cells = rowsDown
	position, err := p.readRows(strings.Split(drawn, "/"), symbols)
	if err != nil || mover == "" || position.Board.Over() {
		return position, rest, err
	}
	starterMoves := strings.ContainsAny(mover, "rxRX") == position.starter.in("rx")
	if starterMoves != (position.Board.Turn() == board.X) {
		err = fmt.Errorf("it says that %s moves, but after %d pieces the other does", mover, position.Invented)
		if p.First == "" {
			err = unclear(err, startsRemedy('y'), startsRemedy('o'))
		}
	}
	return position, rest, err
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
