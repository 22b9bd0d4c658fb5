package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	for next := r.first; ; next = r.take() {
		if parts := tag.FindStringSubmatch(next.text); parts != nil {
			tags.add(parts[1], parts[2])
		} else if !isGap(next.text) {
			moves = append(moves, next.text)
		}
		isStray := len(tags) == 0 && !numbered.MatchString(r.first.text)
		hasResult := !isGap(next.text) && result.MatchString(next.text)
		if isStray || hasResult || !r.recordGoesOn(moves != nil) {
			return r.readRecord(tags, strings.Join(moves, " "))
		}
	}
}

// recordGoesOn reports whether the next line has more of a game.
func (r *reader) recordGoesOn(hasMoves bool) bool {
	if !hasMoves {
		_, ok := r.peek(0, forEver)
		return ok
	}
	next, ok := r.peek(0, briefly)
	afterGap := ok && isGap(next.text)
	if afterGap {
		next, ok = r.peek(1, briefly)
	}
	if number := numbered.FindStringSubmatch(next.text); number != nil {
		return number[1] != "1" || strings.HasPrefix(next.text, "1...")
	}
	return ok && !afterGap && !tag.MatchString(next.text)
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
	case position.Invented == 0 && moves != "*" && !numbered.MatchString(moves):
		return position, errors.New("it is no game with numbered moves, as 1. d1 d2 2. e1")
	}
	err = p.playRecord(&position, moves)
	position.describe(tags)
	return position, err
}

// playRecord plays numbered moves, and passes over remarks and variations.
func (p parser) playRecord(position *Position, text string) (err error) {
	b := position.Board
	text = remark.ReplaceAllString(text, " ")
	sinceNumber, depth := 0, 0
	for at := recordWord.FindStringIndex(text); at != nil; at = recordWord.FindStringIndex(text) {
		word, fromWord := text[at[0]:at[1]], text[at[0]:]
		isSigned := word[0] == '-' || strings.HasSuffix(text[:at[0]], "+")
		text = text[at[1]:]
		switch {
		case word == "(":
			depth++
		case word == ")" && depth > 0:
			depth--
		case depth > 0:
		case result.MatchString(word), word[0] == '#', isSigned:
			position.addNote(fromWord)
			return nil
		case strings.HasSuffix(word, "."):
			err = checkNumber(strings.TrimRight(word, "."), b.Played(), position.Invented)
			sinceNumber = 0
		case sinceNumber == 2 || !p.isOneMove(strings.TrimRight(word, "#")):
			err = fmt.Errorf("move %d: %.20q is not one of the two moves after a number", b.Played()+1, word)
		default:
			err = p.drop(b, strings.TrimRight(word, "#"))
			sinceNumber++
		}
		if err != nil {
			return err
		}
	}
	if depth > 0 {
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
