package notation

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

const (
	alphabet = "abcdefghijklmnopqrstuvwxyz"
	site     = "connect4.gamesolver.org"
)

var (
	// lettered matches letters with nothing between them, and spelt one move of them.
	lettered = regexp.MustCompile(`^(?:[a-zA-Z]+|(?:[a-zA-Z]\d+)+)$`)
	spelt    = regexp.MustCompile(`[a-zA-Z]\d*`)
	unquote  = strings.NewReplacer(`"`, "", "'", "")
	link     = regexp.MustCompile(`^<?(?:https?://|[\w./-]*\?(?:\S*&)?pos=|` + regexp.QuoteMeta(site) + `)`)

	errNoZero    = errors.New("there is no column 0")
	zeroRemedies = []remedy{
		{"columns count from 0", "--zero-based", func(o *Options) { o.ZeroBased = true }},
		{"the 0 is a slip", "--zero-based=false", func(o *Options) { o.OneBased = true }},
	}
)

// readAs reads a position at the start of a line, and returns what follows it.
func (p parser) readAs(form Format, text string) (position Position, rest string, err error) {
	switch {
	case p.isEmptyBoard(text):
		position, err = p.play(nil)
		return position, text[len(Startpos):], err
	case form == linkForm:
		return p.readLink(text)
	case form == fenForm:
		return p.readFEN(text)
	case bracketed.MatchString(text) && strings.Contains(text, "]"):
		end := strings.LastIndex(text, "]") + 1
		position, err = p.readList(text[:end], false)
		return position, text[end:], err
	}
	return p.readMoves(form == lettersForm, text)
}

// isEmptyBoard reports whether a text is startpos with no moves after it, but perhaps a score.
func (p parser) isEmptyBoard(text string) bool {
	first := firstWord(text)
	if !strings.EqualFold(first, Startpos) {
		return false
	}
	note := noteWords(text[len(first):])
	return len(note) == 0 || p.isScore(note[0])
}

// readWhole reads a text that has nothing but a position.
func (p parser) readWhole(form Format, text string) (Position, error) {
	position, rest, err := p.readAs(form, strings.TrimSpace(text))
	rest = strings.Trim(rest, separators)
	if err == nil && rest != "" {
		err = fmt.Errorf("%.20q after the position is no move", rest)
	}
	return position, err
}

// readMoves reads a run, as 4453 or ddec, or a list with one separator throughout.
func (p parser) readMoves(letters bool, text string) (position Position, rest string, err error) {
	first := firstWord(text)
	if first == "" || isNumber(first) == letters || (letters && !p.isLettered(first)) {
		return Position{}, "", fmt.Errorf("move 1: %w", p.noColumn(text, letters))
	}
	words, rest := []string{first}, text[len(first):]
	hasComma := strings.HasPrefix(rest, ",")
	isWideMove := !letters && len(first) == 2 && hasComma && !strings.HasPrefix(rest, ",-")
	if p.isOneMove(first) || isWideMove {
		words, rest, err = p.splitList(first, rest)
	}
	if len(words) == 1 && letters {
		words = spelt.FindAllString(first, board.MaxCells+1)
	} else if len(words) == 1 && !isWideMove { // 12 is two moves on any board.
		words = strings.SplitN(first, "", board.MaxCells+2)
	}
	if rest != "" && !strings.ContainsAny(rest[:1], separators+"#") {
		err = fmt.Errorf("%.20q after the moves is not a column", rest)
	}
	position, playErr := p.play(words)
	if isWideMove && !p.isColumn(first) && p.Field == "" {
		playErr = unclear(playErr, fieldRemedy("1"))
	}
	typed := strings.ReplaceAll(strings.TrimSuffix(text, rest), ", ", ",")
	needsComma := len(words) == 1 && hasComma
	if !p.ZeroBased && !needsComma && strings.Trim(typed, ",0123456789") == "" {
		position.typed = typed
	}
	return position, rest, cmp.Or(playErr, err)
}

// splitList takes the moves that follow the first one. It refuses a list that seems to
// go on after a slip.
func (p parser) splitList(first, text string) (words []string, rest string, err error) {
	isMove := func(word string) bool {
		return isNumber(word) == isNumber(first) && (isNumber(word) || p.isOneMove(word))
	}
	separator, _ := cutSeparator(text)
	words, rest = []string{first}, text
	for len(words) <= board.MaxCells {
		between, after := cutSeparator(rest)
		word := firstWord(after)
		if between != separator || len(between) > 1 || !isMove(word) {
			break
		}
		words, rest = append(words, word), after[len(word):]
	}
	if note := noteWords(rest); len(note) == 0 || p.isScore(note[0]) && !isNumber(note[0]) {
		return words, rest, nil // After a score such as -2, numbers are no moves.
	}
	note, _, _ := strings.Cut(rest, "#")
	for _, part := range strings.Split(note, separator[:1])[1:] {
		if word := firstWord(strings.TrimSpace(part)); isMove(word) && p.isOneMove(word) {
			err = errors.New("the separator changes, or a move is missing: put the same one between all moves, and # before a note")
		}
	}
	return words, rest, err
}

// cutSeparator returns the separator that a text starts with, without any spaces around it.
func cutSeparator(text string) (separator, after string) {
	after = strings.TrimLeft(text, separators)
	return cmp.Or(strings.Trim(strings.TrimSuffix(text, after), " "), " "), after
}

// noteWords returns the words of a text, up to any comment.
func noteWords(text string) []string {
	note, _, _ := strings.Cut(text, "#")
	return strings.FieldsFunc(note, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// firstWord returns the number or the word that a text starts with, or "".
func firstWord(text string) string {
	rest := strings.TrimLeft(text, "0123456789")
	if rest == text {
		rest = strings.TrimLeft(text, "0123456789"+alphabet+strings.ToUpper(alphabet))
	}
	return text[:len(text)-len(rest)]
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// isOneMove reports whether a word has the length of one move.
func (p parser) isOneMove(word string) bool {
	if isNumber(word) {
		return len(word) <= len(strconv.Itoa(p.Shape().Cols))
	}
	return word != "" && spelt.FindString(word) == word
}

// isLettered reports whether a word is letters or cell names of the board.
func (p parser) isLettered(word string) bool {
	columns := alphabet[:min(p.Shape().Cols, len(alphabet))]
	return lettered.MatchString(word) && strings.Trim(strings.ToLower(word), "0123456789"+columns) == ""
}

// isScore reports whether solve may print a word as a score.
func (p parser) isScore(word string) bool {
	if word == "-" || word == "unknown" {
		return true
	}
	score, err := strconv.Atoi(word)
	return err == nil && score <= (p.Shape().Cells()+1)/2
}

// left returns the number of the left column.
func (p parser) left() int {
	if p.ZeroBased {
		return 0
	}
	return 1
}

// column returns the column that one move names, from 0, or -1 if the board has none such.
func (p parser) column(move string) int {
	col := -1
	if number, err := strconv.Atoi(move); err == nil {
		col = number - p.left()
	} else if p.isOneMove(move) {
		col = strings.Index(alphabet, strings.ToLower(move[:1]))
	}
	if col >= p.Shape().Cols {
		return -1
	}
	return max(col, -1)
}

func (p parser) isColumn(word string) bool { return isNumber(word) && p.column(word) >= 0 }

func (p parser) noColumn(word string, letters bool) error {
	columns := fmt.Sprint(p.left(), " to ", p.Shape().Cols-1+p.left())
	switch {
	case letters:
		return fmt.Errorf("%.20q is not a column from a to %c", word, alphabet[min(p.Shape().Cols, len(alphabet))-1])
	case word == "0" && !p.OneBased:
		return doubt(fmt.Errorf("%w, only %s", errNoZero, columns), zeroRemedies...)
	case isNumber(word):
		return fmt.Errorf("there is no column %.20s, only %s", word, columns)
	}
	return fmt.Errorf("%.20q is not a column from %s", word, columns)
}

// play returns the game of some moves.
func (p parser) play(moves []string) (Position, error) {
	b, err := board.New(p.Shape())
	for i := 0; i < len(moves) && err == nil; i++ {
		err = p.drop(b, moves[i])
	}
	return Position{Board: b}, err
}

// drop plays a number or a letter. The row after the first letter shows whether row 1 is the top.
func (p *parser) drop(b *board.Board, move string) error {
	ply, col := b.Played()+1, p.column(move)
	switch {
	case col < 0:
		return fmt.Errorf("move %d: %w", ply, p.noColumn(move, spelt.MatchString(move)))
	case b.Over():
		return fmt.Errorf("move %d: the game is already over", ply)
	case b.Drop(col) != nil:
		return fmt.Errorf("move %d: column %s is full", ply, move)
	case isNumber(move) && !p.ZeroBased && !p.OneBased:
		p.seen.highest = max(p.seen.highest, col+1)
	}
	if isNumber(move) || len(move) == 1 {
		return nil
	}
	if ply == 1 {
		p.fromTop = move[1:] == strconv.Itoa(b.Shape().Rows)
	}
	row := b.Height(col)
	if p.fromTop {
		row = b.Shape().Rows + 1 - row
	}
	if move[1:] != strconv.Itoa(row) {
		return fmt.Errorf("move %d: %.20q is not where the piece lands, which is %c%d", ply, move, move[0], row)
	}
	return nil
}

// readLink reads the pos of an address. It is on the standard board, and counts from 1.
func (p parser) readLink(text string) (position Position, rest string, err error) {
	address := text[:strings.IndexAny(text+" ", " \t,;")]
	parsed, err := url.Parse(strings.Trim(address, "<>"))
	isHome := strings.Contains(address, site) && !strings.Contains(address, "?")
	if err != nil || (!isHome && !parsed.Query().Has("pos")) {
		return position, "", errors.New("a link must have its moves after ?pos=")
	}
	shape, err := p.shapeShowing(board.Standard())
	if err != nil {
		return position, "", err
	}
	position.Board, err = board.Parse(shape, parsed.Query().Get("pos"))
	return position, text[len(address):], err
}
