// Package status keeps one line of a terminal up to date during long work.
package status

import (
	"fmt"
	"os"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/draw/canvas"
)

// erase also takes away the ^C that a terminal echoes.
const erase = "\r" + ansi.EraseLineRight

// Line is the last line of a terminal. A nil Line shows nothing.
type Line struct {
	terminal *os.File
	shown    bool
}

// On returns the line of a terminal.
func On(terminal *os.File) *Line { return &Line{terminal: terminal} }

// Show replaces the line's text.
func (l *Line) Show(text string) {
	if l == nil {
		return
	}
	const echo = len("^C ")
	if width, _, err := term.GetSize(l.terminal.Fd()); err == nil && width > echo {
		text = canvas.Shorten(text, width-echo) // A line that wrapped could not be erased.
	}
	fmt.Fprint(l.terminal, erase, text)
	l.shown = true
}

// Clear makes way for other output.
func (l *Line) Clear() {
	if l != nil && l.shown {
		fmt.Fprint(l.terminal, erase)
		l.shown = false
	}
}
