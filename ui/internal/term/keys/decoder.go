// Package keys turns input into single keys: the bytes of a pipe, and the bursts
// and pastes of a terminal.
package keys

import (
	"io"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
)

const escape = '\x1b'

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
// arrow key's escape sequence, except in classic mode.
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

// afterEscape reads the rest of ESC [ A to D or ESC O A to D, if that follows.
func (d *Decoder) afterEscape() tea.Msg {
	if d.text.startsWith("[") || d.text.startsWith("O") {
		if ahead, _ := d.text.in.Peek(2); len(ahead) == 2 && ahead[1] >= 'A' && ahead[1] <= 'D' {
			arrow := arrows[ahead[1]-'A']
			_, _ = d.text.in.Discard(2)
			return tea.KeyMsg{Type: arrow}
		}
	}
	return asciiKeys[escape]
}
