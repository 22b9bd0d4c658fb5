//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode"
)

func TestCasesTypedInOneBurst(t *testing.T) {
	t.Parallel()
	forEachCase(t, func(t *testing.T, args []string, keys, want string) {
		t.Helper()
		frames := strings.Split(strings.TrimSpace(want), "\n\n")
		last := strings.Split(frames[len(frames)-1], "\n")
		// ctrl+c ends the cases that leave their game unfinished.
		program := run(t, args...).opened().press(keys + "\x03").exits(0).sees(strings.TrimSpace(last[len(last)-1]))
		if got := readFile(t, program.cmd.Dir, "out.log"); got != want {
			t.Errorf("the log is\n%s\nwant\n%s", got, want)
		}
	})
}

func TestClassicLogsTheSameOnATerminalAndThroughAPipe(t *testing.T) {
	t.Parallel()
	for args, keys := range map[string]string{
		"2 3 2 out.log":                    "left\x1b[C\x1ba\xff山\r\n\x1b[200~s\x1b[201~" + strings.Repeat("z", 1000) + "\n\rs ",
		"4 4 4 out.log --p2 hard --seed 1": strings.Repeat(" s", 40),
		"--classic --seed 7 --log out.log": "2\rAdx\x7fa\r5 1 3\rn n\r",
	} {
		piped := command(t, "dropline", strings.Fields(args)...)
		piped.Stdin = strings.NewReader(keys)
		if out, err := piped.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		typed := run(t, strings.Fields(args)...).opened().press(keys).exits(0)
		if got, want := readFile(t, typed.cmd.Dir, "out.log"), readFile(t, piped.Dir, "out.log"); got != want {
			t.Errorf("%s: typed, the log is\n%s\nbut piped it is\n%s", args, got, want)
		}
	}
}

func TestASilentTerminalIsAskedNothingAndKeysTypedAheadCount(t *testing.T) {
	program := newTerminal(t, command(t, "dropline"), 80, 24).press("1\ns\n4455667").start().sees("Player 1 Won!")
	program.press("q").exits(0).sees("Player 1 Won!  (7 moves")
	if regexp.MustCompile(`\x1b\]1[01];\?|\x1b\[6n`).MatchString(program.output()) {
		t.Error("the program asked the terminal a question")
	}
}

func TestNoKeyIsLostOrMadeUpAtTheEdgeOfARead(t *testing.T) {
	const hover = "\x1b[<35;13;12M"
	program := run(t, "connectn", "--log", "out.log").sees("Player 1 to move")
	program.press(strings.Repeat("z", 255) + "4").sees("1. X 4")
	program.press(strings.Repeat(hover, 200) + "q").exits(0)
	if frames := strings.Count(readFile(t, program.cmd.Dir, "out.log"), "\n\n"); frames != 1+256+1 {
		t.Errorf("the log has %d frames, want 258", frames)
	}
}

func TestAClickActsOnce(t *testing.T) {
	t.Parallel()
	run(t, "connectn").sees("Player 1 to move").press("\x1b[<0;15;12M\x1b[<0;15;12m7").sees("1. X 2 ").sees(" O 7").press("q").exits(0)
}

func TestTheTerminalIsRestoredAndTheLogWholeHoweverItEnds(t *testing.T) {
	t.Parallel()
	for mode, shown := range modes {
		for _, signal := range []syscall.Signal{0, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP} {
			t.Run(fmt.Sprint(mode, "/", signal), func(t *testing.T) {
				t.Parallel()
				program := run(t, "connectn", mode, "--log", "out.log").opened().press("s ").sees(shown)
				if signal == 0 {
					program.press("\x03").exits(0)
				} else {
					program.signal(signal).exits(128 + int(signal))
				}
				if frames := strings.Count(readFile(t, program.cmd.Dir, "out.log"), "\n\n"); frames != 3 {
					t.Errorf("the log has %d frames, want 3", frames)
				}
			})
		}
	}
}

func TestResizingInMidGame(t *testing.T) {
	run(t, "connectn").opened().press("44").sees("[O]").
		resize(20, 5).sees("too small").resize(40, 12).sees("╰─1──2──3──4──5──6──7─╯").press("5").sees(". X 5")
}

func TestPlainTerminalsGetPlainOutput(t *testing.T) {
	t.Parallel()
	colour := regexp.MustCompile(`\x1b\[(\d+;)*(3|4|9|10)\d[;m]`)
	for setting, want := range map[string]struct{ colour, ascii bool }{
		"TERM=vt100": {false, true}, "LC_ALL=C": {true, true}, "NO_COLOR=1": {false, false}, "CI=true": {true, false},
	} {
		cmd := command(t, "dropline", "--name", "Zoë")
		cmd.Env = append(cmd.Env, setting)
		output := newTerminal(t, cmd, 80, 24).start().sees("Linesweeper").press("2\r\r\r").sees("At stake").
			press("q").exits(0).sees("The run is saved").output()
		ascii := !strings.ContainsFunc(output, func(r rune) bool { return r > unicode.MaxASCII })
		if colour.MatchString(output) != want.colour || ascii != want.ascii {
			t.Errorf("with %s, want %+v of\n%q", setting, want, output)
		}
	}
}

func TestADumbTerminalIsHeadless(t *testing.T) {
	cmd := command(t, "dropline", "connectn")
	cmd.Env = append(cmd.Env, "TERM=dumb")
	if output := newTerminal(t, cmd, 80, 24).start().press("4455667\n").exits(0).sees("Player 1 won!").output(); strings.Contains(output, "\x1b") {
		t.Errorf("got %q", output)
	}
}

func TestADumbTerminalIsToldTheGameInWords(t *testing.T) {
	cmd := command(t, "dropline", "connectn")
	cmd.Env = append(cmd.Env, "TERM=dumb")
	newTerminal(t, cmd, 80, 24).start().press("45\n").sees("O plays column 5.").
		press("8\n").sees("Passed over: there is no column 8").
		press("u\n").sees("O is to play move 2.").
		press("54545\nh\n").sees("Hint: column 4.").
		press("4\n").exits(0).sees("X wins.")
}

func TestATerminalCannotTakeTheLog(t *testing.T) {
	run(t, "connectn", "--log", "-").exits(2).sees("standard output")
}

func TestAFailedWriteToTheLogRestoresTheTerminal(t *testing.T) {
	run(t, "6", "7", "4", fullDisk(t)).exits(1).sees("cannot write the log")
}

func TestAKilledGameContinuesAndNoSaveStoresNothing(t *testing.T) {
	t.Parallel()
	killed := run(t, "connectn").opened().press("445566").sees(". X 6 ").sees(" O 6")
	killed.until("the save", func() bool {
		saves, _ := filepath.Glob(filepath.Join(killed.cmd.Dir, "dropline", "saves", "*.json"))
		return len(saves) == 1 && strings.Contains(readFile(t, saves[0]), "445566")
	})
	killed.signal(syscall.SIGKILL)
	_ = killed.cmd.Wait()
	next := command(t, "dropline")
	next.Env = killed.cmd.Env
	newTerminal(t, next, 80, 24).start().sees("Continue").press("\r7").sees("Player 1 Won!").press("q").exits(0)
	if history := readFile(t, killed.cmd.Dir, "dropline", "games.jsonl"); !strings.Contains(history, `"moves":"4455667"`) {
		t.Errorf("the history is %q", history)
	}

	private := run(t, "connectn", "--no-save").opened().press("4455667q").exits(0)
	if files, _ := os.ReadDir(private.cmd.Dir); len(files) != 0 {
		t.Errorf("--no-save left %v", files)
	}
}

func TestALongSolveShowsProgressAndStopsAtCtrlC(t *testing.T) {
	t.Parallel()
	run(t, "solve", "--rows", "9", "--cols", "9", "--threads", "1", "").sees("Solving argument 1").press("\x03").exits(130)
}

func TestGoldenScreens(t *testing.T) {
	t.Parallel()
	for name, scene := range map[string]struct{ args, keys, last string }{
		"menu":        {"", "2", "Minesweeper on a line"},
		"connectn":    {"connectn --no-animation", "445355667", "Won!"},
		"linesweeper": {"linesweeper 12 3 --name Ada --seed 1", "3\r8fo", "50"},
	} {
		for _, size := range [][2]int{{40, 12}, {80, 24}, {140, 44}} {
			path := filepath.Join("testdata", "screens", fmt.Sprintf("%s.%dx%d.txt", name, size[0], size[1]))
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				program := newTerminal(t, command(t, "dropline", strings.Fields(scene.args)...), size[0], size[1]).start()
				program.sees("? help").press(scene.keys).sees(scene.last)
				if *update {
					program.must(os.WriteFile(path, []byte(program.settled()), 0o644))
				}
				want := readFile(t, path)
				program.until(want, func() bool { return program.screen() == want })
			})
		}
	}
}
