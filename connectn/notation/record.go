package notation

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

// A record is a game written as chess games are: tags, then numbered moves.
var (
	tag        = regexp.MustCompile(`^\[([A-Za-z]\w*)\s+".*"\]$`)
	numbered   = regexp.MustCompile(`^\d+[.)](?:\s*[a-zA-Z]|\s+\d+(?:\s|$))`)
	firstRound = regexp.MustCompile(`^1[.)]\s*\w+\s+\w+$`)
	moveNumber = regexp.MustCompile(`^(\d+)(?:\.+|\))(.*)`)
	remark     = regexp.MustCompile(`\{[^}]*\}`)
	result     = regexp.MustCompile(`(?:^|\s)(1-0|0-1|1/2-1/2|½-½|\*)$`)
)

// takeRecord takes a record of several lines: one with tags, or a round a line.
func (s *stream) takeRecord() (Position, error) {
	var moves strings.Builder
	var refusal error
	tagged := false
	for size, patience := 0, forEver; !result.MatchString(moves.String()[max(0, moves.Len()-10):]); {
		next, ok := s.lines.peek(0, patience)
		name := tag.FindStringSubmatch(next.text)
		goesOn := !strings.HasPrefix(next.text, "1.") && (numbered.MatchString(next.text) || tagged && next.text != "" && name == nil)
		if !ok || moves.Len() > 0 && !goesOn {
			break
		}
		s.lines.skip(1)
		size += len(next.text) + 1
		if size > MaxText || next.tooLong {
			return Position{}, errTooLong
		}
		switch {
		case name != nil && strings.EqualFold(name[1], "FEN"):
			refusal = errors.New("a record must start from the empty board, but this has a FEN tag")
		case name == nil && next.text != "":
			moves.WriteString(" " + next.text)
			patience = briefly
		}
		tagged = tagged || name != nil
	}
	text := strings.TrimSpace(moves.String())
	switch {
	case refusal != nil:
		return Position{}, refusal
	case text == "":
		return Position{}, errors.New("the record has tags, but no moves")
	}
	return s.readLine(text)
}

// readNumbered reads "1. d1 d2 2. e1 c1", or the same with columns as numbers.
func (o Options) readNumbered(text string) (Position, error) {
	b, err := board.New(o.Shape())
	if err != nil {
		return Position{}, err
	}
	player := speller{Options: o, board: b}
	fields := strings.Fields(remark.ReplaceAllString(text, " "))
	for i, field := range fields {
		if result.MatchString(field) || strings.ContainsAny(field[:1], "#;-+") {
			return Position{Board: b, Rest: trimRest(strings.Join(fields[i:], " "))}, nil
		}
		if number := moveNumber.FindStringSubmatch(field); number != nil {
			if round, ply := strconv.Itoa(b.Played()/2+1), strconv.Itoa(b.Played()+1); number[1] != round && number[1] != ply {
				return Position{}, fmt.Errorf("move %s: it is numbered %.20s, but %s is next: give the whole game, on one line", ply, number[1], round)
			}
			field = number[2]
		}
		field = strings.TrimRight(field, "!?+#,;")
		switch {
		case field == "":
		case isDigit(rune(field[0])):
			err = o.dropNumber(b, field)
		default:
			err = player.play(field)
		}
		if err != nil {
			return Position{}, err
		}
	}
	return Position{Board: b}, nil
}
