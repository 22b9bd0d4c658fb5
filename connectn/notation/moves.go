package notation

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

const (
	alphabet = "abcdefghijklmnopqrstuvwxyz"
	// startpos is the empty board, where a blank would be a gap.
	startpos = "startpos"
	site     = "connect4.gamesolver.org"
)

var (
	// lettered matches letters with nothing between them, and spelt one move of them.
	lettered = regexp.MustCompile(`^(?:[a-zA-Z]+|(?:[a-zA-Z]\d+)+)$`)
	spelt    = regexp.MustCompile(`[a-zA-Z]\d*`)
	// listed matches a list of numbers, or of single letters or cells.
	listed = regexp.MustCompile(`^(?:\d+(?:[ \t,;|]+\d+\b)*|[a-zA-Z]\d*(?:[ \t,;|]+[a-zA-Z]\d*\b)*)`)
	// unclearEnd matches a list whose last move is mistyped, and two moves with a note, of which one may be a score.
	unclearEnd = regexp.MustCompile(`^(?:\d )+\d+[a-zA-Z]|^\d\s+\d\s+[a-zA-Z]`)
	// emptyBoard matches startpos with no moves after it, but perhaps a score or a comment.
	emptyBoard = regexp.MustCompile(`^(?i)startpos[ \t,;|:]*(?:$|[-#]|1?\d\b)`)
	gap        = regexp.MustCompile(`[ \t,;|]+`)
	unquote    = strings.NewReplacer(`"`, "", "'", "")
	link       = regexp.MustCompile(`^<?(?:https?://|[\w./-]*\?(?:\S*&)?pos=|` + regexp.QuoteMeta(site) + `)`)
	// spacedScore matches moves and a number with a space between them, whatever else has commas.
	spacedScore = regexp.MustCompile(`^[\d,]*\d +[-\d][^\t]*$`)

	errMayBeID    = errors.New("the moves may be in the first field or a later one: say which, as --field 1 or --field 2")
	errColumnZero = errors.New("if columns count from 0, say --zero-based, and if not, --zero-based=false")
)

// takeLine takes a line of moves, a link or a FEN.
func (r *reader) takeLine() (Position, error) {
	r.take()
	text := unquote.Replace(r.first.text)
	if r.Format == scoredForm {
		return r.readScored(r.first)
	}
	if first := firstWord(text); r.Format != linkForm && r.Format != fenForm && r.mayBeID(first, text[len(first):]) {
		return Position{}, errMayBeID
	}
	position, rest, err := r.readAs(r.Format, text)
	position.addNote(rest)
	return position, err
}

// readScored reads the first field of a line. After a lone move there must be as many figures
// as the start of the text has, or the line may be a list.
func (r *reader) readScored(l line) (Position, error) {
	between := cmp.Or(r.table.separator, scoreSeparator(l.text))
	row := splitFields(l.text, between)
	note := strings.Join(row[1:], " ")
	allColumns := !slices.ContainsFunc(row, func(field string) bool { return !r.isColumn(field) })
	switch {
	case r.figures == 0: // The options named the form.
	case len(row) == 1 && r.isScore(l.text) && l.raw[0] != l.text[0]:
		return Position{}, errors.New("it has a score and no moves: write startpos for the empty board")
	case len(row) == 1:
	case r.mayBeID(row[0], string(between)+note):
		return Position{}, errMayBeID
	case r.isLone(row[0]) && (figures(row) != r.figures || r.figures > 2 && allColumns), !r.isLone(row[0]) && strings.HasSuffix(row[0], ","):
		return Position{}, errors.New("it is not moves and a score, as the lines at the start are")
	}
	position, err := r.readWhole(columnsForm, row[0])
	position.addNote(note)
	return position, err
}

// checkFields refuses lines that start with what may be an id, as a heading or a count shows.
func (r *reader) checkFields(sample []line) error {
	typical := sample[len(sample)/2].text
	between := scoreSeparator(typical)
	top := splitFields(sample[0].text, between)
	isHeading := len(top) > 1 && between != ' ' && len(top) == len(splitFields(typical, between)) && r.formOf(typical) == columnsForm &&
		!slices.ContainsFunc(top, func(field string) bool { return isNumber(firstWord(field)) })
	from, _ := strconv.Atoi(top[0])
	counts := len(sample) > 2 && r.Format == columnsForm
	for i, l := range sample {
		counts = counts && strings.HasPrefix(l.text, fmt.Sprintf("%d%c", from+i, between)) && r.isColumn(firstWord(gap.Split(l.text, 3)[1]))
	}
	if isHeading || counts {
		return sample[0].refuse(errMayBeID)
	}
	return nil
}

// mayBeID reports whether what follows a first word has a legal game too, as long as that and no score.
func (p parser) mayBeID(first, rest string) bool {
	const mostFields = 8
	note, _, _ := strings.Cut(rest, "#")
	for i, word := range gap.Split(note, mostFields) {
		if i == 1 && note[0] == ' ' && p.isScore(word) {
			break // A solver's figures or best play follow.
		}
		if len(word) >= max(len(first), 2) && !p.isScore(word) && !p.isOneMove(word) && (isNumber(word) || i == 1 && p.isLettered(word)) {
			if _, _, err := p.trying().readMoves(!isNumber(word), word); err == nil {
				return true
			}
		}
	}
	return false
}

// decideScores finds whether "4 2" is one move and its score, as it is among lines that
// can only be moves and a score.
func (r *reader) decideScores(sample []line) error {
	pairs := 0
	doubtful := false // With commas, only if some line is no list.
	for _, l := range sample {
		between := scoreSeparator(l.text)
		row := splitFields(l.text, between)
		if r.Format == columnsForm && len(row) > 1 && r.isScore(row[1]) && !r.isList(row) && (between != ',' || len(row[0]) > 2 || !isNumber(row[1])) {
			r.Format = scoredForm
			r.table.separator = between
			r.figures = figures(row)
			return nil
		}
		if len(row) == 2 && isNumber(row[0]) && isNumber(row[1]) && r.isScore(row[1]) {
			pairs++
			doubtful = doubtful || between != ',' || !r.isList(row)
		}
	}
	if doubtful && pairs > 1 && pairs == len(sample) {
		return sample[0].refuse(errors.New("each line may be two moves, or one and its score: say --format columns or --format scored"))
	}
	return nil
}

// isList reports whether a row of two or more fields starts as a list of moves does.
func (p parser) isList(row []string) bool {
	return p.isLone(row[0]) && (p.isColumn(row[1]) || row[1] == "0" || len(row) > 2 && isNumber(row[1]) && isNumber(row[2]))
}

// isLone reports whether a field is one move. Only on a wide board may that need a comma.
func (p parser) isLone(field string) bool {
	return p.isOneMove(field) || p.Shape().Cols > 9 && p.isOneMove(strings.TrimSuffix(field, ","))
}

// figures counts a row's first field and the numbers that follow it.
func figures(row []string) int {
	return 1 + slices.IndexFunc(append(row[1:], "note"), func(field string) bool { return strings.Trim(field, "-.0123456789") != "" })
}

func scoreSeparator(text string) rune {
	if spacedScore.MatchString(text) {
		return ' '
	}
	return separatorOf(text, true)
}

// readAs reads a position at the start of a line, and returns what follows it.
func (p parser) readAs(form Format, text string) (position Position, rest string, err error) {
	switch {
	case emptyBoard.MatchString(text):
		position, err = p.play(nil)
		position.typed = startpos
		return position, text[len(startpos):], err
	case form == linkForm:
		return p.readLink(text)
	case form == fenForm:
		return p.readFEN(text)
	case bracketed.MatchString(text) && strings.Contains(text, "]"):
		end := strings.LastIndex(text, "]") + 1
		position, err = p.readList(text[:end], false)
		return position, strings.TrimPrefix(text[end:], ")"), err
	}
	return p.readMoves(form == lettersForm, text)
}

// readWhole reads a text that has nothing but a position.
func (p parser) readWhole(form Format, text string) (Position, error) {
	position, rest, err := p.readAs(form, strings.TrimSpace(text))
	rest = strings.Trim(rest, noteSeparators)
	if err == nil && rest != "" {
		err = fmt.Errorf("%.20q after the position is no move", rest)
	}
	return position, err
}

// readMoves reads a run, as 4453 or ddec, or a list with one separator throughout.
func (p parser) readMoves(letters bool, text string) (Position, string, error) {
	first := firstWord(text)
	if first == "" || isNumber(first) == letters {
		return Position{}, "", p.notMove(letters, 1, text)
	}
	moves, words := first, []string{first}
	hasComma := strings.HasPrefix(text[len(first):], ",")
	if p.isOneMove(first) || len(first) == 2 && hasComma && !letters {
		moves = listed.FindString(text)
		words = gap.Split(moves, board.MaxCells+1)
	}
	if len(words) == 1 && !letters && (len(first) > 2 || !hasComma) {
		words = strings.SplitN(first, "", board.MaxCells+2)
	}
	position, err := p.play(words)
	moves, rest := strings.ReplaceAll(moves, ", ", ","), text[len(moves):]
	if !p.ZeroBased && (len(words) > 1 || !hasComma) && strings.Trim(moves, ",0123456789") == "" {
		position.typed = moves
	}
	return position, rest, cmp.Or(err, p.checkEnd(first, moves, rest))
}

// checkEnd refuses moves that may go on after a slip, or that may be a score in part.
func (p parser) checkEnd(first, moves, rest string) error {
	note, _, _ := strings.Cut(rest, "#")
	words := append(gap.Split(note, -1), "")
	isMove := func(word string) bool { return p.isOneMove(word) && isNumber(word) == isNumber(first) }
	isSigned := strings.HasPrefix(words[1], "-") && p.isScore(words[1])
	separators := slices.Compact(gap.FindAllString(strings.Join(strings.Fields(moves), " "), -1))
	switch {
	case words[0] != "":
		return fmt.Errorf("%.20q after the moves is not a column", rest)
	case len(separators) > 1, strings.Contains(moves, ",,"), p.isOneMove(first) && slices.ContainsFunc(words, isMove) && !isSigned:
		return errors.New("the separator changes, or a move is missing: put the same one between all moves, and # before a note")
	case unclearEnd.MatchString(moves + note):
		return errors.New("where the moves end is not clear: put # before a note, or say --format scored or --field")
	}
	return nil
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
	return lettered.MatchString(word) && strings.Trim(strings.ToLower(word), "0123456789"+alphabet[:min(p.Shape().Cols, len(alphabet))]) == ""
}

func (p parser) isScore(word string) bool {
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

func (p parser) isColumn(word string) bool {
	number, err := strconv.Atoi(word)
	return err == nil && number >= p.left() && number-p.left() < p.Shape().Cols
}

func (p parser) notMove(letters bool, move int, text string) error {
	columns := fmt.Sprint(p.left(), " to ", p.Shape().Cols-1+p.left())
	if letters {
		columns = fmt.Sprintf("a to %c", alphabet[min(p.Shape().Cols, len(alphabet))-1])
	}
	return fmt.Errorf("move %d: %.20q is not a column from %s", move, text, columns)
}

// play returns the game of some words: numbers of columns, or letters.
func (p parser) play(words []string) (Position, error) {
	b, err := board.New(p.Shape())
	game := player{parser: p, board: b}
	for i := 0; i < len(words) && err == nil; i++ {
		err = game.play(words[i])
	}
	return Position{Board: b}, err
}

// player plays moves on a board, and speaks of them as the text does.
type player struct {
	parser
	board   *board.Board
	fromTop bool // whether row 1 is the top, which the first move shows
}

func (p *player) play(word string) error {
	if isNumber(word) {
		return p.playNumber(word)
	}
	if !p.isLettered(word) {
		return p.notMove(word[0] > '9', p.board.Played()+1, word)
	}
	shape := p.board.Shape()
	for _, move := range spelt.FindAllString(word, shape.Cells()+1) {
		col := strings.Index(alphabet, strings.ToLower(move[:1]))
		if err := p.drop(col, move[:1]); err != nil {
			return err
		}
		if p.board.Played() == 1 {
			p.fromTop = move[1:] == strconv.Itoa(shape.Rows)
		}
		row := p.board.Height(col)
		if p.fromTop {
			row = shape.Rows + 1 - row
		}
		if len(move) > 1 && move[1:] != strconv.Itoa(row) {
			return fmt.Errorf("move %d: %.20q is not where the piece lands, which is %c%d", p.board.Played(), move, move[0], row)
		}
	}
	return nil
}

func (p *player) playNumber(word string) error {
	number, _ := strconv.Atoi(word)
	undecided := !p.ZeroBased && !p.OneBased
	if p.isColumn(word) {
		if undecided {
			p.seen.highest = max(p.seen.highest, number)
		}
		return p.drop(number-p.left(), word)
	}
	err := fmt.Errorf("move %d: there is no column %.20s, only %d to %d", p.board.Played()+1, word, p.left(), p.Shape().Cols-1+p.left())
	if number == 0 && undecided {
		return doubt("%w: %w", err, errColumnZero)
	}
	return err
}

func (p *player) drop(col int, name string) error {
	if p.board.Over() {
		return fmt.Errorf("move %d: the game is already over", p.board.Played()+1)
	}
	if p.board.Drop(col) != nil {
		return fmt.Errorf("move %d: column %s is full", p.board.Played()+1, name)
	}
	return nil
}

// readLink reads the pos of an address. It is on the standard board, and counts from 1.
func (p parser) readLink(text string) (position Position, rest string, err error) {
	address := text[:strings.IndexAny(text+" ", " \t,;")]
	parsed, err := url.Parse(strings.Trim(address, "<>"))
	if err != nil || !parsed.Query().Has("pos") && (parsed.RawQuery != "" || !strings.Contains(address, site)) {
		return position, "", errors.New("a link must have its moves after ?pos=")
	}
	shape, err := p.shapeShowing(board.Standard())
	if err != nil {
		return position, "", err
	}
	position.Board, err = board.Parse(shape, parsed.Query().Get("pos"))
	return position, text[len(address):], err
}

// Link returns the address of the game on Pascal Pons's solver. It reports false
// for any board but the standard one.
func Link(b *board.Board) (string, bool) {
	if b.Shape() != board.Standard() {
		return "", false
	}
	return "https://" + site + "/?pos=" + b.Notation(), true
}
