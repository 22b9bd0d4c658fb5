package term

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"dropline/ui/internal/draw"
)

// erase also takes away the ^C that a terminal echoes.
const erase = "\r" + ansi.EraseLineRight

// StatusLine is the last line of a terminal. A nil one shows nothing. It is safe for
// concurrent use.
type StatusLine struct {
	terminal *os.File

	mu        sync.Mutex
	shown     bool
	followers []*func() string
}

// StatusOn returns the line of a terminal.
func StatusOn(terminal *os.File) *StatusLine { return &StatusLine{terminal: terminal} }

func (l *StatusLine) show(text string) {
	const echo = len("^C ")
	if width, _, err := term.GetSize(l.terminal.Fd()); err == nil && width > echo {
		text = draw.Shorten(text, width-echo) // A line that wrapped could not be erased.
	}
	fmt.Fprint(l.terminal, erase, text)
	l.shown = true
}

// Aside erases the line, and keeps it away while write writes.
func (l *StatusLine) Aside(write func() error) error {
	if l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.shown {
			fmt.Fprint(l.terminal, erase)
			l.shown = false
		}
	}
	return write()
}

// Follow keeps the line up to date about some work until stop is called. Quick work is
// over before the line appears, and of several the oldest is shown.
func (l *StatusLine) Follow(describe func() string) (stop func()) {
	if l == nil {
		return func() {}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.followers = append(l.followers, &describe)
	const interval = 500 * time.Millisecond
	var timer *time.Timer
	timer = time.AfterFunc(interval, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if slices.Contains(l.followers, &describe) {
			l.show((*l.followers[0])())
			timer.Reset(interval)
		}
	})
	return func() {
		_ = l.Aside(func() error {
			timer.Stop()
			l.followers = slices.DeleteFunc(l.followers, func(f *func() string) bool { return f == &describe })
			return nil
		})
	}
}
