package batch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"dropline/connectn/notation"
)

// Input is a position that a command was given, or the reason why it is none.
type Input struct {
	notation.Position
	// Text is the line of a command that reads something other than a board.
	Text string
	// Index is its place in the input, counting from 1, refused ones included.
	Index int
	// Source is such as "line 3" or "argument 1".
	Source string
	// Err is a whole message, which names the source. With it there is no position.
	Err error
}

// Refuse returns a message like Err, for a position that the command cannot use.
func (in Input) Refuse(reason error) error {
	return fmt.Errorf("%s: %.60q: %w", in.Source, in.String(), reason)
}

// Stream returns the positions in a text, each as soon as it is whole. The report of a
// match and the history's other games are passed over.
func Stream(text io.Reader, options notation.Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		index := 0
		for position, err := range notation.Read(text, options) {
			index++
			in := Input{Position: position, Index: index, Source: fmt.Sprint("line ", position.Line), Err: err}
			if !errors.Is(err, notation.ErrNoGame) && !yield(in) {
				return
			}
		}
	}
}

// Doubts tells the user what was assumed, each thing once. Its zero value is ready.
type Doubts struct{ told map[string]bool }

// Message returns what to say about an input, if anything.
func (d *Doubts) Message(in Input) (string, bool) {
	if in.Assumed == "" || d.told[in.Assumed] {
		return "", false
	}
	if d.told == nil {
		d.told = map[string]bool{}
	}
	d.told[in.Assumed] = true
	return in.Source + ": " + in.Assumed, true
}

// WriteJSON writes value on one line. Control and format characters, which a terminal
// would obey or hide, are escaped.
//
// A struct is followed by the fields that came with its input. One whose name the
// struct has too, even where that is left out, gets "input_" before it. So does
// "error", by which a script knows a refusal.
func WriteJSON(w io.Writer, value any, fields ...notation.Field) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	taken := map[string]bool{"error": true}
	if len(fields) > 0 {
		for _, own := range reflect.VisibleFields(reflect.Indirect(reflect.ValueOf(value)).Type()) {
			name, _, _ := strings.Cut(own.Tag.Get("json"), ",")
			taken[name] = true
		}
	}
	for _, field := range fields {
		for taken[strings.ToLower(field.Name)] {
			field.Name = "input_" + field.Name
		}
		taken[strings.ToLower(field.Name)] = true
		end := encoded.Len() - len("}\n")
		encoded.Truncate(end)
		if err := encoder.Encode(map[string]any{field.Name: field.Value}); err != nil {
			return err
		}
		encoded.Bytes()[end] = ',' // in place of the brace that opens the map
	}
	line := make([]byte, 0, encoded.Len())
	for _, r := range encoded.String() {
		if r < unicode.MaxASCII || !unicode.In(r, unicode.Cc, unicode.Cf) {
			line = utf8.AppendRune(line, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			line = fmt.Appendf(line, `\u%04x`, unit)
		}
	}
	_, err := w.Write(line)
	return err
}
