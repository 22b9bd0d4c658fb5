package keys_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/term/keys"
)

func decode(r io.Reader, classic bool) (names []string) {
	for decoder := keys.NewDecoder(r, classic); ; {
		msg, err := decoder.Next()
		if err != nil {
			return names
		}
		names = append(names, msg.(tea.KeyMsg).String())
	}
}

func TestDecoder(t *testing.T) {
	for input, want := range map[string]string{
		"a s":                         "a| |s",
		"\n\r\r\n\n\r":                "enter|enter|enter|enter|enter",
		"\ufeffa\ufeff":               "a|\ufeff",
		"\xff\xfea\x00\r\x00\n\x00":   "a|enter",
		"\xfe\xff\x00a\xd8=\xde\x00":  "a|😀",
		"\xffa\xe2\x82é":              "\ufffd|a|\ufffd|\ufffd|é",
		"\x1b[D\x1bOC\x1b[Z\x1ba\x1b": "left|right|esc|[|Z|esc|a|esc",
		"\x00\t\x7f":                  "ctrl+@|tab|backspace",
	} {
		if got := strings.Join(decode(strings.NewReader(input), false), "|"); got != want {
			t.Errorf("%q decodes to %q, want %q", input, got, want)
		}
	}
	if got := strings.Join(decode(strings.NewReader("\x1b[D"), true), "|"); got != "esc|[|D" {
		t.Errorf("in classic mode an arrow decodes to %q", got)
	}
}

// oneTurn gives its text, and notes any attempt to wait for more.
type oneTurn struct {
	text   string
	waited bool
}

func (r *oneTurn) Read(p []byte) (int, error) {
	if r.waited = r.text == ""; r.waited {
		return 0, errors.New("the other program is waiting too")
	}
	n := copy(p, r.text)
	r.text = r.text[n:]
	return n, nil
}

func TestAKeyNeedsNoInputAfterIt(t *testing.T) {
	for _, text := range []string{"4", "\r", "é", "\ufeff4", "\xff\xfe4\x00", "\x1b[C"} {
		input := &oneTurn{text: text}
		if _, err := keys.NewDecoder(input, false).Next(); err != nil || input.waited {
			t.Errorf("the key in %q waited for more input: %v", text, err)
		}
	}
}

func TestSplit(t *testing.T) {
	for want, msg := range map[string]tea.KeyMsg{
		"l|e|f|t":               {Type: tea.KeyRunes, Runes: []rune("left")},
		"a| |enter|enter|enter": {Type: tea.KeyRunes, Runes: []rune("a \r\n\n\r"), Paste: true},
		"enter":                 {Type: tea.KeyCtrlJ},
		"esc|q":                 {Type: tea.KeyRunes, Runes: []rune("q"), Alt: true},
		"esc|esc":               {Type: tea.KeyEsc, Alt: true},
		"left":                  {Type: tea.KeyLeft, Alt: true},
	} {
		var names []string
		for _, key := range keys.Split(msg) {
			if names = append(names, key.String()); !keys.Single(key) {
				t.Errorf("%v is not a single key", key)
			}
		}
		if got := strings.Join(names, "|"); got != want || keys.Single(msg) {
			t.Errorf("%v splits into %q, want %q", msg, got, want)
		}
	}
}

func TestATerminalReadNeverFillsTheBufferOrSplitsAKey(t *testing.T) {
	const unit = "\x1b[<35;12;7M山\x1b[Cs"
	for padding := range len(unit) {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		input := strings.Repeat("a", padding) + strings.Repeat(unit, 40)
		_, _ = writer.WriteString(input)
		_ = writer.Close()
		terminal, buffer, got := &keys.Terminal{File: reader}, make([]byte, 256), ""
		wholeKeys := strings.NewReplacer("\x1b[<35;12;7M", "", "\x1b[C", "", "山", "", "s", "", "a", "")
		for n, err := terminal.Read(buffer); err == nil; n, err = terminal.Read(buffer) {
			if got += string(buffer[:n]); n == len(buffer) || wholeKeys.Replace(string(buffer[:n])) != "" {
				t.Fatalf("a read gave %q", buffer[:n])
			}
		}
		if _ = reader.Close(); got != input {
			t.Fatalf("got %q, want %q", got, input)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for _, input := range []string{"as \r\n", "\xff\xfea\x00\x00\xd8", "\xef\xbb", "\x1b[\x1b[A\x1bO", "\xf0\x9f\x98"} {
		f.Add([]byte(input), false)
		f.Add([]byte(input), true)
	}
	f.Fuzz(func(t *testing.T, input []byte, classic bool) {
		atOnce := decode(bytes.NewReader(input), classic)
		byByte := decode(iotest.OneByteReader(bytes.NewReader(input)), classic)
		if !slices.Equal(atOnce, byByte) || len(atOnce) > len(input) {
			t.Errorf("%q decodes to %q at once, and to %q a byte at a time", input, atOnce, byByte)
		}
	})
}
