package form

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
	"dropline/ui/internal/screen"
)

// messageRows is the room for the button and the remark.
const messageRows = 2

// Describe tells the chrome about the form.
func (f *Form) Describe() screen.Description {
	enter := screen.Bind("enter", strings.ToLower(f.Verb), "enter")
	if f.nextToType() != nil {
		enter.SetHelp("enter", "next")
	}
	keys := []key.Binding{enter, screen.Bind("↑↓", "question")}
	if f.focus.isChoice() {
		keys = append(keys, screen.Bind("←→", "change"))
	}
	return screen.Description{Title: f.Title, Keys: keys, Help: help, Typing: f.focus.isText, Pastes: !f.focus.isChoice()}
}

// Draw paints the questions, a line about them, and a preview if there is room.
func (f *Form) Draw(c canvas.Canvas) {
	const tallestPage, widestPage, questionsWidth, previewWidth, previewRows = 30, 100, 44, 30, 6
	c = c.Centre(c.Width()-2, tallestPage)
	var preview canvas.Canvas
	switch rows := len(f.Fields) + messageRows; {
	case f.Beside && c.Width() >= questionsWidth+previewWidth:
		c = c.Centre(widestPage, c.Height())
		preview = c.Sub(questionsWidth, 0, c.Width()-questionsWidth, c.Height())
		f.drawQuestions(c.Sub(0, 0, questionsWidth, c.Height()).Below(max(0, c.Height()-rows-2) / 2))
	case c.Height() > rows+previewRows:
		preview = f.drawQuestions(c.Below(1))
	default:
		preview = f.drawQuestions(c)
	}
	if preview.Height() >= previewRows && f.firstWrong() == nil && f.Preview != nil {
		f.Preview(preview)
	}
}

// drawQuestions returns the room that is left under the questions and their state.
func (f *Form) drawQuestions(c canvas.Canvas) (rest canvas.Canvas) {
	const valueWidth = 24
	shown := f.shown()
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
	return c.Below(f.drawState(c))
}

func labelsFor(fields []*Field, room int) (labels []string, width int) {
	narrow := slices.ContainsFunc(fields, func(each *Field) bool { return len(each.Label) > room })
	for _, each := range fields {
		label := each.Label
		if narrow {
			label = each.Short
		}
		labels, width = append(labels, label), max(width, len(label))
	}
	return labels, width
}

// drawState says what is wrong, or else offers to start. It returns the rows taken.
func (f *Form) drawState(c canvas.Canvas) int {
	if wrong := f.firstWrong(); wrong != nil {
		return c.WriteCentred(0, canvas.Paragraph(theme.Bad, game.Sentence(wrong.Problem()), c.Width()))
	}
	button := " [ " + f.Verb + " ] "
	c.WriteCentred(0, theme.Badge.Render(button))
	c.Row(0).Centre(len(button), 1).Target(startButton{})
	if f.Remark == nil {
		return messageRows
	}
	return c.WriteCentred(1, canvas.Paragraph(theme.Faint, f.Remark(), c.Width()))
}
