//go:build unix

package cli_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience ends a test that would hang. No passing test waits for it.
const patience = 30 * time.Second

// terminal runs a program on a pty and emulates its screen. Like many real
// terminals, it answers no question.
type terminal struct {
	tb       testing.TB
	cmd      *exec.Cmd
	pty, tty *os.File
	keys     io.Writer // the pty, unless the program is elsewhere
	cooked   *term.State
	changed  chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      strings.Builder
	emulated int // how much of raw the emulator has had
}

// newTerminal returns a terminal for cmd, which start starts.
func newTerminal(tb testing.TB, cmd *exec.Cmd, width, height int) *terminal {
	tb.Helper()
	t := &terminal{tb: tb, cmd: cmd, emulator: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
	var err error
	t.pty, t.tty, err = pty.Open()
	t.must(err)
	t.keys = t.pty
	t.cooked, err = term.GetState(t.tty.Fd())
	t.must(err)
	t.resize(width, height)
	go func() { _, _ = io.Copy(io.Discard, t.emulator) }()
	go func() { _, _ = io.Copy(t, t.pty) }()
	tb.Cleanup(func() { _, _ = t.tty.Close(), t.pty.Close() })
	return t
}

func (t *terminal) start() *terminal {
	t.tb.Helper()
	t.cmd.Stdin, t.cmd.Stdout, t.cmd.Stderr = t.tty, t.tty, t.tty
	t.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	t.must(t.cmd.Start())
	return t
}

// run starts dropline in a window of 80x24.
func run(tb testing.TB, args ...string) *terminal {
	tb.Helper()
	return newTerminal(tb, command(tb, "dropline", args...), 80, 24).start()
}

func (t *terminal) must(err error) {
	t.tb.Helper()
	if err != nil {
		t.tb.Fatal(err)
	}
}

// Write takes the program's output, which may be cut anywhere. The emulator ends
// a grapheme with each write, so what follows the last ASCII byte waits for more.
func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.raw.Write(p)
	select {
	case t.changed <- struct{}{}:
	default:
	}
	waiting := t.raw.String()[t.emulated:]
	whole := strings.TrimRightFunc(waiting, func(r rune) bool { return r > unicode.MaxASCII })
	t.emulated += len(whole)
	_, err := t.emulator.WriteString(whole)
	return len(p), err
}

// screen may hold half a frame. A test waits for what it wants, with sees or until.
func (t *terminal) screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

func (t *terminal) output() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.raw.String()
}

func (t *terminal) resize(width, height int) *terminal {
	t.tb.Helper()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.emulator.Resize(width, height)
	t.must(pty.Setsize(t.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	return t
}

// press types keys in one burst.
func (t *terminal) press(keys string) *terminal {
	t.tb.Helper()
	_, err := io.WriteString(t.keys, keys)
	t.must(err)
	return t
}

func (t *terminal) until(wanted string, holds func() bool) *terminal {
	t.tb.Helper()
	for deadline := time.After(patience); !holds(); {
		select {
		case <-t.changed:
		case <-time.After(50 * time.Millisecond): // It may be a file that is awaited.
		case <-deadline:
			t.tb.Fatalf("want %s\nbut the screen is\n%s", wanted, t.screen())
		}
	}
	return t
}

// sees waits until the screen shows text.
func (t *terminal) sees(text string) *terminal {
	t.tb.Helper()
	return t.until(text, func() bool { return strings.Contains(t.screen(), text) })
}

// opened waits until the program has the terminal in raw mode.
func (t *terminal) opened() *terminal {
	t.tb.Helper()
	return t.until("the alternate screen", func() bool { return strings.Contains(t.output(), "\x1b[?1049h") })
}

// exits waits for the program to end with a status and a restored terminal.
func (t *terminal) exits(status int) *terminal {
	t.tb.Helper()
	defer time.AfterFunc(patience, func() { _ = t.cmd.Process.Kill() }).Stop()
	_ = t.cmd.Wait()
	if t.cmd.ProcessState.ExitCode() != status {
		t.tb.Fatalf("got %v, want status %d:\n%s", t.cmd.ProcessState, status, t.screen())
	}
	return t.restored()
}

// restored checks that the terminal is as the program found it.
func (t *terminal) restored() *terminal {
	t.tb.Helper()
	if state, err := term.GetState(t.pty.Fd()); err == nil && !reflect.DeepEqual(state, t.cooked) {
		t.tb.Error("the terminal was left raw")
	}
	return t.mouse(false).until("the main screen and the cursor", func() bool {
		output := t.output()
		last := func(sequence string) int { return strings.LastIndex(output, "\x1b[?"+sequence) }
		return last("1049l") >= last("1049h") && last("25h") >= last("25l")
	})
}

// mouse waits until the terminal reports the mouse, or until it does not.
func (t *terminal) mouse(on bool) *terminal {
	t.tb.Helper()
	return t.until(fmt.Sprint("mouse reports to be ", on), func() bool {
		output := t.output()
		return strings.LastIndex(output, "\x1b[?1003h") > strings.LastIndex(output, "\x1b[?1003l") == on
	})
}

func (t *terminal) signal(signal os.Signal) *terminal {
	t.tb.Helper()
	t.must(t.cmd.Process.Signal(signal))
	return t
}

// settled returns the screen once it has stopped changing. Only the writing of
// golden screens needs to guess like that.
func (t *terminal) settled() string {
	for {
		select {
		case <-t.changed:
		case <-time.After(time.Second):
			return t.screen()
		}
	}
}
