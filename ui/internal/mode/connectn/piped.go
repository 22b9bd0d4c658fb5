package connectn

import (
	"fmt"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/board"
	"dropline/ui/internal/screen"
)

// doubt is a kind of piped input that is passed over, or may be read two ways.
type doubt int

const (
	columnZero doubt = iota
	offTheBoard
	fullColumn
	twoDigits
	blankDrop
	letters
	moveNumbers
	score
	drawnBoard
	foreign
	otherDigits
	doubtCount
)

// script reads piped keys outside classic mode, where a list of columns means what
// it says, however it is spaced.
type script struct {
	warn func(message string)
	said [doubtCount]bool

	listing bool // a digit came, and no cursor key since
	steered bool // a cursor key came, so a space is meant as a drop
	dropped bool // white space dropped a piece
	comment bool
	recent  [2]rune // the two characters before this one, the latest first
}

// admits reports whether a key is one for the game, and tells of any doubt.
func (s *script) admits(msg tea.KeyMsg, position *board.Board, cursor int) bool {
	char, last, earlier := character(msg), s.recent[0], s.recent[1]
	s.recent = [...]rune{char, last}
	switch {
	case s.comment || char == '#':
		s.comment = char != '\n'
		return false
	case char == ' ' || char == '\n':
		if !s.listing {
			s.dropped = s.checkColumn(position, cursor) || s.dropped
		}
		return !s.listing
	case isDigit(char):
		if last == '-' && (earlier == ' ' || earlier == ',') {
			s.doubt(score, "-%c played column %[1]c: put # before a score, or give the line with --moves", char)
		}
		if last == 'a' {
			s.doubt(letters, `"a%c" was read as two keys: give a game in cell names with --moves`, char)
		}
		s.checkDigit(position, last, char)
		s.listing = true
	case char == '.' && isDigit(last):
		s.doubt(moveNumbers, "%q played column %c: for a game with numbered moves, leave the numbers out", string(last)+".", last)
	case char == '/' && isDigit(last), char == last && (char == '*' || char == '.'):
		s.doubt(drawnBoard, "%q looks like part of a FEN or a picture, but was read as keys: give a position with --moves", string(last)+string(char))
	case char == '{', char == '/' && last == ':':
		s.doubt(foreign, "JSON or a link was read as keys, and each digit in it as a move: give a position with --moves")
	case unicode.IsDigit(char):
		s.doubt(otherDigits, "%q is no key, and was passed over: write columns with the digits 1 to 9", string(char))
	case screen.Step(msg) != 0:
		s.listing, s.steered = false, true
	case namesColumn(char, position.Shape()) && char != 'q' && char != 'r' && char != 'u':
		s.doubt(letters, "%q is no key, and was passed over: give a game in letters with --moves", string(char))
	}
	return true
}

func (s *script) checkDigit(position *board.Board, last, digit rune) {
	if s.dropped && !s.steered {
		s.doubt(blankDrop, "a blank line or a space dropped a piece ahead of the digits: leave it out, or give the game with --moves")
	}
	switch number := int(10*(last-'0') + digit - '0'); {
	case isDigit(last) && last != '0' && number <= position.Shape().Cols:
		s.doubt(twoDigits, "%d was read as two keys, %c and %c: for columns past 9, give the game with --moves, as 4,4,%d", number, last, digit, number)
	case digit == '0':
		s.doubt(columnZero, "there is no column 0, so it was passed over: count from 1, or give the game with --moves and --zero-based")
	default:
		s.checkColumn(position, int(digit-'1'))
	}
}

// checkColumn reports whether a piece can be dropped in a column.
func (s *script) checkColumn(position *board.Board, col int) bool {
	switch cols := position.Shape().Cols; {
	case position.CanDrop(col):
		return true
	case col >= cols:
		s.doubt(offTheBoard, "there is no column %d, only 1 to %d, so it was passed over", col+1, cols)
	case !s.said[fullColumn]: // Checked here, as an endless pipe may say nothing else.
		s.doubt(fullColumn, "column %d is full, so that move was passed over and the turn stays", col+1)
	}
	return false
}

func (s *script) doubt(kind doubt, format string, args ...any) {
	if !s.said[kind] && s.warn != nil {
		s.warn(fmt.Sprintf(format, args...))
	}
	s.said[kind] = true
}

// character returns what a key types, with Enter as a newline, or 0.
func character(msg tea.KeyMsg) rune {
	switch {
	case msg.Type == tea.KeyEnter:
		return '\n'
	case len(msg.Runes) == 1:
		return msg.Runes[0]
	default:
		return 0
	}
}

func isDigit(char rune) bool { return char >= '0' && char <= '9' }

func namesColumn(char rune, shape board.Shape) bool {
	col := int(unicode.ToLower(char) - 'a')
	return col >= 0 && col < min(shape.Cols, 'z'-'a'+1)
}
