//go:build unix

package term_test

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"dropline/ui/internal/term"
)

// send copies "4453" with one variable set, and with only the programs in bin.
func send(t *testing.T, bin, name, value string) string {
	t.Helper()
	for _, unset := range []string{"TERM", "TMUX", "STY", "SSH_CONNECTION"} {
		t.Setenv(unset, "")
	}
	t.Setenv("PATH", bin)
	t.Setenv(name, value)
	var terminal strings.Builder
	if copied := term.CopyMsg("4453").Send(&terminal); bool(copied) != (terminal.Len() == 0 && name != "TMUX") {
		t.Errorf("it says %q, and sent %q", copied, &terminal)
	}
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

// install makes a script the only program on the PATH, and returns where it may write.
func install(t *testing.T, name, script string) (output string) {
	t.Helper()
	bin := t.TempDir()
	text := "#!/bin/sh\nPATH='" + os.Getenv("PATH") + "'\nexec >\"$0.out\"\n" + script
	if err := os.WriteFile(filepath.Join(bin, name), []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	t.Setenv("SSH_CONNECTION", "")
	return filepath.Join(bin, name+".out")
}

func TestWindowsIsSentUTF16(t *testing.T) {
	output := install(t, "clip.exe", "cat")
	copied := term.CopyMsg("a🟩").Send(io.Discard)
	if got, _ := os.ReadFile(output); !bool(copied) || string(got) != "a\x00\x3d\xd8\xe9\xdf" {
		t.Errorf("it says %q, and sent %x", copied, got)
	}
}

func TestWhatServesTheCopyIsNotStoppedOrHungUpWithTheGame(t *testing.T) {
	output := install(t, "xclip", "sleep 60 &\nprintf %s $!")
	copied := term.CopyMsg("4453").Send(io.Discard)
	text, _ := os.ReadFile(output)
	server, err := strconv.Atoi(string(text))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Kill(server, unix.SIGKILL) })
	its, err := unix.Getsid(server)
	if ours, _ := unix.Getsid(0); !bool(copied) || err != nil || its == ours {
		t.Errorf("it says %q, and the server is in session %d, %v", copied, its, err)
	}
}

func TestTheSystemsClipboardComesFirstButNotOverSSH(t *testing.T) {
	bin := t.TempDir()
	for _, program := range []string{"pbcopy", "wl-copy", "xclip", "xsel", "termux-clipboard-set", "clip.exe"} {
		if err := os.WriteFile(filepath.Join(bin, program), []byte("#!/bin/sh\nread -r text; [ \"$text\" = 4453 ]\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if sent := send(t, bin, "TERM", "xterm"); sent != "" {
		t.Errorf("the terminal got %q", sent)
	}
	if send(t, bin, "SSH_CONNECTION", "set") == "" {
		t.Error("over ssh, the terminal was not asked")
	}
}
