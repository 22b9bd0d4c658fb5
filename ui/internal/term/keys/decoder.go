// Package keys turns input into single keys: the bytes of a pipe, and the bursts
// and pastes of a terminal.
package keys

import (
	"io"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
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
		table[r] = Of(rune(r))
	}
	return table
}()

// Of returns the key that types r.
func Of(r rune) tea.KeyMsg {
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
	text    *Text
	classic bool
}

// NewDecoder returns a decoder for r. Each character is one key, and so is an
// escape sequence, except in classic mode. Only the arrows' have a meaning.
func NewDecoder(r io.Reader, classic bool) *Decoder {
	return &Decoder{text: NewText(r), classic: classic}
}

// Next returns the next tea.KeyMsg, or io.EOF at the end of input.
func (d *Decoder) Next() (tea.Msg, error) {
	r, err := d.text.Next()
	switch {
	case err != nil:
		return nil, err
	case r == escape && !d.classic:
		return d.afterEscape(), nil
	case r < utf8.RuneSelf:
		return asciiKeys[r], nil
	default:
		return Of(r), nil
	}
}

// afterEscape reads the rest of an escape sequence, if one follows.
func (d *Decoder) afterEscape() tea.Msg {
	var tail []byte
	for open := true; open; {
		ahead, _ := d.text.in.Peek(len(tail) + 1)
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
	_, _ = d.text.in.Discard(len(tail))
	return key
}
