package keys

import (
	"bytes"
	"os"
	"regexp"
	"unicode/utf8"
)

// unfinishedSequence matches an escape sequence that lacks its last byte.
var unfinishedSequence = regexp.MustCompile(`^\x1b(\[[0-?]{0,32}|O)$`)

// Terminal is a terminal whose reads suit Bubble Tea's key reader. That reader
// holds back the end of a read that fills its buffer until another key comes,
// and takes the halves of a split escape sequence for typing: the digits of a
// mouse report would drop pieces. So a read here never fills the buffer, and
// never ends inside a sequence or a character.
type Terminal struct {
	*os.File
	held []byte
}

// Read implements io.Reader for buffers far longer than an escape sequence.
func (t *Terminal) Read(p []byte) (int, error) {
	p = p[:len(p)-1]
	start := copy(p, t.held)
	n, err := t.File.Read(p[start:])
	n += start
	whole := wholeKeys(p[:n], n == len(p))
	t.held = append(t.held[:0], p[whole:n]...)
	return whole, err
}

// wholeKeys returns the length of data without the unfinished key at its end. A
// last ESC is the esc key, unless more input is likely waiting.
func wholeKeys(data []byte, moreWaiting bool) int {
	if i := bytes.LastIndexByte(data, escape); i >= 0 {
		if i == len(data)-1 && moreWaiting || unfinishedSequence.Match(data[i:]) {
			return i
		}
	}
	for i := len(data) - 1; i >= max(0, len(data)-utf8.UTFMax); i-- {
		if utf8.RuneStart(data[i]) && !utf8.FullRune(data[i:]) {
			return i
		}
	}
	return len(data)
}
