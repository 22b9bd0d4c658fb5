package term

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	// screenLimit is the most bytes that every version of GNU screen passes on at once.
	screenLimit = 76
	// patience is how long another program may take to copy.
	patience = time.Second
)

// CopyMsg asks the driver to copy text.
type CopyMsg string

// Copy returns a command that copies text. Without a terminal it does nothing.
func Copy(text string) tea.Cmd { return func() tea.Msg { return CopyMsg(text) } }

// CopiedMsg answers a CopyMsg. It is true if the text is known to be on the clipboard.
type CopiedMsg bool

// String returns the sentence to show, which claims no more than is known.
func (m CopiedMsg) String() string {
	if m {
		return "Copied."
	}
	return "The terminal was asked to copy it."
}

// Send puts the text on the system's clipboard, or else asks the terminal to.
func (m CopyMsg) Send(terminal io.Writer) CopiedMsg {
	if os.Getenv("SSH_CONNECTION") == "" { // Over ssh, the system's is not the user's.
		done := make(chan error, 1)
		go func() { done <- clipboard.WriteAll(string(m)) }()
		select {
		case err := <-done:
			if err == nil {
				return true
			}
		case <-time.After(patience):
		}
	}
	m.askTerminal(terminal)
	return false
}

// askTerminal hands the text over as OSC 52. It makes one write, which a file
// never mixes with another, so it cannot land inside one of the renderer's frames.
func (m CopyMsg) askTerminal(terminal io.Writer) {
	sequence := ansi.SetSystemClipboard(string(m))
	switch inTmux := os.Getenv("TMUX") != ""; {
	case inTmux && m.askTmux() == nil:
		return
	case inTmux, strings.HasPrefix(os.Getenv("TERM"), "tmux"): // Each form has a setting that allows it.
		sequence += ansi.TmuxPassthrough(sequence)
	case os.Getenv("STY") != "":
		sequence = ansi.ScreenPassthrough(sequence, screenLimit)
	}
	_, _ = io.WriteString(terminal, sequence)
}

// askTmux has tmux send the sequence itself: by default it passes on none.
func (m CopyMsg) askTmux() error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	tmux := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
	tmux.Stdin = strings.NewReader(string(m))
	tmux.WaitDelay = patience
	return tmux.Run()
}
