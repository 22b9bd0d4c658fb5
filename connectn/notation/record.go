package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// A record is a game written as chess games are: tags, then numbered moves.
var (
	tag        = regexp.MustCompile(`^\[([A-Za-z]\w*)\s+"(.*)"\]$`)
	numbered   = regexp.MustCompile(`^(\d{1,7})(?:\.|\.\.\.)(?:\s*[a-zA-Z]\d*|\s+\d+)(?:[\s,;!?+#(]|$)`)
	remark     = regexp.MustCompile(`\{[^}]*\}|\$\d+`)
	recordWord = regexp.MustCompile(`1-0|0-1|1/2-1/2|½-½|\d+\.+|[()]|[^\s,;!?+()]+`)
	result     = regexp.MustCompile(`(?:^|\s)(?:1-0|0-1|1/2-1/2|½-½|\*)$`)
)

// takeRecord takes tags and then moves, up to a result or the start of another game.
func (r *reader) takeRecord() (Position, error) {
	tags := fields{}
	var moves []string
	for patience := forEver; ; {
		next, ok := r.peek(0, patience)
		if !ok || (moves != nil && !r.recordGoesOn(next)) {
			break
		}
		r.take()
		if parts := tag.FindStringSubmatch(next.text); parts != nil {
			tags.add(parts[1], parts[2])
		} else if !isGap(next.text) {
			moves = append(moves, next.text)
			patience = briefly
			isStray := len(tags) == 0 && !numbered.MatchString(moves[0])
			if isStray || result.MatchString(next.text) {
				break
			}
		}
	}
	return r.readRecord(tags, strings.Join(moves, " "))
}

// recordGoesOn reports whether the next line has more of a game's moves.
func (r *reader) recordGoesOn(next line) bool {
	afterGap := isGap(next.text)
	if afterGap {
		next, _ = r.peek(1, briefly)
	}
	if number := numbered.FindStringSubmatch(next.text); number != nil {
		return number[1] != "1" || strings.HasPrefix(next.text, "1...")
	}
	return !afterGap && !tag.MatchString(next.text)
}

func (p parser) readRecord(tags fields, moves string) (Position, error) {
	p, err := p.sized(tags.take("rows"), tags.take("cols"), tags.take("n"))
	if err != nil {
		return Position{}, err
	}
	position, err := p.readWhole(fenForm, cmp.Or(tags.take("fen"), Startpos))
	switch {
	case err != nil:
		return position, fmt.Errorf("the FEN tag: %w", err)
	case moves == "" && position.Invented == 0:
		return position, errors.New("the record has tags, but no moves")
	case numbered.MatchString(moves) || position.Invented > 0 || moves == "*":
		err = p.playRecord(&position, moves)
	default:
		err = errors.New("it is no game with numbered moves, as 1. d1 d2 2. e1")
	}
	if err == nil {
		position.describe(tags)
	}
	return position, err
}

// playRecord plays numbered moves. A variation, in parentheses, replaces the move before it.
func (p parser) playRecord(position *Position, text string) error {
	const mostVariationMoves = 4 << 20
	type branch struct{ played, replaced, index int }
	var open []branch
	b := position.Board
	game := player{parser: p, board: b}
	text = remark.ReplaceAllString(text, " ")
	sinceNumber, kept := 0, 0
	for _, at := range recordWord.FindAllStringIndex(text, mostVariationMoves) {
		var err error
		word := text[at[0]:at[1]]
		isSigned := word[0] == '-' || strings.HasSuffix(text[:at[0]], "+")
		startsNote := result.MatchString(word) || word[0] == '#' || isSigned
		lineStart := position.Invented
		if len(open) > 0 {
			lineStart = open[len(open)-1].played
		}
		switch {
		case startsNote && len(open) == 0:
			position.addNote(text[at[0]:])
			return nil
		case word == "(" && b.Played() > lineStart:
			replaced, _ := b.Undo()
			open = append(open, branch{b.Played(), replaced, len(position.Variations)})
			position.Variations = append(position.Variations, nil)
			sinceNumber = 0
		case word == ")" && len(open) > 0:
			last := open[len(open)-1]
			open = open[:len(open)-1]
			position.Variations[last.index] = b.Moves()
			kept += b.Played() + 1
			for b.Played() > last.played {
				b.Undo()
			}
			err = b.Drop(last.replaced)
			sinceNumber = 1
		case strings.HasSuffix(word, "."):
			err = checkNumber(strings.TrimRight(word, "."), b.Played(), position.Invented)
			sinceNumber = 0
		case sinceNumber == 2 || !p.isOneMove(strings.TrimRight(word, "#")):
			err = fmt.Errorf("move %d: %.20q is not one of the two moves after a number", b.Played()+1, word)
		default:
			err = game.play(strings.TrimRight(word, "#"))
			sinceNumber++
		}
		if kept > mostVariationMoves {
			err = errors.New("its variations are too long")
		}
		if err != nil {
			return err
		}
	}
	if len(open) > 0 {
		return errors.New("a variation is not closed")
	}
	return nil
}

// checkNumber takes the number of the round or of the move, from the empty board or from the start.
func checkNumber(number string, played, start int) error {
	n, _ := strconv.Atoi(number)
	if !slices.Contains([]int{played/2 + 1, played + 1, played/2 - start/2 + 1}, n) {
		return fmt.Errorf("move %d: it is numbered %.20q, but %d is next: give the whole game", played+1, number, played/2+1)
	}
	return nil
}

// Record returns the game with its variations, as "1. d1 d2 (1... c1) 2. e1", which
// Parse reads back. Tags come first for a board that is not the standard one, and for
// moves whose order is invented. A game without moves can have no variations.
func (p Position) Record() string {
	var w strings.Builder
	start := p.Board.UpTo(p.Invented)
	if shape := start.Shape(); shape != board.Standard() {
		fmt.Fprintf(&w, "[Rows \"%d\"]\n[Cols \"%d\"]\n[N \"%d\"]\n", shape.Rows, shape.Cols, shape.N)
	}
	if p.Invented > 0 {
		fmt.Fprintf(&w, "[FEN %q]\n", FEN(start))
	}
	if w.Len() > 0 && p.Board.Played() == 0 {
		w.WriteString("*")
	}
	return strings.TrimSpace(w.String() + recordOf(start, p.Board.Moves(), p.Variations))
}

// recordOf writes a line from where the board stands, and leaves the board so. Each of the
// others is written where it parts from the line, or at its last move if it goes on.
func recordOf(b *board.Board, line []int, others [][]int) string {
	var words []string
	numberDue := true
	for ply := b.Played(); ply < len(line); ply++ {
		col := line[ply]
		if b.Turn() == board.X {
			words = append(words, fmt.Sprint(ply/2+1, "."))
		} else if numberDue {
			words = append(words, fmt.Sprint(ply/2+1, "..."))
		}
		if b.Shape().Cols > len(alphabet) {
			words = append(words, strconv.Itoa(col+1))
		} else {
			words = append(words, fmt.Sprintf("%c%d", alphabet[col], b.Height(col)+1))
		}
		byMove := map[int][][]int{}
		var parting []int
		for _, other := range others {
			if len(other) <= ply || slices.Equal(other[ply:], []int{col}) {
				continue
			}
			if byMove[other[ply]] == nil && (other[ply] != col || ply == len(line)-1) {
				parting = append(parting, other[ply])
			}
			byMove[other[ply]] = append(byMove[other[ply]], other)
		}
		for _, move := range parting {
			words = append(words, "("+recordOf(b, byMove[move][0], byMove[move][1:])+")")
		}
		others = byMove[col]
		numberDue = parting != nil
		_ = b.Drop(col) // The lines are legal.
		defer b.Undo()
	}
	return strings.Join(words, " ")
}
