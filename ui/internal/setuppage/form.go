// Package setuppage has the forms that set up a game. Every field has a default
// to accept, and is checked as it is typed.
package setuppage

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/chrome"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

var help = &chrome.Help{
	Rules: []string{"Every question has a default, which typing replaces. Your choices are offered again next time."},
	Keys: []chrome.KeyHelp{
		{Keys: "↑↓ tab", Does: "go to another question"},
		{Keys: "←→ space", Does: "change a choice"},
		{Keys: "enter", Does: "go to the next thing to type, or start"},
	},
}

// Form is a set-up page.
type Form struct {
	chrome.Still
	title  string
	fields []*field
	focus  *field
	scroll canvas.Scroll

	// changed, unless nil, keeps the other fields in step with one that changed.
	changed func(*field)
	// remark returns something worth knowing about sound values, or "".
	remark  func() string
	preview func(canvas.Canvas)
	start   func() screen.Route
}

func (f *Form) shown() []*field {
	return slices.DeleteFunc(slices.Clone(f.fields), func(each *field) bool { return each.hidden })
}

// Update handles a key or the mouse.
func (f *Form) Update(msg tea.Msg) (screen.Route, tea.Cmd) {
	before := f.focus.value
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
		if msg.Action != screen.Click {
			return nil, nil
		}
		switch target := msg.Target.(type) {
		case startButton:
			return f.submit(), nil
		case *field:
			if f.focus, before = target, target.value; target.isChoice() {
				target.cycle(1)
			}
		}
	}
	if f.focus.value != before && f.changed != nil {
		f.changed(f.focus)
	}
	return nil, nil
}

type startButton struct{}

func (f *Form) moveFocus(step int) {
	shown := f.shown()
	f.focus = shown[(slices.Index(shown, f.focus)+len(shown)+step)%len(shown)]
}

// nextToType returns the field that Enter goes on to, or nil if it starts the game.
func (f *Form) nextToType() *field {
	shown := f.shown()
	if next := slices.Index(shown, f.focus) + 1; !f.focus.isChoice() && next < len(shown) && !shown[next].isChoice() {
		return shown[next]
	}
	return nil
}

func (f *Form) enter() screen.Route {
	next := f.nextToType()
	switch {
	case f.focus.problem() != nil:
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
	return f.start()
}

func (f *Form) firstWrong() *field {
	for _, each := range append([]*field{f.focus}, f.fields...) {
		if each.problem() != nil {
			return each
		}
	}
	return nil
}

// Describe tells the chrome about the form.
func (f *Form) Describe() chrome.Description {
	enter := chrome.Bind("enter", "start", "enter")
	if f.nextToType() != nil {
		enter.SetHelp("enter", "next")
	}
	keys := []key.Binding{enter, chrome.Bind("↑↓", "question")}
	if f.focus.isChoice() {
		keys = append(keys, chrome.Bind("←→", "change"))
	}
	return chrome.Description{Title: f.title, Keys: keys, Help: help, Typing: f.focus.isText, Escape: screen.Menu{}}
}

// Draw paints the questions, a line about them, and a preview if there is room.
func (f *Form) Draw(c canvas.Canvas) {
	const tallestPage, valueWidth, messageRows, previewRows = 30, 24, 2, 6
	c = c.Centre(c.Width()-2, tallestPage)
	shown := f.shown()
	if c.Height() > len(shown)+messageRows+previewRows {
		c = c.Below(1)
	}
	labels, labelWidth := labelsFor(shown, c.Width()-valueWidth-3)
	f.scroll.Follow(len(shown), c.Height()-messageRows, slices.Index(shown, f.focus), 1)
	list := c.Centre(labelWidth+3+valueWidth, c.Height())
	for i := f.scroll.First; i < f.scroll.End(); i++ {
		row, style := list.Row(i-f.scroll.First), theme.Plain
		if shown[i] == f.focus {
			style = theme.Strong
			row.Put(0, 0, theme.Accent, "▸")
		}
		row.Put(2, 0, style, labels[i])
		shown[i].drawValue(row.Sub(labelWidth+3, 0, row.Width()-labelWidth-3, 1), shown[i] == f.focus)
		row.Target(shown[i])
	}
	if c = c.Below(f.scroll.Count); c.Height() > messageRows {
		c = c.Below(1)
	}
	f.drawState(c)
	if c = c.Below(messageRows); c.Height() >= previewRows && f.firstWrong() == nil {
		f.preview(c)
	}
}

func labelsFor(fields []*field, room int) (labels []string, width int) {
	narrow := slices.ContainsFunc(fields, func(each *field) bool { return len(each.label) > room })
	for _, each := range fields {
		label := each.label
		if narrow {
			label = each.short
		}
		labels, width = append(labels, label), max(width, len(label))
	}
	return labels, width
}

// drawState says what is wrong, or else offers to start.
func (f *Form) drawState(c canvas.Canvas) {
	if wrong := f.firstWrong(); wrong != nil {
		for y, line := range canvas.Paragraph(theme.Bad, wrong.problem().Error()+".", c.Width()) {
			c.WriteCentred(y, line)
		}
		return
	}
	button := canvas.Styled(theme.Badge, " [ Start ] ")
	c.WriteCentred(0, button)
	c.Row(0).Centre(button.Width(), 1).Target(startButton{})
	c.WriteCentred(1, canvas.Styled(theme.Faint, f.remark()))
}
