package screen

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/term/keys"
)

const keyGap, roomyFooter = 2, 60

// widthOf returns the columns that keys take, with a gap after each.
func widthOf(c canvas.Canvas, bindings []key.Binding) (width int) {
	for _, binding := range bindings {
		if binding.Help().Key != "" {
			width += lipgloss.Width(keyLabel(c, binding)) + keyGap
		}
	}
	return width
}

// drawFooter shows all of the fixed keys at the end of the row, and before them
// as many of the others as fit.
func drawFooter(c canvas.Canvas, others []key.Binding, fixed ...key.Binding) {
	fixedWidth := widthOf(c, fixed)
	start := c.Width() - fixedWidth + keyGap - 1
	drawKeys(c.Sub(1, 0, start-keyGap-1, 1), others)
	drawKeys(c.Sub(start, 0, fixedWidth, 1), fixed)
}

func drawKeys(c canvas.Canvas, bindings []key.Binding) {
	x := 0
	for _, binding := range bindings {
		label := keyLabel(c, binding)
		if binding.Help().Key == "" || x+lipgloss.Width(label) > c.Width() {
			continue
		}
		if len(binding.Keys()) > 0 {
			c.Sub(x, 0, lipgloss.Width(label), 1).Target(keyNamed(binding.Keys()[0]))
		}
		x = c.Write(x, 0, label) + keyGap
	}
}

func keyLabel(c canvas.Canvas, binding key.Binding) string {
	help := binding.Help()
	return theme.Accent.Render(c.Terminal().KeyName(help.Key)) + theme.Faint.Render(" "+help.Desc)
}

// keyNamed returns the key that a click on a binding presses, or nil for one that
// is not a single character, Enter or esc.
func keyNamed(name string) tea.Msg {
	switch {
	case name == "enter":
		return tea.KeyMsg{Type: tea.KeyEnter}
	case name == "esc":
		return tea.KeyMsg{Type: tea.KeyEsc}
	case len(name) == 1:
		return keys.Of(rune(name[0]))
	default:
		return nil
	}
}
