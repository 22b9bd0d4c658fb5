//go:build unix

package term_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dropline/ui/internal/term"
)

// send copies "4453" with one variable set, and with only the programs in bin.
func send(t *testing.T, bin, name, value string) string {
	t.Helper()
	for _, unset := range []string{"TERM", "TMUX", "STY"} {
		t.Setenv(unset, "")
	}
	t.Setenv("PATH", bin)
	t.Setenv(name, value)
	var terminal strings.Builder
	term.CopyMsg("4453").Send(&terminal)
	return terminal.String()
}

func TestEachTerminalGetsItsForm(t *testing.T) {
	const plain = "\x1b]52;c;NDQ1Mw==\a"
	const both = plain + "\x1bPtmux;\x1b" + plain + "\x1b\\"
	for setting, want := range map[[2]string]string{
		{"TERM", "xterm"}: plain, {"TERM", "tmux-256color"}: both, {"TMUX", "set"}: both, {"STY", "set"}: "\x1bP" + plain + "\x1b\\",
	} {
		if got := send(t, t.TempDir(), setting[0], setting[1]); got != want {
			t.Errorf("with %v, got %q, want %q", setting, got, want)
		}
	}
}

func TestTmuxIsAskedFirst(t *testing.T) {
	bin := t.TempDir()
	tmux := filepath.Join(bin, "tmux")
	if err := os.WriteFile(tmux, []byte("#!/bin/sh\nread -r text; echo \"$* $text\" >\"$0.asked\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	sent := send(t, bin, "TMUX", "set")
	if asked, _ := os.ReadFile(tmux + ".asked"); string(asked) != "load-buffer -w - 4453\n" || sent != "" {
		t.Errorf("tmux was asked %q, and the terminal got %q", asked, sent)
	}
}
