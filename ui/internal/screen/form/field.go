package form

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// Field is one question of a form: a choice if it has options, and otherwise
// something to type.
type Field struct {
	// Label is the question, and Short stands in for it in a narrow window.
	Label, Short string
	Options      []string
	Hidden       bool
	// Check, unless nil, says what is wrong with the value.
	Check func() error

	input textinput.Model
	// edited is false while the value is a default, which typing replaces.
	edited bool
	// isText marks a field in which every character is an answer, even q.
	isText bool
}

// NewInput returns a line to type on, of at most limit characters.
func NewInput(value string, limit int) textinput.Model {
	input := textinput.New()
	input.Prompt, input.CharLimit = "", limit
	input.TextStyle, input.Cursor.Style = theme.Strong.Gloss(), theme.Plain.Gloss()
	input.Cursor.SetMode(cursor.CursorStatic) // A blink would keep a timer running.
	input.KeyMap.Paste.SetEnabled(false)      // It would run a clipboard program.
	input.SetValue(value)
	input.Focus()
	return input
}

func newField(label, short, value string) *Field {
	f := &Field{Label: label, Short: short, input: NewInput("", game.LongestName)}
	f.Offer(value)
	return f
}

// Choice returns a field that goes through options.
func Choice(label, short, value string, options ...string) *Field {
	f := newField(label, short, value)
	f.Options = options
	return f
}

// Text returns a field for any line of text, of at most limit characters.
func Text(label, short, value string, limit int) *Field {
	f := newField(label, short, value)
	f.isText, f.input.CharLimit = true, limit
	return f
}

// Number returns a field for a whole number from least to most.
func Number(label, short string, value, least int, most func() int) *Field {
	f := newField(label, short, strconv.Itoa(value))
	f.Check = func() error {
		if n, err := strconv.Atoi(f.Value()); err != nil || n < least || n > most() {
			return fmt.Errorf("%s must be a whole number from %d to %d", short, least, most())
		}
		return nil
	}
	return f
}

// Value returns the answer so far.
func (f *Field) Value() string { return f.input.Value() }

// Int returns the value, or 0 if that is no number.
func (f *Field) Int() int {
	n, _ := strconv.Atoi(f.Value())
	return n
}

// Edited reports whether the player has typed over the default.
func (f *Field) Edited() bool { return f.edited }

// Offer makes a value the default.
func (f *Field) Offer(value any) {
	f.input.SetValue(fmt.Sprint(value))
	f.input.CursorEnd()
	f.edited = false
}

// Problem returns what is wrong with the value, if the field is asked.
func (f *Field) Problem() error {
	if f.Hidden || f.Check == nil {
		return nil
	}
	return f.Check()
}

func (f *Field) isChoice() bool { return f.Options != nil }

func (f *Field) cycle(step int) {
	if step != 0 { // A value that is no option stays until it is changed.
		f.Offer(f.Options[(slices.Index(f.Options, f.Value())+len(f.Options)+step)%len(f.Options)])
	}
}

func (f *Field) press(msg tea.KeyMsg) {
	switch {
	case f.isChoice() && msg.Type == tea.KeySpace:
		f.cycle(1)
	case f.isChoice():
		f.cycle(screen.Step(msg))
	case msg.Type != tea.KeySpace || f.isText:
		if msg.Runes = []rune(canvas.Clean(string(msg.Runes))); len(msg.Runes) > 0 && !f.edited {
			f.input.Reset()
		}
		f.input, _ = f.input.Update(msg)
		f.edited = true
	}
}

// drawValue shows the value, or if that is too long the part before the caret.
func (f *Field) drawValue(c canvas.Canvas, focused bool) {
	switch value := canvas.Shorten(f.Value(), c.Width()-2); {
	case f.isChoice() && focused:
		c.Write(0, 0, theme.Accent.Render("◂ ")+theme.Strong.Render(value)+theme.Accent.Render(" ▸"))
	case focused && !f.edited && value != "": // An empty field has only its caret to show.
		c.Put(2, 0, theme.Selected, value)
	case focused:
		c = c.Sub(2, 0, c.Width()-2, 1)
		caret := lipgloss.Width(string([]rune(f.Value())[:f.input.Position()]))
		c.Write(min(0, c.Width()-2-caret), 0, f.input.View())
	case f.Problem() != nil:
		c.Put(0, 0, theme.Bad, "! "+value)
	default:
		c.Put(2, 0, theme.Plain, value)
	}
}
