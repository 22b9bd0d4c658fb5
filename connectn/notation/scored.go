package notation

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// loneScore matches one move and a score that is a plain number, perhaps with best play.
	loneScore  = regexp.MustCompile(`^\d\d?,?[ \t]+(\d+)( \d+ [\d,]{3,})?$`)
	quotedList = regexp.MustCompile(`^"\w\w?(?:[ ,;]+\w\w?)+"`)
)

// withoutQuotes puts a quoted list in brackets, so that it still ends where they did.
func withoutQuotes(text string) string {
	if list := quotedList.FindString(text); list != "" {
		text = "[" + strings.Join(noteWords(list), " ") + "]" + text[len(list):]
	}
	return unquote.Replace(text)
}

// takeLine takes a line of moves, a link or a FEN, with its note.
func (r *reader) takeLine() (Position, error) {
	if r.Format != scoredForm {
		position, rest, err := r.readAs(r.Format, withoutQuotes(r.first.text))
		position.addNote(rest)
		return position, err
	}
	row := splitFields(r.first.text, cmp.Or(r.table.separator, ' '))
	if r.isScore(r.first.text) && r.first.raw[0] == ' ' {
		return Position{}, errors.New("it has a score and no moves: write startpos for the empty board")
	}
	startsList := len(row) > 1 && r.isColumn(strings.Trim(row[0], ",")) && r.isColumn(strings.Trim(row[1], ","))
	hasComma := strings.HasSuffix(row[0], ",") && r.Shape().Cols <= 9
	if startsList && r.figures > 0 && (hasComma || r.countFigures(row) != r.figures) {
		return Position{}, errors.New("it is not moves and a score, as the lines at the start are")
	}
	position, err := r.readWhole(columnsForm, row[0])
	position.addNote(strings.Join(row[1:], " "))
	return position, err
}

// countFigures counts a row's position, and the scores and moves that follow it.
func (p parser) countFigures(row []string) int {
	count := 1
	for count < len(row) && (p.isScore(row[count]) || isNumber(firstWord(row[count]))) {
		count++
	}
	return count
}

// decideScores finds whether "4 2" is one move and its score, as it is among lines that
// can only be moves and a score.
func (r *reader) decideScores(sample []line) error {
	pairs := 0
	for _, l := range sample {
		text := withoutQuotes(l.text)
		_, rest, err := r.trying().readAs(columnsForm, text)
		note := noteWords(rest)
		separator := ' '
		isScored := err == nil && len(note) > 0 && r.isScore(note[0]) && !strings.HasPrefix(rest, note[0])
		if isScored {
			separator = rune(rest[strings.Index(rest, note[0])-1])
			isScored = !strings.ContainsRune(strings.TrimSuffix(text, rest), separator)
		}
		needsComma := r.Shape().Cols > 9 && strings.Contains(text, " ")
		if lone := loneScore.FindStringSubmatch(text); lone != nil && r.isScore(lone[1]) && (needsComma || r.isOneMove(strings.Fields(text)[0])) {
			pairs++
			separator = rune(text[strings.IndexAny(text, " \t")])
			isScored = lone[2] != "" || (!r.isColumn(lone[1]) && lone[1] != "0")
		}
		if isScored {
			r.Format, r.table.separator = scoredForm, separator
			r.figures = r.countFigures(splitFields(l.text, separator))
			return nil
		}
	}
	if pairs < len(sample) || r.single {
		return nil
	}
	return sample[0].refuse(doubt(errors.New("each line may be two moves, or one and its score"),
		remedy{"they are two moves", "--format columns", func(o *Options) { o.Format = columnsForm }},
		remedy{"the second is a score", "--format scored", func(o *Options) { o.Format = scoredForm }}))
}

// checkIDs refuses lines whose first field may be an id: a later one is a game too, or they count up.
func (r *reader) checkIDs(sample []line) error {
	cause := errors.New("the first field may be an id")
	if i := slices.IndexFunc(sample, func(l line) bool { return r.hasLaterGame(withoutQuotes(l.text)) }); i >= 0 {
		return r.refuse(sample[i], whichField(cause, len(noteWords(sample[i].text))))
	}
	from, _ := strconv.Atoi(firstWord(sample[0].text))
	for i, l := range sample {
		words := noteWords(l.text)
		counts := len(words) > 1 && words[0] == strconv.Itoa(from+i) && r.isColumn(words[1])
		if !counts || len(sample) < 3 {
			return nil
		}
	}
	return sample[0].refuse(whichField(cause, 2))
}

// hasLaterGame reports whether a later word of a line is a legal game, as long as the first and no score.
func (p parser) hasLaterGame(text string) bool {
	if parts := strings.SplitN(text, " ", 3); len(parts) > 1 && p.isScore(parts[1]) {
		text = parts[0] // A solver's figures or best play follow.
	}
	words := noteWords(text)
	for i := 1; i < min(len(words), mostFields); i++ {
		word := words[i]
		isLong := len(word) >= len(words[0]) && !p.isScore(word) && !p.isOneMove(word)
		if !isLong {
			continue
		}
		if _, _, err := p.trying().readMoves(i == 1 && !isNumber(word), word); err == nil {
			return true
		}
	}
	return false
}
