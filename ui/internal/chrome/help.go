package chrome

import (
	"strings"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// Help is a page's rules, a paragraph each, and all of its keys.
type Help struct {
	Rules []string
	Keys  []KeyHelp
}

// KeyHelp says what some keys do.
type KeyHelp struct{ Keys, Does string }

const (
	helpWidth     = 76
	keysWidth     = 18
	narrowestDoes = 20
)

var everywhere = []KeyHelp{
	{"esc, q, ctrl+z", "go back, quit, suspend"},
}

func (h *Help) draw(c canvas.Canvas, pager *canvas.Pager) {
	width := min(helpWidth, c.Width()-2)
	var lines []canvas.Text
	for _, rule := range h.Rules {
		lines = append(append(lines, canvas.Paragraph(theme.Plain, rule, width)...), nil)
	}
	for _, group := range [][]KeyHelp{h.Keys, everywhere} {
		for _, help := range group {
			lines = append(lines, help.lines(c.Terminal(), width)...)
		}
	}
	pager.Draw(c.Centre(width, len(lines)), lines)
}

// lines puts the keys beside what they do, or above it in a narrow window.
func (h KeyHelp) lines(terminal theme.Terminal, width int) []canvas.Text {
	var lines []canvas.Text
	lead, indent := terminal.KeyName(h.Keys), keysWidth
	if width < keysWidth+narrowestDoes {
		lines, lead, indent = append(lines, canvas.Styled(theme.Accent, lead)), "", 2
	}
	for _, line := range canvas.Wrap(h.Does, width-indent) {
		padding := strings.Repeat(" ", max(1, indent-canvas.Width(lead)))
		lines, lead = append(lines, canvas.Styled(theme.Accent, lead).Then(theme.Plain, padding+line)), ""
	}
	return lines
}
