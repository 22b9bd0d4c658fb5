package term

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	// maxPaste is the most bytes of a paste that are kept.
	maxPaste = 1 << 20
	// oldMouse starts a mouse report of three more bytes, on a terminal that knows
	// no better kind.
	oldMouse = "\x1b[M"
	// escKey is esc in the one spelling that Bubble Tea never joins to the next key.
	escKey     = "\x1b\x1b"
	ignoredKey = string(ignored)
	// sequenceGap is the longest pause after ESC [ or ESC O within one sequence.
	// Those two are also alt+[ and alt+O, which must not swallow the next key.
	sequenceGap = 500 * time.Millisecond
	// pasteGap is the longest pause within a paste. One whose end was lost must not
	// swallow every key.
	pasteGap = 5 * time.Second
)

// applicationKeys spells the keys of application mode as Bubble Tea knows them.
var applicationKeys = map[string]string{
	"\x1bOA": "\x1b[A", "\x1bOB": "\x1b[B", "\x1bOC": "\x1b[C", "\x1bOD": "\x1b[D",
	"\x1bOH": "\x1b[H", "\x1bOF": "\x1b[F", "\x1bOM": "\r", "\x1bOP": "\x1bOP",
	"\x1bOp": "0", "\x1bOq": "1", "\x1bOr": "2", "\x1bOs": "3", "\x1bOt": "4",
	"\x1bOu": "5", "\x1bOv": "6", "\x1bOw": "7", "\x1bOx": "8", "\x1bOy": "9",
}

var (
	// wellFormed matches the sequences that Bubble Tea takes whole, known or not.
	wellFormed = regexp.MustCompile(`^\x1b\[([0-;=-?]*[@-Z^-~]|<\d+;\d+;\d+[Mm])$`)
	// reply matches a terminal's late answer to an earlier program's question.
	reply = regexp.MustCompile(`^\x1b[\]P_][ -~]+(\a|\x1b\\)`)
)

// KeyReader is a terminal whose reads suit Bubble Tea's key reader. That reader
// holds back the end of a read that fills its buffer until another key comes, and
// takes a sequence that is split or unknown for typing: the digits of a mouse
// report would drop pieces. So a read here never fills the buffer, and holds only
// whole keys, spelled so that they cannot be misread.
type KeyReader struct {
	*os.File
	held    []byte // the start of a key
	readAt  time.Time
	pasting bool
	pasted  int
	// pasteLimit, unless 0, takes the place of maxPaste.
	pasteLimit int
}

// Read implements io.Reader for buffers of at least 256 bytes.
func (t *KeyReader) Read(p []byte) (int, error) { return t.readFrom(t.File, p) }

func (t *KeyReader) readFrom(source io.Reader, p []byte) (int, error) {
	data := make([]byte, (len(p)-len(pasteEnd))/2-1) // Spelling may double it.
	start := copy(data, t.held)
	n, err := source.Read(data[start:])
	moreWaiting := start+n == len(data)
	data, out := data[:start+n], p[:0]
	switch held, pause := string(t.held), time.Since(t.readAt); {
	case t.pasting && pause > pasteGap:
		data, out, t.pasting = data[start:], append(out, pasteEnd...), false
	case !t.pasting && (held == "\x1b[" || held == "\x1bO") && pause > sequenceGap:
		data, out = data[start:], append(out, ignored)
	}
	for len(data) > 0 {
		length, spelling := t.next(data, moreWaiting)
		if length == 0 {
			break
		}
		data, out = data[length:], append(out, spelling...)
	}
	t.held, t.readAt = data, time.Now()
	return len(out), err
}

// next returns the length and the spelling of the first key in data. The length
// is 0 if the key is unfinished.
func (t *KeyReader) next(data []byte, moreWaiting bool) (length int, spelling string) {
	switch {
	case t.pasting:
		return t.nextPasted(data)
	case data[0] == escape:
		length, spelling = escaped(data, moreWaiting)
		t.pasting, t.pasted = spelling == pasteStart, 0
		return length, spelling
	default:
		length = characterLength(data)
		return length, string(data[:length])
	}
}

func (t *KeyReader) nextPasted(data []byte) (length int, spelling string) {
	switch {
	case bytes.HasPrefix(data, []byte(pasteEnd)):
		t.pasting = false
		return len(pasteEnd), pasteEnd
	case strings.HasPrefix(pasteEnd, string(data[:min(len(data), len(pasteEnd))])):
		return 0, ""
	case t.pasted == cmp.Or(t.pasteLimit, maxPaste):
		return 1, ""
	default:
		t.pasted++
		return 1, string(data[:1])
	}
}

// escaped is next for data that starts with ESC. A terminal sends alt as an ESC
// before the key, so ESC is the esc key only where nobody would be holding alt.
func escaped(data []byte, moreWaiting bool) (length int, spelling string) {
	if len(data) == 1 {
		if moreWaiting {
			return 0, ""
		}
		return 1, escKey
	}
	switch data[1] {
	case '[', 'O':
		return sequence(data)
	case '\x03', '\x1a': // ctrl+c and ctrl+z
		return 1, escKey
	case escape:
		if len(data) == 2 && moreWaiting {
			return 0, ""
		}
		if tail, _ := sequenceTail(data[2:]); tail == 0 {
			return 1, escKey
		}
		length, spelling = sequence(data[1:])
		switch {
		case length == 0:
			return 0, ""
		case spelling == pasteStart, strings.HasPrefix(spelling, "\x1b[<"), strings.HasPrefix(spelling, oldMouse):
			return 1, escKey
		default: // option+left, on some Macs
			return 1 + length, spelling
		}
	}
	if found := reply.Find(data); found != nil {
		return len(found), ""
	}
	length = characterLength(data[1:])
	if length == 0 {
		return 0, ""
	}
	return 1 + length, ignoredKey
}

// sequence is next for data that starts with ESC [ or ESC O.
func sequence(data []byte) (length int, spelling string) {
	tail, open := sequenceTail(data[1:])
	text := string(data[:1+tail])
	length = len(text)
	switch {
	case open, text == oldMouse && len(data) < length+3:
		return 0, ""
	case text == oldMouse:
		return length + 3, string(data[:length+3])
	case wellFormed.MatchString(text) && text != "\x1b[O": // Bubble Tea joins that one to a letter.
		return length, text
	default:
		return length, cmp.Or(applicationKeys[text], ignoredKey)
	}
}

// characterLength returns the length of the first character, or 0 if it is unfinished.
func characterLength(data []byte) int {
	if !utf8.FullRune(data) {
		return 0
	}
	_, length := utf8.DecodeRune(data)
	return length
}
