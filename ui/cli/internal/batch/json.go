package batch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"dropline/connectn/notation"
)

// WriteJSON writes value on one line. Control and format characters, which a terminal
// would obey or hide, are escaped.
//
// A struct is followed by the fields that came with its input. One whose name the
// struct has too, even where that is left out, gets "input_" before it.
func WriteJSON(w io.Writer, value any, fields ...notation.Field) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	taken := map[string]bool{}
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
