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

// The styles. Those named AOnB draw a block of one colour on another, where Air
// is the terminal's background and Won is the board behind a winning row.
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
	XPiece
	OPiece
	Won
	AirOnBoard
	BoardOnAir
	XOnAir
	AirOnX
	XOnBoard
	BoardOnX
	XOnWon
	WonOnX
	OOnAir
	AirOnO
	OOnBoard
	BoardOnO
	OOnWon
	WonOnO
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
	Good:      {ink: green}, // Bold would brighten it past reading on white.
	Bad:       {ink: red},
	Badge:     {ink: brightWhite, paper: blue, bold: true},
	GoodBadge: {ink: black, paper: green},
	BadBadge:  {ink: brightWhite, paper: red, bold: true},
	Selected:  {reverse: true},
	Board:     {ink: brightWhite, paper: blue},
	XPiece:    {ink: brightWhite, paper: red, bold: true},
	OPiece:    {ink: black, paper: yellow},
	Won:       {paper: green},

	AirOnBoard: {ink: blue, reverse: true},
	BoardOnAir: {ink: blue},
	XOnAir:     {ink: red},
	AirOnX:     {ink: red, reverse: true},
	XOnBoard:   {ink: red, paper: blue},
	BoardOnX:   {ink: blue, paper: red},
	XOnWon:     {ink: red, paper: green},
	WonOnX:     {ink: green, paper: red},
	OOnAir:     {ink: yellow},
	AirOnO:     {ink: yellow, reverse: true},
	OOnBoard:   {ink: yellow, paper: blue},
	BoardOnO:   {ink: blue, paper: yellow},
	OOnWon:     {ink: yellow, paper: green},
	WonOnO:     {ink: green, paper: yellow},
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
