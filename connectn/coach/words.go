package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

const (
	// mostWords is the longest reason that a person takes in at once.
	mostWords = 35
	// longestList is the most columns that a reason spells out.
	longestList = 5
)

// brief puts sentences together, and leaves off the last ones if there are too many words.
func brief(sentences ...string) string {
	words := strings.Fields(strings.Join(sentences, " "))
	for end := min(len(words), mostWords); end > 0; end-- {
		if strings.HasSuffix(words[end-1], ".") {
			return strings.Join(words[:end], " ")
		}
	}
	return strings.Join(words, " ")
}

// nameGroup names a group, whose cells may come in any order: "row 2, columns 2 to 5".
// A diagonal rises or falls from left to right.
func nameGroup(group []board.Cell) string {
	first, last := slices.MinFunc(group, leftToRight), slices.MaxFunc(group, leftToRight)
	switch {
	case first == last:
		return nameCell(first)
	case first.Col == last.Col:
		return fmt.Sprintf("column %d, rows %d to %d", first.Col+1, first.Row+1, last.Row+1)
	case first.Row == last.Row:
		return fmt.Sprintf("row %d, columns %d to %d", first.Row+1, first.Col+1, last.Col+1)
	case first.Row < last.Row:
		return "the rising diagonal from " + nameCell(first)
	default:
		return "the falling diagonal from " + nameCell(first)
	}
}

func leftToRight(a, b board.Cell) int { return cmp.Or(a.Col-b.Col, a.Row-b.Row) }

func nameCell(c board.Cell) string { return fmt.Sprintf("column %d, row %d", c.Col+1, c.Row+1) }

func nameColumns(cols ...int) string {
	if len(cols) == 1 {
		return fmt.Sprint("column ", cols[0]+1)
	}
	return "columns " + list(cols, "and")
}

// nameThreats names the columns of the first few of what may be very many cells.
func nameThreats(threats []board.Cell) string {
	var cols []int
	for _, c := range threats[:min(len(threats), longestList)] {
		cols = append(cols, c.Col)
	}
	return nameColumns(cols...)
}

// list makes "1, 2 and 3" of one column or more.
func list(cols []int, conjunction string) string {
	names := make([]string, len(cols))
	for i, col := range cols {
		names[i] = strconv.Itoa(col + 1)
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
