package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"dropline/connectn/board"
)

// picture is the lines of a drawn board.
type picture struct {
	rows    [][]symbol
	end     int // how far ahead the line after it is
	size    int // in bytes
	labels  int // how many columns the line above it names
	framed  bool
	classic bool   // whether it is dropline's own frame
	verdict string // that frame's last line
}

// Bare digits may as well be lists of moves. Unless they have the size that is
// expected, they are a picture only between these sizes.
const fewestDigits, mostDigitRows = 4, 32

// takePicture takes the picture that starts at the next line, if one does.
func (s *stream) takePicture() (reading, bool) {
	p, ok := s.findPicture(0)
	if !ok {
		return reading{}, false
	}
	s.lines.skip(p.end)
	position, err := s.readPicture(p)
	return reading{position, err}, true
}

func (o Options) readPicture(p picture) (Position, error) {
	if p.size > MaxText {
		return Position{}, errTooLong
	}
	position, err := o.readRows(p.rows, drawing{})
	switch {
	case errors.Is(err, errFloats):
		err = fmt.Errorf("%w: draw the top row first, and leave an empty line between pictures", err)
	case err == nil && strings.HasSuffix(p.verdict, "won!") && position.Board.Winner() == board.Empty:
		err = fmt.Errorf("it says %q, but nobody has %d in a row: say how many win with --n", p.verdict, position.Board.Shape().N)
	}
	return position, err
}

// findPicture looks for a picture from a line ahead, and takes nothing.
func (s *stream) findPicture(from int) (picture, bool) {
	p := picture{end: from}
	first, _ := s.lines.peek(from, noWait)
	if opening := bracketed.FindString(first.text); opening != "" && !isBoxedRow(first.text) {
		return p, false
	}
	switch labels := countLabels(first.text); {
	case first.text == "X" || first.text == "O":
		p.classic, p.framed = true, true
		p.end++
	case labels > 2 && (labels > 3 || splitRow(first.text) == nil):
		p.labels = labels
		p.end++
	case !isRule(first.text) && !s.mayStartPicture(first.text):
		return p, false
	}
	s.gatherRows(&p)
	if shape := s.Shape(); p.classic && shape.Cols == 1 && len(p.rows) == shape.Rows-1 { // It was no play piece, but the top row.
		p.rows = slices.Insert(p.rows, 0, splitRow(first.text))
	}
	p.dropRules()
	if !s.isPicture(p) {
		return p, false
	}
	if last, ok := s.lines.peek(p.end, noWait); ok && p.classic && (strings.HasSuffix(last.text, " won!") || last.text == "Tie Game") {
		p.verdict = last.text
		p.end++
	}
	return p, true
}

// mayStartPicture reports whether a line can be a top row. A full one ends the
// game, so if it is moves as well, it is moves.
func (s *stream) mayStartPicture(text string) bool {
	if text == "" || text[0] > '2' && isDigit(rune(text[0])) && !strings.ContainsAny(text, "|.*_") {
		return false
	}
	row := splitRow(text)
	if row == nil || len(row) == 1 && s.Shape().Cols > 1 {
		return false
	}
	if shape := s.Shape(); len(row) >= max(shape.Cells(), shape.Cols+1) && len(row) <= shape.Cells()+1 && only(row, "012"+string(minusOne)) {
		return false // It is all the cells, perhaps with a label, and so are the lines below.
	}
	_, err := s.readLine(text)
	return err != nil || slices.Contains(row, '0') || !only(row, pieces+"-") && !isDigit(rune(text[0])) || rowLabel.MatchString(text) && len(row) > 2
}

// gatherRows adds rows, rules and a line of labels for as long as they come.
func (s *stream) gatherRows(p *picture) {
	const mostRules = 6 // besides one for each row
	for footed, rules := false, 0; p.size <= MaxText; p.end++ {
		next, ok := s.lines.peek(p.end, s.patience(p))
		if !ok || next.tooLong {
			return
		}
		row, width := splitRow(next.text), p.width()
		switch {
		case p.isDigits() && (len(row) != width && only(row, "012") && row != nil || len(p.rows) > max(mostDigitRows, s.Shape().Rows)):
			return
		case row != nil && !footed && (len(row) > 1 || width <= 1):
			p.rows = append(p.rows, row)
			p.framed = p.framed || strings.HasPrefix(next.text, "|")
		case isRule(next.text) && rules < mostRules+len(p.rows):
			p.framed = true
			rules++
		case width > 0 && !footed && countLabels(next.text) == width:
			footed = true
		case width == 0 && p.labels == 0 && countLabels(next.text) > 2:
			p.labels = countLabels(next.text)
		default:
			return
		}
		p.size += len(next.text) + 1
	}
}

// patience waits for the rows that must come, but not for those that only may.
func (s *stream) patience(p *picture) time.Duration {
	if shape := s.Shape(); len(p.rows) == 0 || p.isDigits() || p.width() == shape.Cols && len(p.rows) >= shape.Rows {
		return briefly
	}
	return forEver
}

func (p *picture) width() int {
	if len(p.rows) == 0 {
		return 0
	}
	return len(p.rows[len(p.rows)-1])
}

func (p *picture) isDigits() bool { return len(p.rows) > 0 && !p.framed && only(p.rows[0], "012") }

// dropRules drops the lines of dashes that are no rows of empty cells.
func (p *picture) dropRules() {
	dashed := func(row []symbol) bool { return only(row, "-_") }
	last := len(p.rows) - 1
	for last >= 0 && dashed(p.rows[last]) {
		last--
	}
	if last < 0 {
		return
	}
	p.rows = p.rows[:last+1]
	width := p.width()
	otherBlank := slices.ContainsFunc(p.rows, func(row []symbol) bool { return !only(row, pieces+"-_") })
	p.rows = slices.DeleteFunc(p.rows, func(row []symbol) bool { return dashed(row) && (otherBlank || len(row) != width) })
}

func (s *stream) isPicture(p picture) bool {
	shape := s.Shape()
	expected := len(p.rows) == shape.Rows && p.width() == shape.Cols
	switch {
	case len(p.rows) == 0, p.labels > 0 && p.labels != p.width():
		return false
	case !p.isDigits():
		return len(p.rows) > 1 || expected || p.classic
	case !slices.Contains(p.rows[0], '0'), !expected && (min(len(p.rows), p.width()) < fewestDigits || len(p.rows) > mostDigitRows):
		return false
	case !s.ZeroBased:
		return true
	}
	// Every row may be a game as well, unless it overfills the left column.
	_, err := s.readPicture(p)
	return err == nil && len(p.rows) > 1 || p.width() > shape.Rows && only(p.rows[0], "0")
}
