package draw

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// The terminal's colours, each one more than its ANSI number: 0 is the default.
const (
	black, red, green, yellow, blue = 1, 2, 3, 4, 5
	brightBlue, brightWhite         = 13, 16
)

// The styles of text. Green and yellow are too pale for letters on a light
// background, so they go behind them.
const (
	Plain      Style = 0
	Faint            = faint
	Strong           = bold
	Selected         = reverse
	Accent           = brightBlue*ink | bold
	Good             = black*ink | green*paper
	Bad              = red * ink
	Badge            = brightWhite*ink | blue*paper | bold
	BadBadge         = brightWhite*ink | red*paper | bold
	BoardStyle       = brightWhite*ink | blue*paper
	XPiece           = brightWhite*ink | red*paper | bold
	OPiece           = black*ink | yellow*paper
)

// The colours of blocks. Plain stands for the terminal's background.
const (
	Red    = red * ink
	Green  = green * ink
	Yellow = yellow * ink
	Blue   = blue * ink
)

// On returns the style that draws a block of one colour on another.
func (s Style) On(ground Style) Style {
	if s == Plain {
		return ground | reverse
	}
	return s | ground/ink*paper
}

// Style is how a cell looks: three attributes and two colours, packed into bits.
type Style uint16

const (
	bold Style = 1 << iota
	faint
	reverse
	ink     // times a colour
	paper   = ink << 5
	colours = paper/ink - 1 // the bits of one colour
)

// renderer always writes colours. The canvas reads them back, and sends on only
// what the terminal can show.
var renderer = func() *lipgloss.Renderer {
	r := lipgloss.NewRenderer(io.Discard)
	r.SetColorProfile(termenv.ANSI)
	return r
}()

// Gloss returns the style for Lip Gloss, to build a panel, a table or a field on.
func (s Style) Gloss() lipgloss.Style {
	style := renderer.NewStyle().Bold(s&bold != 0).Faint(s&faint != 0).Reverse(s&reverse != 0)
	if colour := s / ink & colours; colour != 0 {
		style = style.Foreground(lipgloss.ANSIColor(colour - 1))
	}
	if colour := s / paper & colours; colour != 0 {
		style = style.Background(lipgloss.ANSIColor(colour - 1))
	}
	return style
}

// rendered holds each style's escape sequences: rendering a style for every cell
// would cost a hundred times as much.
var rendered sync.Map

func (s Style) codes() (on, off string) {
	if s == Plain {
		return "", ""
	}
	sample, known := rendered.Load(s)
	if !known {
		sample, _ = rendered.LoadOrStore(s, s.Gloss().Render("|"))
	}
	on, off, _ = strings.Cut(sample.(string), "|")
	return on, off
}

// Render returns text in the style, as Lip Gloss would. The text cannot bring
// styles of its own.
func (s Style) Render(text string) string {
	on, off := s.codes()
	return on + strings.ReplaceAll(strings.ReplaceAll(text, "\x1b", ""), "\n", off+"\n"+on) + off
}

// Renderf returns formatted text in the style.
func (s Style) Renderf(format string, args ...any) string {
	return s.Render(fmt.Sprintf(format, args...))
}

// After returns the style that follows the parameters of an SGR sequence, such as
// "1;94". It knows those that Gloss writes, and any other resets the style.
func (s Style) After(parameters string) Style {
	for parameter := range strings.SplitSeq(parameters, ";") {
		code, _ := strconv.Atoi(parameter)
		colour := Style(code%10 + 1 + code/90*8)
		switch tens := code / 10; {
		case code == 1, code == 2:
			s |= Style(code) // bold, faint
		case code == 7:
			s |= reverse
		case code%10 < 8 && (tens == 3 || tens == 9):
			s = s&^(colours*ink) | colour*ink
		case code%10 < 8 && (tens == 4 || tens == 10):
			s = s&^(colours*paper) | colour*paper
		default:
			s = Plain
		}
	}
	return s
}
