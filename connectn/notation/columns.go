package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// readColumns reads columns as numbers: a run of digits, or a list.
func (o Options) readColumns(text string) (Position, error) {
	b, err := board.New(o.Shape())
	if err != nil || text == "" {
		return Position{Board: b}, err
	}
	words := splitWords(text)
	if len(words) == 0 || words[0].start > 0 {
		return Position{}, o.notColumn(b, strings.Fields(text)[0])
	}
	position := Position{Board: b}
	list := leadingList(words, word.isNumber)
	if o.isList(text, list, len(list) < len(words), &position) {
		err = o.playList(text, words, len(list), &position)
	} else {
		err = o.playRuns(text, words, &position)
	}
	if o.ZeroBased {
		position.typed = ""
	}
	return position, err
}

// isList tells "4 4 12" and "12," from a run of digits with a score after it.
func (o Options) isList(text string, list []word, more bool, position *Position) bool {
	first, widest := list[0].text, len(strconv.Itoa(o.Shape().Cols))
	switch {
	case !list[0].isNumber():
		return false
	case len(list) == 1:
		return strings.HasPrefix(text[len(first):], ",") && (len(first) <= widest || len(first) == 2 && !more)
	case strings.TrimSpace(list[1].after) != "":
		if len(list) == 2 && o.Shape().Cols > 9 && strings.HasPrefix(text, first+", ") { // So a lone move is printed there.
			position.assume("%s, %s is taken for two moves: for a move and its score, put # before the score", first, list[1].text)
		}
		return len(first) <= max(widest, 2)
	case len(list) > 2:
		return len(first) <= widest
	case !o.isColumn(first):
		return false
	}
	second := list[1].text
	switch {
	case o.isColumn(second) && !more:
		position.assume("%s %s is taken for two moves: for moves and a score, put # before the score", first, second)
		return true
	case second == "0":
		position.assume("the 0 is taken for a score: if columns count from 0, say --zero-based")
	case len(second) <= widest:
		position.assume("%s is taken for a score: if it is a move, put a comma before it", second)
	}
	return false
}

func (o Options) playList(text string, words []word, n int, position *Position) error {
	if n > 1 && strings.Count(words[1].after, ",") > 1 {
		return errors.New("move 2 is missing between two commas")
	}
	for _, w := range words[:n] {
		if err := o.dropNumber(position.Board, w.text); err != nil {
			return err
		}
	}
	if end := words[n-1].end; n == 1 || words[1].after == "," {
		position.typed = strings.ReplaceAll(text[:end], " ", "")
		if n == 1 || text[end:] == "," || strings.HasPrefix(text[end:], ", ") && !strings.Contains(text[:end], " ") {
			position.typed += ","
		}
	}
	err := position.endList(text, words, n, word.isNumber)
	if errors.Is(err, errNotMove) {
		return o.notColumn(position.Board, words[n].text)
	}
	return err
}

// playRuns plays a digit a move: the first word, or all if they are groups, as
// in "44 53 12".
func (o Options) playRuns(text string, words []word, position *Position) error {
	noScore := func(w word) bool {
		score, err := strconv.Atoi(w.text)
		return w.isNumber() && (err != nil || score > o.topScore())
	}
	runs := words[:1]
	switch {
	case areGroups(words) && slices.ContainsFunc(words[1:], noScore):
		runs = words
		position.assume("every group of digits is taken for moves: put # before what is not")
	case len(words) > 1 && words[1].after == "" && noScore(words[1]) && position.Assumed == "":
		position.assume("%.20q is taken for a note: if it is more moves, leave the space out", words[1].text)
	}
	for _, run := range runs {
		for _, digit := range run.text {
			if err := o.dropNumber(position.Board, string(digit)); err != nil {
				return err
			}
		}
		position.typed += run.text
	}
	position.Rest = trimRest(text[runs[len(runs)-1].end:])
	if len(words) > len(runs) && !strings.ContainsAny(text[runs[len(runs)-1].end:words[len(runs)].start], " \t,;|:") {
		return o.notColumn(position.Board, text[runs[len(runs)-1].end:words[len(runs)].end])
	}
	return nil
}

// areGroups reports whether three or more words are digits, as many in each but the
// last. Two are more often moves and some number.
func areGroups(words []word) bool {
	const mostGroups = 1000
	for i, w := range words {
		short := len(words[0].text) - len(w.text)
		if !w.isNumber() || w.after != "" || short < 0 || short > 0 && i < len(words)-1 || i == mostGroups {
			return false
		}
	}
	return len(words) > 2 && len(words[0].text) > 1
}

// left returns the number of the left column.
func (o Options) left() int {
	if o.ZeroBased {
		return 0
	}
	return 1
}

func (o Options) isColumn(text string) bool {
	number, err := strconv.Atoi(text)
	return err == nil && number >= o.left() && number-o.left() < o.Shape().Cols
}

// dropNumber plays a column, and speaks of it as the user counts.
func (o Options) dropNumber(b *board.Board, text string) error {
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return o.notColumn(b, text)
	}
	col, cols := int(number)-o.left(), b.Shape().Cols
	switch {
	case b.CanDrop(col) || b.Over():
		err = b.Drop(col)
	case col < 0:
		err = fmt.Errorf("there is no column 0, only 1 to %d: if columns count from 0, say --zero-based", cols)
	case col >= cols:
		err = fmt.Errorf("there is no column %d, only %d to %d", number, o.left(), cols-1+o.left())
	default:
		err = fmt.Errorf("column %d is full", number)
	}
	if err != nil {
		return fmt.Errorf("move %d: %w", b.Played()+1, err)
	}
	return nil
}

func (o Options) notColumn(b *board.Board, text string) error {
	if strings.Contains(text, "\x00") {
		return errors.New("it is not UTF-8 text: save it as UTF-8, or as UTF-16 with a byte-order mark")
	}
	return fmt.Errorf("move %d: %.20q is not a column from %d to %d", b.Played()+1, text, o.left(), b.Shape().Cols-1+o.left())
}
