package term

import (
	"bufio"
	"image"
	"io"
	"time"
	"unicode"
	"unicode/utf8"

	"dropline/logs"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/text/width"
)

const (
	escape = '\x1b'
	// ignored stands for every key that means nothing here. Bubble Tea calls it ctrl+@.
	ignored = '\x00'
)

var arrows = [...]tea.KeyType{tea.KeyUp, tea.KeyDown, tea.KeyRight, tea.KeyLeft}

// asciiKeys holds the common keys already boxed, so that reading one allocates
// nothing.
var asciiKeys = func() (table [utf8.RuneSelf]tea.Msg) {
	for r := range table {
		table[r] = KeyOf(rune(r))
	}
	return table
}()

// KeyOf returns the key that types r.
func KeyOf(r rune) tea.KeyMsg {
	switch {
	case r == '\n':
		return tea.KeyMsg{Type: tea.KeyEnter}
	case r == ' ':
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{r}}
	case r < ' ' || r == '\x7f': // A control key's type is its character.
		return tea.KeyMsg{Type: tea.KeyType(r)}
	default:
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
	}
}

// Decoder reads keys from a stream of bytes.
type Decoder struct {
	text    *bufio.Reader
	classic bool
}

// NewDecoder returns a decoder for r. Each character or invalid byte is one key, and
// so is an escape sequence, except in classic mode. Only the arrows' have a meaning.
func NewDecoder(r io.Reader, classic bool) *Decoder {
	return &Decoder{text: bufio.NewReader(logs.Text(r)), classic: classic}
}

// Next returns the next tea.KeyMsg, or io.EOF at the end of input.
func (d *Decoder) Next() (tea.Msg, error) {
	r, _, err := d.text.ReadRune()
	switch {
	case err != nil:
		return nil, err
	case r == escape && !d.classic:
		return d.afterEscape(), nil
	case r < utf8.RuneSelf:
		return asciiKeys[r], nil
	default:
		return KeyOf(r), nil
	}
}

// afterEscape reads the rest of an escape sequence, if one follows.
func (d *Decoder) afterEscape() tea.Msg {
	var tail []byte
	for open := true; open; {
		ahead, _ := d.text.Peek(len(tail) + 1)
		ended := len(ahead) == len(tail)
		var length int
		length, open = sequenceTail(ahead)
		tail, open = ahead[:length], open && !ended
	}
	key := asciiKeys[ignored]
	switch {
	case len(tail) == 0:
		key = asciiKeys[escape]
	case len(tail) == 2 && tail[1] >= 'A' && tail[1] <= 'D':
		key = tea.KeyMsg{Type: arrows[tail[1]-'A']}
	}
	_, _ = d.text.Discard(len(tail))
	return key
}

// maxTail is the most bytes that follow the ESC of one key or mouse report.
const maxTail = 32

// sequenceTail measures the escape sequence in the bytes that follow an ESC. The
// length is 0 if they start none, and open says that more bytes could add to it. A
// sequence that breaks off ends before the byte that cannot belong to it.
func sequenceTail(data []byte) (length int, open bool) {
	if len(data) > 0 && data[0] != '[' && data[0] != 'O' {
		return 0, false
	}
	for i := 1; i < min(len(data), maxTail); i++ {
		switch b := data[i]; {
		case b >= '0' && b <= '?': // a parameter
		case b == '[' && i == 1: // The Linux console's F1 is ESC [ [ A.
		case b >= '@' && b <= '~', b == '$': // rxvt's shift+delete is ESC [ 3 $.
			return i + 1, false
		default:
			return i, false
		}
	}
	return min(len(data), maxTail), len(data) < maxTail
}

// SingleKey reports whether SplitKeys would leave msg as it is: one key, or a paste.
func SingleKey(msg tea.KeyMsg) bool {
	switch {
	case msg.Paste:
		return true
	case msg.Type == tea.KeyRunes:
		return !msg.Alt && len(msg.Runes) == 1 && msg.Runes[0] > ' '
	default:
		return !msg.Alt && msg.Type != tea.KeyCtrlJ
	}
}

// SplitKeys returns the single keys in one of Bubble Tea's key messages, none of them
// with alt. A burst of typing comes apart, a paste stays whole, and "\n", which
// Bubble Tea calls ctrl+j, is Enter.
func SplitKeys(msg tea.KeyMsg) []tea.KeyMsg {
	switch {
	case SingleKey(msg):
		return []tea.KeyMsg{msg}
	case msg.Alt && isShortcut(msg):
		return []tea.KeyMsg{KeyOf(ignored)}
	case msg.Type == tea.KeyCtrlJ:
		return []tea.KeyMsg{KeyOf('\n')}
	case msg.Type != tea.KeyRunes:
		return []tea.KeyMsg{{Type: msg.Type}}
	}
	var keys []tea.KeyMsg
	for _, r := range msg.Runes {
		if r != 0 { // Windows reports alt, ctrl and Caps Lock themselves like this.
			keys = append(keys, KeyOf(r))
		}
	}
	return keys
}

// isShortcut reports whether a key with alt was meant for some other program.
// Windows sets alt for AltGr too, which types no plain letter, digit or space.
func isShortcut(msg tea.KeyMsg) bool {
	if msg.Type == tea.KeyRunes && len(msg.Runes) == 1 {
		r := msg.Runes[0]
		return r <= unicode.MaxASCII && (r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r))
	}
	character := msg.Type >= 0 || msg.Type == tea.KeySpace
	return character && msg.Type != tea.KeyEsc && msg.Type != tea.KeyCtrlC
}

// CommandKey returns a single key in lower case, as a page that is not taking text should
// see it. A foreign key is a letter of another alphabet.
func CommandKey(msg tea.KeyMsg) (key tea.KeyMsg, foreign bool) {
	if msg.Type != tea.KeyRunes || len(msg.Runes) != 1 || msg.Paste {
		return msg, false
	}
	r := unicode.ToLower(msg.Runes[0])
	if form := width.LookupRune(r); form.Kind() == width.EastAsianFullwidth { // from an input method
		return KeyOf(form.Narrow()), false
	}
	return KeyOf(r), r > unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Mark)
}

// doubleClickGap is the longest pause between the presses of a double click.
const doubleClickGap = 400 * time.Millisecond

// DoubleClickMsg takes the place of the second press of a double click, and of
// any that follow as quickly. The first press came as a tea.MouseMsg.
type DoubleClickMsg tea.MouseMsg

// Clicks tells a double click from two clicks. The zero value is ready for use.
type Clicks struct {
	button tea.MouseButton
	place  image.Point
	at     time.Time
}

// Hear returns msg, as a DoubleClickMsg if it is one.
func (c *Clicks) Hear(msg tea.MouseMsg, now time.Time) tea.Msg {
	if msg.Action != tea.MouseActionPress || tea.MouseEvent(msg).IsWheel() {
		return msg
	}
	last := *c
	*c = Clicks{msg.Button, image.Pt(msg.X, msg.Y), now}
	nearby := image.Rect(-1, 0, 2, 1).Add(last.place) // A hand may slip by a column.
	if c.button == last.button && c.place.In(nearby) && now.Sub(last.at) <= doubleClickGap {
		return DoubleClickMsg(msg)
	}
	return msg
}
