package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
)

var formHelp = &Help{
	Rules: []string{"Every question has a default, which typing replaces. Your choices are offered again next time."},
	Keys: []Term{
		{Name: "↑↓ tab", Means: "go to another question"},
		{Name: "←→ space", Means: "change a choice"},
		{Name: "enter", Means: "go to the next thing to type, or start"},
	},
}

// Form is a page of questions.
type Form struct {
	Still
	Title  string
	Fields []*Field
	// Verb is on the button, such as "Start".
	Verb string
	// Start returns where sound values lead, in the form's place.
	Start func() Route

	// The rest may be nil. First has the focus at the start, in place of the first
	// question.
	First *Field
	// Changed keeps the other fields in step with one that
	// changed, and Remark returns something worth knowing about sound values.
	Changed func(*Field)
	Remark  func() string

	focus  *Field
	scroll draw.Scroll
}

// Init puts the focus on the first question.
func (f *Form) Init() tea.Cmd {
	f.focus = cmp.Or(f.First, f.shown()[0])
	return nil
}

func (f *Form) shown() []*Field {
	return slices.DeleteFunc(slices.Clone(f.Fields), func(each *Field) bool { return each.Hidden })
}

// Update handles a key or the mouse.
func (f *Form) Update(msg tea.Msg) (Route, tea.Cmd) {
	before := f.focus.Value()
	switch msg := msg.(type) {
	case tea.KeyMsg:
		switch msg.Type {
		case tea.KeyEnter:
			return f.enter(), nil
		case tea.KeyUp, tea.KeyShiftTab:
			f.moveFocus(-1)
			return nil, nil
		case tea.KeyDown, tea.KeyTab:
			f.moveFocus(1)
			return nil, nil
		default:
			f.focus.Press(msg)
		}
	case PointerMsg:
		if _, onField := msg.Target.(*Field); msg.Action != Click && (msg.Action != ClickAgain || !onField) {
			return nil, nil
		}
		switch target := msg.Target.(type) {
		case startButton:
			return f.submit(), nil
		case *Field:
			f.focus = target
			before = target.Value()
			if target.isChoice() {
				target.cycle(1)
			}
		}
	}
	if f.focus.Value() != before && f.Changed != nil {
		f.Changed(f.focus)
	}
	return nil, nil
}

type startButton struct{}

func (f *Form) moveFocus(step int) {
	shown := f.shown()
	f.focus = shown[(slices.Index(shown, f.focus)+len(shown)+step)%len(shown)]
}

// nextToType returns the field that Enter goes on to, or nil if it starts the game.
func (f *Form) nextToType() *Field {
	shown := f.shown()
	if next := slices.Index(shown, f.focus) + 1; !f.focus.isChoice() && next < len(shown) && !shown[next].isChoice() {
		return shown[next]
	}
	return nil
}

func (f *Form) enter() Route {
	next := f.nextToType()
	switch {
	case f.focus.Problem() != nil:
		f.focus.edited = false // As when a question is asked again.
	case next == nil:
		return f.submit()
	default:
		f.focus = next
	}
	return nil
}

func (f *Form) submit() Route {
	if wrong := f.firstWrong(); wrong != nil {
		f.focus = wrong
		return nil
	}
	return Instead{Route: f.Start()}
}

func (f *Form) firstWrong() *Field {
	for _, each := range append([]*Field{f.focus}, f.Fields...) {
		if each.Problem() != nil {
			return each
		}
	}
	return nil
}

// Field is one question of a form: a choice if it has options, and otherwise
// something to type.
type Field struct {
	// Label is the question, in ten characters at most.
	Label   string
	Options []string
	Hidden  bool
	// Check, unless nil, says what is wrong with the value.
	Check func() error

	input textinput.Model
	// edited is false while the value is a default, which typing replaces.
	edited bool
	// isText marks a field in which every character is an answer, even q.
	isText bool
}

func newField(label, value string) *Field {
	f := &Field{Label: label, input: textinput.New()}
	f.input.Prompt = ""
	f.input.CharLimit = game.LongestName
	f.input.TextStyle = draw.Strong.Gloss()
	f.input.Cursor.Style = draw.Plain.Gloss()
	f.input.Cursor.SetMode(cursor.CursorStatic) // A blink would keep a timer running.
	f.input.KeyMap.Paste.SetEnabled(false)      // It would run a clipboard program.
	f.input.Focus()
	f.Offer(value)
	return f
}

// ChoiceField returns a field that goes through options.
func ChoiceField(label, value string, options ...string) *Field {
	f := newField(label, value)
	f.Options = options
	return f
}

// TextField returns a field for any line of text, of at most limit characters.
func TextField(label, value string, limit int) *Field {
	f := newField(label, value)
	f.isText = true
	f.input.CharLimit = limit
	return f
}

// NumberField returns a field for a whole number from least to most.
func NumberField(label string, value, least int, most func() int) *Field {
	f := newField(label, strconv.Itoa(value))
	f.Check = func() error {
		if n, err := strconv.Atoi(f.Value()); err != nil || n < least || n > most() {
			return fmt.Errorf("%s must be a whole number from %d to %d", label, least, most())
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

// Index returns the place of a choice among its options, or -1.
func (f *Field) Index() int { return slices.Index(f.Options, f.Value()) }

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
		f.Offer(f.Options[(f.Index()+len(f.Options)+step)%len(f.Options)])
	}
}

// Press changes the value as a key says.
func (f *Field) Press(msg tea.KeyMsg) {
	switch {
	case f.isChoice() && msg.Type == tea.KeySpace:
		f.cycle(1)
	case f.isChoice():
		f.cycle(Step(msg))
	case msg.Type != tea.KeySpace || f.isText:
		msg.Runes = []rune(draw.Clean(string(msg.Runes)))
		if len(msg.Runes) > 0 && !f.edited {
			f.input.Reset()
		}
		f.input, _ = f.input.Update(msg)
		f.edited = true
	}
}

// DrawValue shows the value, or if that is too long the part before the caret.
func (f *Field) DrawValue(c draw.Canvas, focused bool) {
	switch value := draw.Shorten(f.Value(), c.Width()-2); {
	case f.isChoice() && focused:
		c.Write(0, 0, draw.Accent.Render("◂ ")+draw.Strong.Render(value)+draw.Accent.Render(" ▸"))
	case focused && !f.edited && value != "": // An empty field has only its caret to show.
		c.Put(2, 0, draw.Selected, value)
	case focused:
		c = c.Sub(2, 0, c.Width()-2, 1)
		caret := lipgloss.Width(string([]rune(f.Value())[:f.input.Position()]))
		c.Write(min(0, c.Width()-2-caret), 0, f.input.View())
	case f.Problem() != nil:
		c.Put(0, 0, draw.Bad, "! "+value)
	default:
		c.Put(2, 0, draw.Plain, value)
	}
}

// messageRows is the room for the button and the remark.
const messageRows = 2

// Describe tells the chrome about the form.
func (f *Form) Describe() Description {
	enter := Bind("enter", strings.ToLower(f.Verb), "enter")
	if f.nextToType() != nil {
		enter.SetHelp("enter", "next")
	}
	keys := []key.Binding{enter, Bind("↑↓", "question")}
	if f.focus.isChoice() {
		keys = append(keys, Bind("←→", "change"))
	}
	return Description{Title: f.Title, Keys: keys, Help: formHelp, Typing: f.focus.isText, Pastes: !f.focus.isChoice()}
}

// Draw paints the questions, and a line about them.
func (f *Form) Draw(c draw.Canvas) {
	const widest, labelWidth, valueWidth = 76, 10, 24
	c = c.Centre(min(c.Width()-2, widest), c.Height())
	c = c.Below(max(0, c.Height()-len(f.Fields)-2*messageRows) / 2)
	shown := f.shown()
	f.scroll.Follow(len(shown), c.Height()-messageRows, slices.Index(shown, f.focus), 1)
	list := c.Centre(labelWidth+3+valueWidth, c.Height())
	for i := f.scroll.First; i < f.scroll.End(); i++ {
		row, style := list.Row(i-f.scroll.First), draw.Plain
		if shown[i] == f.focus {
			style = draw.Strong
			row.Put(0, 0, draw.Accent, "▸")
		}
		row.Put(2, 0, style, shown[i].Label)
		shown[i].DrawValue(row.Sub(labelWidth+3, 0, row.Width()-labelWidth-3, 1), shown[i] == f.focus)
		row.Target(shown[i])
	}
	c = c.Below(f.scroll.Count)
	if c.Height() > messageRows {
		c = c.Below(1)
	}
	f.drawState(c)
}

// drawState says what is wrong, or else offers to start.
func (f *Form) drawState(c draw.Canvas) {
	if wrong := f.firstWrong(); wrong != nil {
		c.WriteCentred(0, draw.Paragraph(draw.Bad, game.Sentence(wrong.Problem()), c.Width()))
		return
	}
	button := " [ " + f.Verb + " ] "
	c.WriteCentred(0, draw.Badge.Render(button))
	c.Row(0).Centre(len(button), 1).Target(startButton{})
	if f.Remark != nil {
		c.WriteCentred(1, draw.Paragraph(draw.Faint, f.Remark(), c.Width()))
	}
}
