package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	rowLabel  = regexp.MustCompile(`^\d+\s*(\|.*\|)$|^\d+:?\s+([^\d]+)$`)
	wholeReal = regexp.MustCompile(`(\d)\.0*`)
	// quotedBlank is an empty cell in a list of strings, or in brackets of its own.
	quotedBlank = strings.NewReplacer(`' '`, ".", `" "`, ".", `''`, ".", `""`, ".", "[ ]", ".", "( )", ".", "None", ".", "null", ".")
)

// splitRow returns the cells of a line of a picture, or nil if it is none.
func splitRow(text string) []symbol {
	if label := rowLabel.FindStringSubmatch(text); label != nil {
		text = label[1] + label[2]
	}
	inner := strings.TrimSuffix(strings.TrimPrefix(text, "|"), "|")
	if !strings.Contains(inner, "|") {
		return symbols(inner)
	}
	var row []symbol
	for ruled := range strings.SplitSeq(inner, "|") {
		cell := symbols(ruled)
		if strings.TrimSpace(ruled) == "" {
			cell = []symbol{' '}
		}
		if len(cell) != 1 {
			return nil
		}
		row = append(row, cell[0])
	}
	return row
}

// symbols returns the cells in a text that has nothing else but punctuation.
func symbols(text string) (cells []symbol) {
	if strings.ContainsAny(text, "3456789") {
		return nil
	}
	text = wholeReal.ReplaceAllString(quotedBlank.Replace(text), "$1")
	for _, r := range strings.ReplaceAll(text, "-1", string(minusOne)) {
		switch cell := symbol(unicode.ToLower(r)); {
		case cell.in(" \t,;'\"[]()"):
		case cell.in(blanks + neutrals + pieces):
			cells = append(cells, cell)
		default:
			return nil
		}
	}
	return cells
}

func only(row []symbol, set string) bool {
	return !slices.ContainsFunc(row, func(cell symbol) bool { return !cell.in(set) })
}

// isRule reports whether a line is only a part of a picture's frame.
func isRule(text string) bool {
	drawn := func(r rune) bool { return r >= '─' && r <= '╿' || strings.ContainsRune(`+-=_|:~‾/\ `, r) }
	return len(text) > 2 && strings.Trim(text, "| ") != "" && !strings.ContainsFunc(text, func(r rune) bool { return !drawn(r) })
}

// countLabels returns how many columns a line names in order, as "1 2 3 4" and
// "abcd" do, or 0 if it is anything else.
func countLabels(text string) int {
	if start := strings.TrimLeft(text, "|[( "); start == "" || !strings.ContainsAny(start[:1], "01aA") {
		return 0
	}
	labels := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !inWord(r) })
	if len(labels) == 1 {
		labels = strings.SplitN(labels[0], "", len(alphabet)+1)
	}
	first := strings.Index("01", labels[0])
	for i, label := range labels {
		if first >= 0 && label != strconv.Itoa(first+i) || first < 0 && (i >= len(alphabet) || label != alphabet[i:i+1]) {
			return 0
		}
	}
	return len(labels)
}
