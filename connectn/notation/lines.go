package notation

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// How long to wait for a line that may not come. A program at the other end of a
// pipe may be waiting for an answer to what it has sent.
const (
	noWait  time.Duration = 0
	briefly               = 200 * time.Millisecond
	forEver time.Duration = math.MaxInt64
)

// endless is the length from which a line is taken never to end.
const endless = 8 * MaxText

type line struct {
	text    string // without white space at its ends
	indent  string // what it had at its start
	number  int
	tooLong bool
	err     error // in place of a line; io.EOF at the end
}

// lines reads UTF-8 or marked UTF-16 with any line ends, and can look ahead.
type lines struct {
	in       *bufio.Reader
	allThere bool // whether reading never waits
	ahead    []line
	coming   chan line // not nil while a goroutine is reading

	count             int
	afterCR, overflow bool
}

func newLines(r io.Reader) *lines { return &lines{in: bufio.NewReader(r)} }

// peek returns the i-th line ahead, if there is one within the time.
func (l *lines) peek(i int, patience time.Duration) (line, bool) {
	for len(l.ahead) <= i {
		if last := len(l.ahead) - 1; last >= 0 && l.ahead[last].err != nil {
			return l.ahead[last], false
		}
		next, ok := l.await(patience)
		if !ok {
			return line{}, false
		}
		l.ahead = append(l.ahead, next)
	}
	return l.ahead[i], l.ahead[i].err == nil
}

// skip drops lines that have been peeked at.
func (l *lines) skip(n int) { l.ahead = l.ahead[n:] }

func (l *lines) await(patience time.Duration) (line, bool) {
	if l.coming == nil {
		if patience == forEver || l.allThere || l.holdsLine() {
			return l.read(), true
		}
		coming := make(chan line, 1)
		go func() { coming <- l.read() }()
		l.coming = coming
	}
	select {
	case next := <-l.coming:
		l.coming = nil
		return next, true
	case <-time.After(patience):
		return line{}, false
	}
}

func (l *lines) holdsLine() bool {
	buffered, _ := l.in.Peek(l.in.Buffered())
	if l.afterCR {
		buffered = bytes.TrimPrefix(buffered, []byte("\n"))
	}
	return !l.overflow && bytes.ContainsAny(buffered, "\r\n")
}

func (l *lines) read() line {
	if l.count == 0 {
		// The decoder waits for three bytes, which a short line would never send.
		if first, _ := l.in.Peek(1); len(first) == 1 && first[0] >= 0xfe {
			l.in = bufio.NewReader(transform.NewReader(l.in, utf.BOMOverride(transform.Nop)))
		}
	}
	if l.overflow {
		l.overflow = false
		if err := l.dropLine(); err != nil {
			return line{err: err}
		}
	}
	l.count++
	var raw []byte
	for len(raw) <= MaxText {
		part, ends, err := l.part()
		raw = append(raw, part...)
		if !ends && err == nil {
			continue
		}
		text := strings.Map(plain, string(raw))
		trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
		indent, trimmed := text[:len(text)-len(trimmed)], strings.TrimSpace(trimmed)
		if err != nil && (!errors.Is(err, io.EOF) || trimmed == "") {
			return line{err: err}
		}
		return line{text: trimmed, indent: indent, number: l.count, tooLong: len(raw) > MaxText}
	}
	l.overflow = true
	return line{text: string(raw[:100]), number: l.count, tooLong: true}
}

// dropLine passes over the rest of a line.
func (l *lines) dropLine() error {
	for dropped := 0; dropped < endless; {
		part, ends, err := l.part()
		if ends || err != nil {
			return err
		}
		dropped += len(part)
	}
	return fmt.Errorf("line %d has no end", l.count)
}

// part returns as much of the line as one read gives.
func (l *lines) part() (part []byte, ends bool, err error) {
	if _, err := l.in.Peek(1); err != nil {
		return nil, false, err
	}
	part, _ = l.in.Peek(l.in.Buffered())
	used := len(part)
	switch end := bytes.IndexAny(part, "\r\n"); {
	case l.afterCR && part[0] == '\n':
		part, used, l.afterCR = nil, 1, false
	case end >= 0:
		part, used, ends, l.afterCR = part[:end], end+1, true, part[end] == '\r'
	default:
		l.afterCR = false
	}
	_, err = l.in.Discard(used)
	return part, ends, err
}

// plain undoes what editors and chat programs do to a character.
func plain(r rune) rune {
	const keycap, fullWidth = '\u20e3', '！' - '!'
	switch {
	case r <= unicode.MaxASCII:
		return r
	case unicode.IsSpace(r):
		return ' '
	case r == keycap, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case r >= '！' && r <= '～':
		return r - fullWidth
	case r == '−', r == '–':
		return '-'
	case r == '“', r == '”', r == '‘', r == '’':
		return '"'
	case r == '│', r == '┃', r == '║':
		return '|'
	}
	return r
}
