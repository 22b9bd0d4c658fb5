package term

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	// screenLimit is the most bytes that every version of GNU screen passes on at once.
	screenLimit  = 76
	tmuxPatience = time.Second
)

// CopyMsg asks the driver to copy text.
type CopyMsg string

// Copy returns a command that copies text. Without a terminal it does nothing.
func Copy(text string) tea.Cmd { return func() tea.Msg { return CopyMsg(text) } }

// Send hands the text to a terminal as OSC 52. It makes one write, which a file
// never mixes with another, so it cannot land inside one of the renderer's frames.
func (m CopyMsg) Send(terminal io.Writer) {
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
	ctx, cancel := context.WithTimeout(context.Background(), tmuxPatience)
	defer cancel()
	tmux := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
	tmux.Stdin, tmux.WaitDelay = strings.NewReader(string(m)), tmuxPatience
	return tmux.Run()
}
