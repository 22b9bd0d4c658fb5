//go:build unix

package cli_test

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// modes gives each way to play on a terminal what it shows after the keys "s ".
var modes = map[string]string{"--classic": "*X*****", "--no-animation": "[X]"}

// inShell starts a script in a shell with job control. There, "game" plays in a
// mode, and first prints its process id.
func inShell(t *testing.T, mode, script string) *terminal {
	t.Helper()
	t.Parallel()
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip(err)
	}
	cmd := command(t, "dropline")
	game := `/bin/sh -c 'echo "pid $$."; exec dropline connectn ` + mode + ` --log out.log'`
	cmd.Path, cmd.Args = bash, []string{"bash", "-mc", strings.Replace(script, "game", game, 1)}
	return newTerminal(t, cmd, 80, 24).start()
}

// signalGame signals the game that inShell started.
func (t *terminal) signalGame(signal syscall.Signal) *terminal {
	t.tb.Helper()
	pid, err := strconv.Atoi(regexp.MustCompile(`pid (\d+)\.`).FindStringSubmatch(t.output())[1])
	t.must(err)
	t.must(syscall.Kill(pid, signal))
	return t
}

// awaitEnd is the part of a script that waits for its one job to be gone. The
// shell's own wait returns at once for a job that it last saw stopped.
const awaitEnd = `while kill -0 %1 2>/dev/null; do /bin/sleep 0.02; done; echo ended`

func TestAStopHandsTheTerminalBackUntilTheGameGoesOn(t *testing.T) {
	t.Parallel()
	ctrlZ := func(program *terminal) { program.press("\x1a") }
	outside := func(program *terminal) { program.signalGame(syscall.SIGTSTP) }
	for name, test := range map[string]struct {
		mode, resume string
		stop         func(*terminal)
	}{
		"ctrl+z":                  {"--no-animation", "fg", ctrlZ},
		"ctrl+z, then bg":         {"--no-animation", "bg; /bin/sleep 0.1; fg", ctrlZ},
		"SIGTSTP":                 {"--no-animation", "fg", outside},
		"SIGTSTP in classic mode": {"--classic", "bg; /bin/sleep 0.1; fg", outside},
	} {
		t.Run(name, func(t *testing.T) {
			wait := "; echo suspended; read -r line; " + test.resume
			program := inShell(t, test.mode, "game"+wait+wait).opened().press("s ").sees(modes[test.mode])
			for stops := 1; stops <= 2; stops++ {
				test.stop(program)
				program.until("the shell", func() bool { return strings.Count(program.output(), "suspended") == stops })
				program.restored().press("\n").sees(modes[test.mode]).mouse(test.mode != "--classic")
			}
			program.press("\x03").exits(0)
		})
	}
}

func TestCtrlZDoesNothingWhereNoShellCouldResume(t *testing.T) {
	program := run(t, "connectn", "--no-animation").opened().press("\x1a4").sees("[X]")
	program.signal(syscall.SIGTSTP).press("4").sees("[O]").press("\x03").exits(0)
	if n := strings.Count(program.output(), "\x1b[?1049l"); n != 1 {
		t.Errorf("the program left its screen %d times", n)
	}
}

func TestKillEndsAStoppedGameWithoutTouchingTheTerminal(t *testing.T) {
	for mode, shown := range modes {
		t.Run(mode, func(t *testing.T) {
			program := inShell(t, mode, "game; echo suspended; read -r line; kill %1; "+awaitEnd)
			program.opened().press("s ").sees(shown).signalGame(syscall.SIGTSTP).sees("suspended").press("\n").exits(0).sees("ended")
			if _, after, _ := strings.Cut(program.output(), "suspended"); strings.Contains(after, "\x1b[?") {
				t.Errorf("it wrote %q over the shell", after)
			}
			if frames := strings.Count(readFile(t, program.cmd.Dir, "out.log"), "\n\n"); frames != 3 {
				t.Errorf("the log has %d frames, want 3", frames)
			}
		})
	}
}

func TestKillEndsAGameAfterCtrlZ(t *testing.T) {
	program := inShell(t, "", "game; kill %1; "+awaitEnd).opened()
	program.press("\x1a").exits(0).sees("ended")
}

func TestAGameStartedInTheBackgroundWaits(t *testing.T) {
	t.Run("for fg", func(t *testing.T) {
		inShell(t, "--no-animation", "game & wait; fg").opened().press("s ").sees("[X]").press("\x03").exits(0)
	})
	t.Run("or for kill", func(t *testing.T) {
		inShell(t, "", "game & wait; kill %1; "+awaitEnd).exits(0).sees("ended")
	})
}
