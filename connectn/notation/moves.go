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
	gap        = regexp.MustCompile(`[ \t,;|]+`)
	unquote    = strings.NewReplacer(`"`, "", "'", "")
	link       = regexp.MustCompile(`^<?(?:https?://|[\w./-]*\?(?:\S*&)?pos=|` + regexp.QuoteMeta(site) + `)`)
	// spacedScore matches moves and a number with a space between them, whatever else has commas.
	spacedScore = regexp.MustCompile(`^[\d,]*\d +[-\d][^\t]*$`)

	errColumnZero = errors.New("if columns count from 0, say --zero-based, and if not, --zero-based=false")
)

// takeLine takes a line of a form that has a position on each.
func (r *reader) takeLine() (Position, error) {
	r.lines.skip(1)
	text := r.first.text
	if r.Format != scoredForm {
		position, rest, err := r.readAs(r.Format, unquote.Replace(text))
		position.addNote(rest)
		return position, err
	}
	row := splitFields(text, cmp.Or(r.table.separator, scoreSeparator(text)))
	position, err := r.readWhole(columnsForm, row[0])
	position.addNote(strings.Join(row[1:], " "))
	switch {
	case r.figures == 0: // The options named the form.
	case len(row) == 1 && r.isScore(text) && r.first.raw[0] != text[0]:
		err = errors.New("it has a score and no moves: write startpos for the empty board")
	case len(row) == 1:
	case r.isLone(row[0]) && (figures(row) != r.figures || r.figures > 2 && !slices.ContainsFunc(row, func(field string) bool { return !r.isColumn(field) })),
		r.mayBeMoves(row[1], row[0]), strings.HasSuffix(row[0], ",") && !r.isLone(row[0]):
		err = errors.New("it is not moves and a score, as the lines at the start are")
	}
	return position, err
}

// checkFields refuses lines whose moves may be in another field than the first, after an id.
func (r *reader) checkFields(sample []line) error {
	between := scoreSeparator(sample[len(sample)/2].text)
	typical := splitFields(sample[len(sample)/2].text, between)
	top := splitFields(sample[0].text, between)
	isHeading := len(top) == len(typical) && !slices.ContainsFunc(top, func(field string) bool { return isNumber(firstWord(field)) })
	if isHeading && len(top) > 1 && between != ' ' && r.formOf(typical[0]) == columnsForm {
		return sample[0].refuse(errors.New("if this is a heading, say which field holds the position with --field"))
	}
	for _, l := range sample {
		row := splitFields(l.text, between)
		if between == ' ' && len(row) > 2 && r.isScore(row[1]) {
			row = row[:2] // A solver's figures or best play follow.
		}
		for i := 1; i < min(len(row), len(typical)); i++ {
			if r.mayBeMoves(row[i], row[0]) && (r.isColumn(typical[i]) || r.mayBeMoves(typical[i], "")) {
				return l.refuse(fmt.Errorf("the moves may be field 1 or field %d: say --field 1 or --field %[1]d", i+1))
			}
		}
	}
	return nil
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
		if len(row) == 2 && isNumber(row[0]) && isNumber(row[1]) {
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
	if strings.Contains(text, " ") && spacedScore.MatchString(text) {
		return ' '
	}
	return separatorOf(text, true)
}

// readAs reads a position at the start of a line, and returns what follows it.
func (p parser) readAs(form Format, text string) (position Position, rest string, err error) {
	switch word := firstWord(text); {
	case strings.EqualFold(word, startpos) && p.isNote(text[len(word):]):
		position.Board, err = board.New(p.Shape())
		position.typed = startpos
		return position, text[len(word):], err
	case form == linkForm:
		return p.readLink(text)
	case form == fenForm:
		return p.readFEN(text)
	case strings.HasPrefix(text, "[") && strings.Contains(text, "]"):
		list, rest, _ := strings.Cut(text, "]")
		position, err = p.readList(list, false)
		return position, rest, err
	}
	return p.readMoves(form == lettersForm, text)
}

// isNote reports whether what follows startpos is no moves: nothing, a score or a comment.
func (p parser) isNote(rest string) bool {
	word := firstWord(strings.TrimLeft(rest, noteSeparators))
	return word == "" || p.isScore(word)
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
	if err == nil {
		err = p.checkEnd(first, moves, rest)
	}
	return position, rest, err
}

// checkEnd refuses moves that may go on after a slip, or that may be an id or a score in part.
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
	case p.mayBeMoves(words[1], first), unclearEnd.MatchString(moves + note):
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
	return lettered.MatchString(word) && strings.Trim(strings.ToLower(word), "0123456789"+p.letters()) == ""
}

// mayBeMoves reports whether a word after the first is a legal game too, as long as that and no score.
func (p parser) mayBeMoves(word, first string) bool {
	if len(word) < max(len(first), 2) || p.isScore(word) || p.isColumn(word) || p.isOneMove(word) && !isNumber(word) {
		return false
	}
	_, err := p.trying().readValue("", word)
	return err == nil
}

func (p parser) isScore(word string) bool {
	score, err := strconv.Atoi(word)
	return err == nil && score <= (p.Shape().Cells()+1)/2
}

func (p parser) letters() string { return alphabet[:min(p.Shape().Cols, len(alphabet))] }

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
	if letters {
		return fmt.Errorf("move %d: %.20q is not a column from a to %s", move, text, p.letters()[len(p.letters())-1:])
	}
	return fmt.Errorf("move %d: %.20q is not a column from %d to %d", move, text, p.left(), p.Shape().Cols-1+p.left())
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
	move := p.board.Played() + 1
	cols := p.board.Shape().Cols
	switch {
	case p.isColumn(word):
		p.seen.lastColumn = p.seen.lastColumn || number == cols
		return p.drop(number-p.left(), word)
	case number == 0 && !p.OneBased:
		return doubt("move %d: there is no column 0, only 1 to %d: %w", move, cols, errColumnZero)
	default:
		return fmt.Errorf("move %d: there is no column %.20s, only %d to %d", move, word, p.left(), cols-1+p.left())
	}
}

func (p *player) drop(col int, name string) error {
	if !p.board.CanDrop(col) && !p.board.Over() {
		return fmt.Errorf("move %d: column %s is full", p.board.Played()+1, name)
	}
	if err := p.board.Drop(col); err != nil {
		return fmt.Errorf("move %d: %w", p.board.Played()+1, err)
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
