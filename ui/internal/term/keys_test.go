package term_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/term"
)

func decode(r io.Reader, classic bool) (names []string) {
	for decoder := term.NewDecoder(r, classic); ; {
		msg, err := decoder.Next()
		if err != nil {
			return names
		}
		names = append(names, msg.(tea.KeyMsg).String())
	}
}

func TestDecoder(t *testing.T) {
	for input, want := range map[string]string{
		"a s":                             "a| |s",
		"\n\r\r\n\n\r":                    "enter|enter|enter|enter|enter",
		"\ufeffa\ufeff":                   "a|\ufeff",
		"\xff\xfea\x00\r\x00\n\x00":       "a|enter",
		"\xfe\xff\x00a\xd8=\xde\x00":      "a|😀",
		"\xffa\xe2\x82é":                  "\ufffd|a|\ufffd|\ufffd|é",
		"\x1b[D\x1bOC\x1b[Z\x1ba\x1b":     "left|right|ctrl+@|esc|a|esc",
		"\x1b[3~4\x1bOH\x1b[1;5C5":        "ctrl+@|4|ctrl+@|ctrl+@|5",
		"\x1b[3$4\x1b[[A\x1bO5A":          "ctrl+@|4|ctrl+@|ctrl+@",
		"\x1b[3\n4\x1b[\x1b[A\x1b[1":      "ctrl+@|enter|4|ctrl+@|up|ctrl+@",
		"\x1b[" + strings.Repeat(";", 32): "ctrl+@|;",
		"\x00\t\x7f":                      "ctrl+@|tab|backspace",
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
	r.waited = r.text == ""
	if r.waited {
		return 0, errors.New("the other program is waiting too")
	}
	n := copy(p, r.text)
	r.text = r.text[n:]
	return n, nil
}

func TestAKeyNeedsNoInputAfterIt(t *testing.T) {
	for _, text := range []string{"4", "\r", "é", "\ufeff4", "\xff\xfe4\x00", "\x1b[C", "\x1b[3~"} {
		input := &oneTurn{text: text}
		if _, err := term.NewDecoder(input, false).Next(); err != nil || input.waited {
			t.Errorf("the key in %q waited for more input: %v", text, err)
		}
	}
}

func TestSplit(t *testing.T) {
	for _, test := range []struct {
		name string
		msg  tea.KeyMsg
		want string
	}{
		{"a burst", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("left")}, "l|e|f|t"},
		{"a line feed", tea.KeyMsg{Type: tea.KeyCtrlJ}, "enter"},
		{"alt+q", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("q"), Alt: true}, "ctrl+@"},
		{"alt+enter", tea.KeyMsg{Type: tea.KeyEnter, Alt: true}, "ctrl+@"},
		{"alt+left", tea.KeyMsg{Type: tea.KeyLeft, Alt: true}, "left"},
		{"AltGr+l on Windows", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("ł"), Alt: true}, "ł"},
		{"AltGr+q on Windows", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("@"), Alt: true}, "@"},
		{"AltGr alone on Windows", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}, Alt: true}, ""},
		{"Caps Lock on Windows", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}}, ""},
		{"space on Windows", tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(" ")}, " "},
	} {
		var names []string
		for _, key := range term.SplitKeys(test.msg) {
			names = append(names, key.String())
			if !term.SingleKey(key) {
				t.Errorf("%s: %#v is not a single key", test.name, key)
			}
		}
		if got := strings.Join(names, "|"); got != test.want || term.SingleKey(test.msg) {
			t.Errorf("%s splits into %q, want %q", test.name, got, test.want)
		}
	}
}

func TestCommand(t *testing.T) {
	for typed, want := range map[string]string{
		"Qq ?4": "qq ?4", "йЙς": "!!!", "Ｑ４": "q4", "ש山é": "!!!",
	} {
		var got strings.Builder
		for _, r := range typed {
			if key, foreign := term.CommandKey(term.KeyOf(r)); foreign {
				got.WriteString("!")
			} else {
				got.WriteString(key.String())
			}
		}
		if got.String() != want {
			t.Errorf("%q gives the commands %q, want %q", typed, got.String(), want)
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

func TestADoubleClickIsQuickAndInOnePlace(t *testing.T) {
	press := func(button tea.MouseButton, x, y int) tea.MouseMsg {
		return tea.MouseMsg{Action: tea.MouseActionPress, Button: button, X: x, Y: y}
	}
	const quick, slow = 150 * time.Millisecond, 600 * time.Millisecond
	left, wheel := press(tea.MouseButtonLeft, 5, 5), press(tea.MouseButtonWheelDown, 5, 5)
	for name, test := range map[string]struct {
		first, second tea.MouseMsg
		pause         time.Duration
		double        bool
	}{
		"quick":          {left, left, quick, true},
		"with a slip":    {left, press(tea.MouseButtonLeft, 4, 5), quick, true},
		"slow":           {left, left, slow, false},
		"elsewhere":      {left, press(tea.MouseButtonLeft, 7, 5), quick, false},
		"on another row": {left, press(tea.MouseButtonLeft, 5, 6), quick, false},
		"another button": {left, press(tea.MouseButtonRight, 5, 5), quick, false},
		"the wheel":      {wheel, wheel, quick, false},
	} {
		var clicks term.Clicks
		start, release := time.Now(), test.first
		release.Action = tea.MouseActionRelease
		if clicks.Hear(test.first, start) != test.first || clicks.Hear(release, start) != release {
			t.Errorf("%s: the first click was changed", name)
		}
		if _, double := clicks.Hear(test.second, start.Add(test.pause)).(term.DoubleClickMsg); double != test.double {
			t.Errorf("%s: double is %v", name, double)
		}
	}
}
