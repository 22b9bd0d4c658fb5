// Package theme says how things look on the terminal at hand. It uses only the
// terminal's own colours and default foreground, which suit dark and light
// backgrounds alike, and no meaning rests on colour alone.
package theme

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Style is the part that a piece of text plays on the screen.
type Style uint8

// The styles. Piece styles colour the background, ink styles the glyph, and rim
// styles draw the board's half blocks around a hole that holds a piece.
const (
	Plain Style = iota
	Faint
	Strong
	Accent
	Good
	Bad
	Badge
	GoodBadge
	BadBadge
	Selected
	Board
	Rim
	XPiece
	OPiece
	XInk
	OInk
	XRim
	ORim
	WonBoard
	WonXRim
	WonORim
	styleCount
)

const (
	black       = lipgloss.ANSIColor(0)
	red         = lipgloss.ANSIColor(1)
	green       = lipgloss.ANSIColor(2)
	yellow      = lipgloss.ANSIColor(3)
	blue        = lipgloss.ANSIColor(4)
	brightBlue  = lipgloss.ANSIColor(12)
	brightWhite = lipgloss.ANSIColor(15)
)

// look is a style before it meets a terminal. A nil colour is the default one.
type look struct {
	ink, paper           lipgloss.TerminalColor
	bold, faint, reverse bool
}

var looks = [styleCount]look{
	Faint:     {faint: true},
	Strong:    {bold: true},
	Accent:    {ink: brightBlue, bold: true},
	Good:      {ink: green, bold: true},
	Bad:       {ink: red, bold: true},
	Badge:     {ink: brightWhite, paper: blue, bold: true},
	GoodBadge: {ink: black, paper: green},
	BadBadge:  {ink: brightWhite, paper: red, bold: true},
	Selected:  {reverse: true},
	Board:     {ink: brightWhite, paper: blue},
	Rim:       {ink: blue},
	XPiece:    {ink: brightWhite, paper: red, bold: true},
	OPiece:    {ink: black, paper: yellow},
	XInk:      {ink: red},
	OInk:      {ink: yellow},
	XRim:      {ink: blue, paper: red},
	ORim:      {ink: blue, paper: yellow},
	WonBoard:  {paper: green},
	WonXRim:   {ink: green, paper: red},
	WonORim:   {ink: green, paper: yellow},
}

// Theme holds each style's escape sequences, rendered once: rendering a style for
// every cell would cost a hundred times as much.
type Theme struct {
	Terminal
	on, off [styleCount]string
}

// New returns the theme for a terminal.
func New(terminal Terminal) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	t := &Theme{Terminal: terminal}
	for i, look := range looks {
		style := renderer.NewStyle().Bold(look.bold).Faint(look.faint).Reverse(look.reverse)
		if terminal.Colour && look.ink != nil {
			style = style.Foreground(look.ink)
		}
		if terminal.Colour && look.paper != nil {
			style = style.Background(look.paper)
		}
		t.on[i], t.off[i], _ = strings.Cut(style.Render("|"), "|")
	}
	return t
}

// Codes returns the escape sequences that turn a style on and off.
func (t *Theme) Codes(style Style) (on, off string) { return t.on[style], t.off[style] }
