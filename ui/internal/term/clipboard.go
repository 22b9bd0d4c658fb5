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
	"golang.org/x/text/encoding/unicode"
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
	isRemote := os.Getenv("SSH_CONNECTION") != "" // Over ssh, the system's is not the user's.
	if !isRemote && m.askSystem() {
		return true
	}
	m.askTerminal(terminal)
	return false
}

// askSystem reports whether one of the systems' programs took the text.
func (m CopyMsg) askSystem() bool {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for _, program := range [][]string{
		{"pbcopy"}, {"wl-copy"}, {"xclip", "-in", "-selection", "clipboard"}, {"xsel", "--input", "--clipboard"}, {"termux-clipboard-set"},
	} {
		if feed(ctx, string(m), program...) == nil {
			return true
		}
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(string(m))
	return err == nil && feed(ctx, utf16, "clip.exe") == nil
}

// feed runs a program on some input. Those for X and Wayland stay behind to serve the
// text, and so must not be stopped or hung up with this one.
func feed(ctx context.Context, input string, argv ...string) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stdin = strings.NewReader(input)
	if argv[0] == "pbcopy" { // It reads by the locale.
		cmd.Env = append(os.Environ(), "LC_ALL=en_US.UTF-8")
	}
	cmd.WaitDelay = patience
	detach(cmd)
	return cmd.Run()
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
	return feed(ctx, string(m), "tmux", "load-buffer", "-w", "-")
}
