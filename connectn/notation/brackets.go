package notation

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	// bracketed matches the start of a value in JSON or Python, and what leads up to it.
	bracketed = regexp.MustCompile(`^((?:\w+\s*=\s*)?(?:(?:\w+\.)?(?:array|tensor)\()?)[\[{(]`)
	innerList = regexp.MustCompile(`[\[(][^\[\]()]*[\])]`)
	quotedRow = regexp.MustCompile(`"[^"]{3,}"|'[^']{3,}'`)
	boxedCell = regexp.MustCompile(`^[\[(].[\])] ?[\[(].[\])]`)
	unquote   = strings.NewReplacer(`"`, "", "'", "", "\n", " ")
)

// isBoxedRow reports whether a line in brackets can be one row of a picture:
// "[ ][X][O]", or "[0, 1, 2]" with the other rows on lines of their own.
func isBoxedRow(text string) bool {
	return boxedCell.MatchString(text) || innerList.FindString(text) == strings.TrimSuffix(text, ",")
}

// takeBrackets takes a value, which starts at an offset in the next line, up to
// its closing bracket.
func (s *stream) takeBrackets(offset int) []reading {
	var value strings.Builder
	var nesting nesting
	for previous := ""; ; offset = 0 {
		next, ok := s.lines.peek(0, forEver)
		if !ok || previous != "" && !continues(previous, next, value.String()[0]) {
			return one(Position{}, errors.New("a bracket is not closed: is the line cut short?"))
		}
		s.lines.skip(1)
		text := next.text[offset:]
		if next.tooLong || value.Len()+len(text) > MaxText {
			return one(Position{}, errTooLong)
		}
		if end := nesting.closes(text); end >= 0 {
			return s.readValue(value.String()+text[:end], trimRest(strings.TrimPrefix(text[end:], ")")))
		}
		value.WriteString(text + "\n")
		if text != "" {
			previous = text
		}
	}
}

// continues reports whether next can be more of an unfinished value, so that a
// line that is cut short does not swallow those after it.
func continues(previous string, next line, opener byte) bool {
	if next.text == "" {
		return true
	}
	if opener == '{' && next.indent == "" && next.text[0] == '{' {
		return false
	}
	return strings.ContainsAny(previous[len(previous)-1:], ",:[]{}(") || strings.ContainsAny(next.text[:1], "]})")
}

// nesting is the number of open brackets.
type nesting int

// closes returns the offset after the bracket that closes the first, or -1.
func (n *nesting) closes(text string) int {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{' || c == '(':
			*n++
		case c == ']' || c == '}' || c == ')':
			*n--
			if *n == 0 {
				return i + 1
			}
		}
	}
	return -1
}

func (s *stream) readValue(value, rest string) (readings []reading) {
	if strings.ContainsAny(rest[:min(1, len(rest))], "[{") {
		return one(Position{}, errors.New("a second value follows on its line: give each a line of its own"))
	}
	if value[0] == '{' {
		return s.readObject(value)
	}
	var objects []json.RawMessage
	if inner := strings.TrimSpace(value[1:]); inner[0] != '{' {
		position, err := s.readList(value)
		position.Rest = rest
		return one(position, err)
	}
	if err := json.Unmarshal([]byte(value), &objects); err != nil {
		return one(Position{}, fmt.Errorf("it is not JSON: %w", err))
	}
	for _, object := range objects {
		readings = append(readings, s.readObject(string(object))...)
	}
	return readings
}

// readList reads a list of rows, of moves or of cells, with its brackets.
func (o Options) readList(list string) (Position, error) {
	inner := strings.TrimSpace(list[1 : len(list)-1])
	lists := innerList.FindAllString(inner, -1)
	if quoted := quotedRow.FindAllString(inner, -1); lists == nil && len(quoted) > 1 && symbols(quoted[0]) != nil && strings.ContainsAny(quoted[0], blanks[1:]) {
		lists = quoted
	}
	if lists != nil {
		var rows [][]symbol
		for i, text := range lists {
			rows = append(rows, symbols(strings.ReplaceAll(text, "\n", " ")))
			if rows[i] == nil {
				return Position{}, fmt.Errorf("row %d of the list, %.40q, is not cells such as 0, 1 and 2: give a list of moves a line of its own", i+1, text)
			}
		}
		return o.readPicture(picture{rows: rows})
	}
	moves := strings.TrimSpace(unquote.Replace(inner))
	position, err := o.readMovesOnly(moves)
	if cells := symbols(moves); err != nil && len(cells) == o.Shape().Cells() {
		return o.readRows(byRows(cells, o.Shape()), drawing{})
	}
	return position, err
}

// readMovesOnly reads what is in the brackets of a list, where nothing is a score.
func (o Options) readMovesOnly(moves string) (Position, error) {
	fields := strings.FieldsFunc(moves, func(r rune) bool { return strings.ContainsRune(", ;\t", r) })
	if len(fields) > 0 {
		moves = strings.Join(fields, ",") + ","
	}
	position, err := o.readLine(moves)
	position.typed = ""
	if err == nil && position.Rest != "" {
		err = fmt.Errorf("%.20q in the list is not a column: give each position a line of its own", position.Rest)
	}
	return position, err
}
