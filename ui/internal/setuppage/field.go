package setuppage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/linesweeper"
	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// field is one question of a form: a choice if it has options, and otherwise
// something to type.
type field struct {
	// label is the question, and short stands in for it in a narrow window.
	label, short string
	value        string
	options      []string
	// edited is false while the value is a default, which typing replaces.
	edited bool
	// isText marks a field in which every character is an answer, even q.
	isText bool
	hidden bool
	// check, unless nil, says what is wrong with the value.
	check func() error
}

func (f *field) isChoice() bool { return f.options != nil }

func (f *field) problem() error {
	if f.hidden || f.check == nil {
		return nil
	}
	return f.check()
}

// number returns the value, or 0 if that is no number.
func (f *field) number() int {
	n, _ := strconv.Atoi(f.value)
	return n
}

func (f *field) offer(n int) { f.value, f.edited = strconv.Itoa(n), false }

// numberField returns a field for a whole number from least to most.
func numberField(label, short string, value, least int, most func() int) *field {
	f := &field{label: label, short: short, value: strconv.Itoa(value)}
	f.check = func() error {
		if n, err := strconv.Atoi(f.value); err != nil || n < least || n > most() {
			return fmt.Errorf("%s must be a whole number from %d to %d", short, least, most())
		}
		return nil
	}
	return f
}

func nameField(name string) *field {
	f := &field{label: strings.TrimSpace(linesweeper.AskName.String()), short: "Name", isText: true}
	f.value = linesweeper.NewPlayer(name).Name()
	return f
}

func (f *field) cycle(step int) {
	if step != 0 { // A value that is no option stays until it is changed.
		f.value = f.options[(slices.Index(f.options, f.value)+len(f.options)+step)%len(f.options)]
	}
}

func (f *field) press(msg tea.KeyMsg) {
	switch {
	case f.isChoice() && msg.Type == tea.KeySpace:
		f.cycle(1)
	case f.isChoice():
		f.cycle(chrome.Step(msg))
	case msg.Type == tea.KeyBackspace:
		_, size := utf8.DecodeLastRuneInString(f.value)
		f.value, f.edited = f.value[:len(f.value)-size], true
	case msg.Type == tea.KeyCtrlU:
		f.value, f.edited = "", true
	case msg.Type == tea.KeyRunes, msg.Type == tea.KeySpace && f.isText:
		if !f.edited {
			f.value, f.edited = "", true
		}
		if utf8.RuneCountInString(f.value) < linesweeper.MaxAnswer {
			f.value += canvas.Clean(string(msg.Runes))
		}
	}
}

// drawValue shows the value, or its end if it is too long, as the caret is there.
func (f *field) drawValue(c canvas.Canvas, focused bool) {
	switch {
	case f.isChoice() && focused:
		c.Write(0, 0, canvas.Styled(theme.Accent, "◂ ").Then(theme.Strong, f.value).Then(theme.Accent, " ▸"))
	case f.isChoice():
		c.Write(2, 0, canvas.Styled(theme.Plain, f.value))
	case focused && !f.edited:
		c.Write(2, 0, canvas.Styled(theme.Selected, f.value))
	case focused:
		c = c.Sub(2, 0, c.Width()-2, 1)
		end := c.Put(min(0, c.Width()-1-canvas.Width(f.value)), 0, theme.Strong, f.value)
		c.Put(end, 0, theme.Accent, "_")
	case f.problem() != nil:
		c.Write(0, 0, canvas.Styled(theme.Bad, "! "+f.value))
	default:
		c.Write(2, 0, canvas.Styled(theme.Plain, f.value))
	}
}
