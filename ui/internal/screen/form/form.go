// Package form is the page that asks a few questions, as to set up a game. Every
// field has a default to accept, and is checked as it is typed.
package form

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/screen"
)

var help = &screen.Help{
	Rules: []string{"Every question has a default, which typing replaces. Your choices are offered again next time."},
	Keys: []screen.Term{
		{Name: "↑↓ tab", Means: "go to another question"},
		{Name: "←→ space", Means: "change a choice"},
		{Name: "enter", Means: "go to the next thing to type, or start"},
	},
}

// Form is a page of questions.
type Form struct {
	screen.Still
	Title  string
	Fields []*Field
	// Verb is on the button, such as "Start".
	Verb string
	// Start returns where sound values lead, in the form's place.
	Start func() screen.Route

	// The rest may be nil. First has the focus at the start, in place of the first
	// question.
	First *Field
	// Changed keeps the other fields in step with one that
	// changed, and Remark returns something worth knowing about sound values.
	Changed func(*Field)
	Remark  func() string
	Preview func(canvas.Canvas)
	// Beside puts a tall preview next to the questions, in a window that is wide enough.
	Beside bool

	focus  *Field
	scroll canvas.Scroll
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
func (f *Form) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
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
			f.focus.press(msg)
		}
	case screen.PointerMsg:
		if _, onField := msg.Target.(*Field); msg.Action != screen.Click && (msg.Action != screen.ClickAgain || !onField) {
			return nil, nil
		}
		switch target := msg.Target.(type) {
		case startButton:
			return f.submit(), nil
		case *Field:
			if f.focus, before = target, target.Value(); target.isChoice() {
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

func (f *Form) enter() screen.Route {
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

func (f *Form) submit() screen.Route {
	if wrong := f.firstWrong(); wrong != nil {
		f.focus = wrong
		return nil
	}
	return screen.Instead{Route: f.Start()}
}

func (f *Form) firstWrong() *Field {
	for _, each := range append([]*Field{f.focus}, f.Fields...) {
		if each.Problem() != nil {
			return each
		}
	}
	return nil
}
