package term

import (
	"fmt"
	"os"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/draw"
)

// erase also takes away the ^C that a terminal echoes.
const erase = "\r" + ansi.EraseLineRight

// StatusLine is the last line of a terminal. A nil Line shows nothing.
type StatusLine struct {
	terminal *os.File
	shown    bool
}

// StatusOn returns the line of a terminal.
func StatusOn(terminal *os.File) *StatusLine { return &StatusLine{terminal: terminal} }

// Show replaces the line's text.
func (l *StatusLine) Show(text string) {
	if l == nil {
		return
	}
	const echo = len("^C ")
	if width, _, err := term.GetSize(l.terminal.Fd()); err == nil && width > echo {
		text = draw.Shorten(text, width-echo) // A line that wrapped could not be erased.
	}
	fmt.Fprint(l.terminal, erase, text)
	l.shown = true
}

// Clear makes way for other output.
func (l *StatusLine) Clear() {
	if l != nil && l.shown {
		fmt.Fprint(l.terminal, erase)
		l.shown = false
	}
}
