// Package theme says how things look on the terminal at hand. It uses only the
// terminal's own colours and default foreground, which suit dark and light
// backgrounds alike, and no meaning rests on colour alone.
package theme

import "github.com/charmbracelet/lipgloss"

// The terminal's colours, each one more than its ANSI number: 0 is the default.
const (
	black, red, green, yellow, blue = 1, 2, 3, 4, 5
	brightBlue, brightWhite         = 13, 16
)

// The styles of text. Green and yellow are too pale for letters on a light
// background, so they go behind them.
const (
	Plain    Style = 0
	Faint          = faint
	Strong         = bold
	Selected       = reverse
	Accent         = brightBlue*ink | bold
	Good           = black*ink | green*paper
	Bad            = red * ink
	Badge          = brightWhite*ink | blue*paper | bold
	BadBadge       = brightWhite*ink | red*paper | bold
	Board          = brightWhite*ink | blue*paper
	XPiece         = brightWhite*ink | red*paper | bold
	OPiece         = black*ink | yellow*paper
)

// The colours of blocks. Plain stands for the terminal's background.
const (
	Red    = red * ink
	Green  = green * ink
	Yellow = yellow * ink
	Blue   = blue * ink
)

// Panel is the border around a panel or a table.
var Panel = Plain.Gloss().Border(lipgloss.RoundedBorder()).BorderForeground(Blue.Gloss().GetForeground())

// On returns the style that draws a block of one colour on another.
func (s Style) On(ground Style) Style {
	if s == Plain {
		return ground | reverse
	}
	return s | ground/ink*paper
}
