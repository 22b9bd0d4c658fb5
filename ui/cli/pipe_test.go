//go:build unix

package cli_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// finish runs cmd with no controlling terminal, and wants a status and a message.
func finish(t *testing.T, cmd *exec.Cmd, status int, message string) {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr, cmd.SysProcAttr = &stderr, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status || !strings.Contains(stderr.String(), message) || message == "" && stderr.Len() > 0 {
		t.Errorf("%v: got %v and %q, want status %d and %q", cmd.Args[1:], err, &stderr, status, message)
	}
}

func fullDisk(t *testing.T) string {
	t.Helper()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	return "/dev/full"
}

func TestCasesThroughAPipe(t *testing.T) {
	t.Parallel()
	forEachCase(t, func(t *testing.T, args []string, keys, want string) {
		t.Helper()
		cmd := command(t, "dropline", args...)
		cmd.Stdin = strings.NewReader(keys)
		finish(t, cmd, 0, "")
		if readFile(t, cmd.Dir, "out.log") != want {
			t.Errorf("the log is\n%s\nwant\n%s", readFile(t, cmd.Dir, "out.log"), want)
		}
	})
}

func TestTheLogIsNeverTheFileOfKeys(t *testing.T) {
	cmd := command(t, "dropline", "6", "7", "4", "./keys")
	path := filepath.Join(cmd.Dir, "keys")
	err := os.WriteFile(path, []byte("s s "), 0o600)
	keys, openErr := os.Open(path)
	if err := errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	defer keys.Close()
	cmd.Stdin = keys
	finish(t, cmd, 2, "standard input")
	if readFile(t, path) != "s s " {
		t.Error("the keys were overwritten")
	}
}

func TestALogOnAFullDisk(t *testing.T) {
	finish(t, command(t, "dropline", "6", "7", "4", fullDisk(t)), 1, "cannot write the log")
}

func TestAClosedOutputPipe(t *testing.T) {
	for _, args := range []string{"", "connectn", "connectn --log -", "linesweeper", "solve 121212", "odds 1 ...", "records"} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		cmd := command(t, "dropline", strings.Fields(args)...)
		cmd.Stdout, _ = writer, reader.Close()
		finish(t, cmd, 128+int(syscall.SIGPIPE), "")
		_ = writer.Close()
	}
}

func TestBinaryJunk(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"6 7 4 out.log", "connectn 30 30 30", "linesweeper 9 2", "--log -"} {
		cmd := command(t, "dropline", strings.Fields(args)...)
		var out strings.Builder
		cmd.Stdin, cmd.Stdout = io.LimitReader(rand.NewChaCha8([32]byte{}), 20_000), &out
		cmd.Stderr = &out
		failed := cmd.Run() != nil && !strings.Contains(out.String(), "--moves") // Junk may look like a notation.
		if failed || strings.ContainsAny(out.String(), "\x1b\a\r\x00\u009b") {
			t.Errorf("%s failed, or printed a control character", args)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestMemoryDoesNotGrowWithAnEndlessLine(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("peak memory is read from /proc")
	}
	const length = 8 << 20
	for _, args := range []string{"", "connectn", "linesweeper"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, "dropline", strings.Fields(args)...)
			keys, err := cmd.StdinPipe()
			if err := errors.Join(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			peakAfter := func(bytes int64) (kilobytes int) {
				_, err := io.CopyN(keys, endless('z'), bytes)
				_, peak, _ := strings.Cut(readFile(t, fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)), "VmHWM:")
				if _, scanErr := fmt.Sscan(peak, &kilobytes); err != nil || scanErr != nil {
					t.Fatal(err, scanErr)
				}
				return kilobytes
			}
			if early, late := peakAfter(length/4), peakAfter(length); (late-early)<<10 > length/2 {
				t.Errorf("%q grew from %d kB to %d kB", args, early, late)
			}
			_, _ = keys.Close(), cmd.Wait()
		})
	}
}

func TestUnderNohupAHangUpIsIgnored(t *testing.T) {
	cmd := command(t, "dropline")
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", "trap '' HUP; exec dropline solve"}
	positions, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	scores := bufio.NewReader(out)
	for range 2 {
		_, _ = io.WriteString(positions, "4\n")
		if score, _ := scores.ReadString('\n'); score != "4 -1\n" {
			t.Fatalf("got %q", score)
		}
		_ = cmd.Process.Signal(syscall.SIGHUP)
	}
	if err := errors.Join(positions.Close(), cmd.Wait()); err != nil {
		t.Error(err)
	}
}

func TestASignalWhileWaitingLeavesTheLogWhole(t *testing.T) {
	cmd := command(t, "dropline", "linesweeper", "5", "0", "--log", "out.log")
	keys, inErr := cmd.StdinPipe()
	screen, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(keys, "Ada\n")
	_, _ = bufio.NewReader(screen).ReadString('_')
	_, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()
	if frames := strings.Count(readFile(t, cmd.Dir, "out.log"), "\n\n"); frames != 5 || cmd.ProcessState.ExitCode() != 143 {
		t.Errorf("got %v and %d frames, want status 143 and 5", cmd.ProcessState, frames)
	}
}
