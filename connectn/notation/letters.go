package notation

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"dropline/connectn/board"
)

const alphabet = "abcdefghijklmnopqrstuvwxyz"

var (
	// lettered matches moves with nothing between them: "ddec" or "d1d2".
	lettered = regexp.MustCompile(`^(?:[a-zA-Z]+|(?:[a-zA-Z]\d+)+)$`)
	oneMove  = regexp.MustCompile(`([a-zA-Z])(\d*)`)
	cellName = regexp.MustCompile(`^[a-zA-Z]\d+$`)
)

// readLetters reads columns as letters, or the cells that the pieces land in.
func (o Options) readLetters(text string) (Position, error) {
	b, err := board.New(o.Shape())
	if err != nil {
		return Position{}, err
	}
	position, words := Position{Board: b}, splitWords(text)
	isMove := func(w word) bool {
		return len(w.text) == 1 && isLetter(rune(w.text[0])) || cellName.MatchString(w.text)
	}
	if !isMove(words[0]) {
		position.Rest = trimRest(text[words[0].end:])
		if len(words) > 1 && words[1].after == "" && isLetter(rune(words[1].text[0])) {
			position.assume("%.20q is taken for a note, and not for moves", position.Rest)
		}
		return position, (&speller{Options: o, board: b}).play(words[0].text)
	}
	list, player := leadingList(words, isMove), speller{Options: o, board: b}
	for _, w := range list {
		if err := player.play(w.text); err != nil {
			return position, err
		}
	}
	if len(list) < len(words) && words[len(list)].isNumber() { // A score, since moves are letters here.
		position.Rest = trimRest(text[list[len(list)-1].end:])
		if next := len(list) + 1; next == len(words) || !isMove(words[next]) {
			return position, nil
		}
		return position, o.notLetter(b, words[len(list)].text)
	}
	err = position.endList(text, words, len(list), isMove)
	if errors.Is(err, errNotMove) {
		err = o.notLetter(b, words[len(list)].text)
	}
	return position, err
}

// speller plays letters and cell names.
type speller struct {
	Options
	board   *board.Board
	fromTop bool // whether row 1 is the top, which the first move shows
}

func (s *speller) play(moves string) error {
	if !lettered.MatchString(moves) {
		return s.notLetter(s.board, moves)
	}
	shape := s.board.Shape()
	for _, move := range oneMove.FindAllStringSubmatch(moves, shape.Cells()+1) {
		col, number := strings.Index(alphabet, strings.ToLower(move[1])), s.board.Played()+1
		switch {
		case col >= shape.Cols && len(moves) > 1 && move[2] == "":
			return s.notLetter(s.board, moves)
		case col >= shape.Cols:
			return s.notLetter(s.board, move[0])
		case !s.board.CanDrop(col) && !s.board.Over():
			return fmt.Errorf("move %d: column %s is full", number, move[1])
		}
		if err := s.board.Drop(col); err != nil {
			return fmt.Errorf("move %d: %w", number, err)
		}
		if number == 1 {
			s.fromTop = move[2] == strconv.Itoa(shape.Rows)
		}
		row := s.board.Height(col)
		if s.fromTop {
			row = shape.Rows + 1 - row
		}
		if move[2] != "" && move[2] != strconv.Itoa(row) {
			return fmt.Errorf("move %d: %.20q is not where the piece lands, which is %s%d", number, move[0], move[1], row)
		}
	}
	return nil
}

func (o Options) notLetter(b *board.Board, text string) error {
	return fmt.Errorf("%w or from a to %c", o.notColumn(b, text), alphabet[min(b.Shape().Cols, len(alphabet))-1])
}
