package notation

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// failedCell is what a spreadsheet puts where a formula failed. It is no comment.
	failedCell = regexp.MustCompile(`^#(?:[A-Z/0]+[!?]|N/A)`)
	// inQuotes matches a first field in quotes, and the rest.
	inQuotes = regexp.MustCompile(`^(?:"([^"']*)"|'([^"']*)')($|[,;\t ].*)`)
	// reals matches whole numbers as an array of floats prints them.
	reals    = regexp.MustCompile(`^\d+\.0+(?:[,;\t ]+\d+\.0+)*$`)
	fraction = regexp.MustCompile(`\.0+`)
	headings = regexp.MustCompile(`^"?[A-Za-z_][\w" ]*(?:([,;\t])[\w" ]*)*$`)
)

// isPadding reports whether a line is a comment, the fence around a quoted
// picture, or a spreadsheet's empty row.
func isPadding(text string) bool {
	return strings.HasPrefix(text, "#") && !failedCell.MatchString(text) || strings.HasPrefix(text, "```") ||
		strings.HasPrefix(text, "sep=") || text != "" && strings.Trim(text, ",; \t") == ""
}

// table says which field of a line is the position, as a heading has named it.
type table struct {
	separator    rune // 0 without a heading
	field, width int
}

func findTable(heading string) (table, bool) {
	parts := headings.FindStringSubmatch(heading)
	if parts == nil {
		return table{}, false
	}
	found := table{separator: rune((parts[1] + "\t")[0])}
	names := strings.Split(strings.ToLower(heading), string(found.separator))
	found.width, found.field = len(names), slices.IndexFunc(names, func(name string) bool {
		return slices.Contains([]string{"moves", "position", "pos", "fen"}, strings.Trim(name, `" `))
	})
	return found, found.field >= 0
}

// readField reads a line of a table. Its other fields are the rest.
func (o Options) readField(t table, text string) (Position, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes = t.separator, true
	fields, err := reader.Read()
	if err != nil || len(fields) <= t.field {
		return Position{}, fmt.Errorf("it has no field %d, which the heading calls the position", t.field+1)
	}
	if len(fields) > t.width {
		return Position{}, fmt.Errorf("it has %d fields and the heading %d: put the moves in quotes", len(fields), t.width)
	}
	read, moves := o.readLine, strings.TrimSpace(fields[t.field])
	if strings.HasPrefix(moves, "[") && strings.HasSuffix(moves, "]") {
		read = o.readList
	}
	position, err := read(moves)
	position.Rest = strings.Join(slices.Delete(fields, t.field, t.field+1), string(t.separator))
	return position, err
}

// readQuoted reads a line that starts with a field in quotes. That is a whole
// list, or else the first of many quoted moves or cells.
func (o Options) readQuoted(text, field, rest string) (Position, error) {
	if field != "" && !strings.ContainsAny(field, ",;\t ") {
		return o.readLine(unquote.Replace(text))
	}
	position, err := o.readLine(field)
	rest = trimRest(rest)
	if rest != "" {
		position.Rest = rest
	}
	return position, err
}
