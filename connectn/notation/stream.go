package notation

import (
	"errors"
	"io"
	"iter"
	"strings"
)

// Read returns the positions in r, each as soon as it is whole. The text is UTF-8,
// or UTF-16 with a byte-order mark. A line that starts with # is a comment. An
// empty line is the empty board among lists of columns, and elsewhere only a gap.
//
// After a *TextError the reading goes on. Any other error is r's, and the last.
func Read(r io.Reader, options Options) iter.Seq2[Position, error] {
	return (&stream{Options: options, lines: newLines(r)}).positions
}

// stream finds where each position starts and ends.
type stream struct {
	Options
	lines      *lines
	skipBlanks bool   // whether an empty line is always a gap
	spaced     bool   // whether the latest form may have gaps after it
	inMatch    bool   // whether the latest object was a game of a match
	heading    string // the latest line that named a table's cells
	table      table
	scored     scoredFile
}

// reading is what some text turned out to be.
type reading struct {
	position Position
	err      error
}

func one(position Position, err error) []reading { return []reading{{position, err}} }

func (s *stream) positions(yield func(Position, error) bool) {
	for {
		first, ok := s.lines.peek(0, forEver)
		if !ok {
			if !errors.Is(first.err, io.EOF) {
				yield(Position{}, first.err)
			}
			return
		}
		for _, read := range s.next(first) {
			if read.err != nil {
				read = reading{err: &TextError{Line: first.number, Text: first.text, Err: read.err}}
			}
			read.position.Line = first.number
			if !yield(read.position, read.err) {
				return
			}
		}
	}
}

// next takes the lines that start with first and belong together.
func (s *stream) next(first line) []reading {
	text := first.text
	switch {
	case first.tooLong:
		s.lines.skip(1)
		return one(Position{}, errTooLong)
	case text == "" && s.isGap(), isPadding(text):
		s.lines.skip(1)
		return nil
	case namesCells(text, s.Shape()):
		s.lines.skip(1)
		s.heading, s.spaced = strings.ToLower(text), true
		return nil
	}
	s.spaced = true
	if found, ok := findTable(text); ok {
		s.lines.skip(1)
		s.table = found
		return nil
	}
	if s.table.separator != 0 {
		s.lines.skip(1)
		return one(s.readField(s.table, first.indent+text))
	}
	if tag.MatchString(text) || firstRound.MatchString(text) {
		return one(s.takeRecord())
	}
	if read, ok := s.takePicture(); ok {
		return []reading{read}
	}
	if opening := bracketed.FindStringSubmatch(text); opening != nil {
		return s.takeBrackets(len(opening[1]))
	}
	if read, ok := s.readScored(text); ok {
		return read
	}
	s.lines.skip(1)
	position, err := s.readLine(text)
	if cells, ok := splitCells(text, s.Shape()); ok && err != nil {
		return one(s.readCells(cells, s.heading))
	}
	s.spaced = err == nil && text != "" && (position.Invented > 0 || !isDigit(rune(text[0])))
	return one(position, err)
}

// isGap reports whether the empty line ahead only sets other forms apart.
func (s *stream) isGap() bool {
	if s.skipBlanks || s.spaced {
		return true
	}
	const longestGap = 4
	for i := 1; i <= longestGap; i++ {
		next, ok := s.lines.peek(i, noWait)
		if !ok {
			break
		}
		if next.text != "" {
			_, isPicture := s.findPicture(i)
			return isPicture || next.text[0] == '{' || tag.MatchString(next.text)
		}
	}
	return false
}

// readLine reads the notations that take one line.
func (o Options) readLine(text string) (Position, error) {
	text = strings.TrimSpace(text)
	if quoted := inQuotes.FindStringSubmatch(text); quoted != nil {
		return o.readQuoted(text, quoted[1]+quoted[2], quoted[3])
	}
	if reals.MatchString(text) {
		text = fraction.ReplaceAllString(text, "")
	}
	switch {
	case link.MatchString(text):
		return o.readLink(text)
	case o.isFEN(text):
		return o.readFEN(text)
	case numbered.MatchString(text):
		return o.readNumbered(text)
	case text != "" && isLetter(rune(text[0])):
		return o.readLetters(text)
	default:
		return o.readColumns(text)
	}
}

// trimRest drops the separator between a position and what follows it.
func trimRest(rest string) string { return strings.Trim(rest, " \t,;|:") }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }
