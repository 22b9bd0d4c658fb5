package notation

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"time"
	"unicode"
)

const (
	// briefly is how long a live stream is given for a line that may belong to the last one.
	briefly               = 200 * time.Millisecond
	forEver time.Duration = math.MaxInt64
)

// notComment matches a heading's "#", and what a spreadsheet puts where a formula failed.
var notComment = regexp.MustCompile(`^#(?:[,;\t]|[A-Z/0]+[!?]|N/A)`)

// isGap reports whether a line is blank, a comment, the fence around a quoted picture,
// or a spreadsheet's empty row or hint.
func isGap(text string) bool {
	isBlank := strings.Trim(text, ",; \t") == ""
	isComment := strings.HasPrefix(text, "#") && !notComment.MatchString(text)
	return isBlank || isComment || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "sep=")
}

type line struct {
	raw    string
	text   string // as plain characters, without white space at its ends
	number int
}

func (l line) refuse(reason error) error {
	return fmt.Errorf("line %d: %.60q: %w", l.number, l.text, reason)
}

// lines reads lines, and can look ahead.
type lines struct {
	ahead []line
	read  int   // how many have come
	size  int   // the bytes taken of one position, or of the gap before it
	err   error // what follows those ahead, if no line does; io.EOF at the end

	live    bool
	scanner *bufio.Scanner
	ready   bool      // whether the scanner holds the next line
	scanned chan bool // not nil while a goroutine has the scanner
}

func newLines(r io.Reader, live bool) *lines {
	l := &lines{live: live, scanner: bufio.NewScanner(r)}
	l.scanner.Buffer(nil, MaxText+len("\r\n"))
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		used, text, err := bufio.ScanLines(data, atEOF)
		l.ready = bytes.IndexByte(data[used:], '\n') >= 0
		return used, text, err
	})
	return l
}

// peek returns the i-th line ahead, if there is one within the time.
func (l *lines) peek(i int, patience time.Duration) (line, bool) {
	for len(l.ahead) <= i && l.err == nil {
		var ok bool
		mayBlock := !l.live || l.ready || patience == forEver
		if l.scanned == nil && mayBlock {
			ok = l.scanner.Scan()
		} else {
			if l.scanned == nil {
				l.scanned = make(chan bool, 1)
				go func(scanned chan<- bool) { scanned <- l.scanner.Scan() }(l.scanned)
			}
			select {
			case ok = <-l.scanned:
				l.scanned = nil
			case <-time.After(patience):
				return line{}, false
			}
		}
		l.read++
		switch {
		case ok:
			raw := l.scanner.Text()
			l.ahead = append(l.ahead, line{raw, strings.TrimSpace(strings.Map(plain, raw)), l.read})
		case errors.Is(l.scanner.Err(), bufio.ErrTooLong):
			l.err = fmt.Errorf("line %d: %w, so the reading stops here", l.read, errTooLong)
		default:
			l.err = cmp.Or(l.scanner.Err(), io.EOF)
		}
	}
	if len(l.ahead) <= i {
		return line{}, false
	}
	return l.ahead[i], true
}

// take returns the line that has been peeked at. Past MaxText it ends the reading.
func (l *lines) take() line {
	const least = 8 // Even an empty line takes time.
	taken := l.ahead[0]
	l.ahead = l.ahead[1:]
	l.size += max(len(taken.raw), least)
	if l.size > MaxText {
		l.stop(taken.refuse(errors.New("there is no end to the blank lines and comments")))
	}
	return taken
}

// stop ends the reading, for a reason.
func (l *lines) stop(reason error) {
	l.ahead = nil
	l.err = reason
}

// plain undoes what editors and chat programs do to a character.
func plain(r rune) rune {
	const keycap = '\u20e3'
	switch {
	case r <= unicode.MaxASCII:
		return r
	case unicode.IsSpace(r):
		return ' '
	case r == keycap, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case r == '│', r == '┃', r == '║':
		return '|'
	}
	return r
}
