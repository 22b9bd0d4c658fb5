package term

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const bufferSize = 64 << 10

// Text reads piped input as characters: UTF-8, or UTF-16 with a byte-order mark.
// It drops a leading mark, turns CR and CRLF into '\n', and gives U+FFFD for each
// invalid byte. It never waits for more input than the next character needs, so
// a program on the other end can take turns with it.
type Text struct {
	in      *bufio.Reader
	started bool
	afterCR bool
}

// NewText returns a reader of r's characters.
func NewText(r io.Reader) *Text {
	return &Text{in: bufio.NewReaderSize(r, bufferSize)}
}

// Next returns the next character.
func (t *Text) Next() (rune, error) {
	if !t.started {
		t.started = true
		t.readMark()
	}
	for {
		r, _, err := t.in.ReadRune()
		if err != nil {
			return 0, err
		}
		endsCRLF := t.afterCR && r == '\n'
		t.afterCR = r == '\r'
		switch {
		case r == '\r':
			return '\n', nil
		case !endsCRLF:
			return r, nil
		}
	}
}

func (t *Text) readMark() {
	switch {
	case t.startsWith("\xff\xfe"), t.startsWith("\xfe\xff"):
		decoder := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
		t.in = bufio.NewReaderSize(transform.NewReader(t.in, decoder), bufferSize)
	case t.startsWith("\ufeff"):
		_, _, _ = t.in.ReadRune()
	}
}

// startsWith looks ahead only for as long as the input matches.
func (t *Text) startsWith(prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if ahead, _ := t.in.Peek(n); string(ahead) != prefix[:n] {
			return false
		}
	}
	return true
}
