package screen

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// Help is a page's rules, a paragraph each, all of its keys, and then any words of
// its own.
type Help struct {
	Rules       []string
	Keys, Terms []Term
}

// Term is some keys and what they do, or a word and what it means.
type Term struct{ Name, Means string }

const helpWidth, termWidth, narrowestMeaning = 76, 18, 20

var everywhere = []Term{
	{"m", "turn the mouse off, to select text, or on again"},
	{"esc, q, ctrl+z", "go back, quit, suspend"},
}

func (h *Help) draw(c canvas.Canvas, pager *canvas.Pager) {
	width := min(helpWidth, c.Width()-2)
	var parts []string
	for _, rule := range h.Rules {
		parts = append(parts, canvas.Paragraph(theme.Plain, rule, width), "")
	}
	for i, term := range slices.Concat(h.Keys, everywhere, h.Terms) {
		if i == len(h.Keys)+len(everywhere) {
			parts = append(parts, "")
		}
		parts = append(parts, term.render(c.Terminal(), width))
	}
	text := strings.Join(parts, "\n")
	pager.Draw(c.Centre(width, lipgloss.Height(text)), text)
}

// render puts the name beside its meaning, or above it in a narrow window.
func (t Term) render(terminal theme.Terminal, width int) string {
	name := terminal.KeyName(t.Name)
	if width < termWidth+narrowestMeaning {
		return theme.Accent.Render(name) + "\n" + theme.Plain.Gloss().PaddingLeft(2).Width(width).Render(t.Means)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top,
		theme.Accent.Gloss().Width(termWidth).PaddingRight(1).Render(name), canvas.Paragraph(theme.Plain, t.Means, width-termWidth))
}
