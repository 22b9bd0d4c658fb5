package cli_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "dropline/ui/cli" // So that a change to the program is not hidden by the test cache.
)

var update = flag.Bool("update", false, "rewrite the golden screens and the output in scripts")

// binDir holds the real program, which every test here runs.
var binDir string

func TestMain(m *testing.M) {
	status, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}

func buildAndRun(m *testing.M) (status int, err error) {
	binDir, err = os.MkdirTemp("", "dropline-test-")
	if err != nil {
		return 1, err
	}
	defer os.RemoveAll(binDir)
	if out, err := exec.Command("go", "build", "-o", binDir, "dropline").CombinedOutput(); err != nil {
		return 1, fmt.Errorf("%w: %s", err, out)
	}
	return m.Run(), nil
}

// command returns a program of binDir, to be run in a home of its own on a
// modern terminal.
func command(tb testing.TB, program string, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), filepath.Join(binDir, program), args...)
	cmd.Dir = tb.TempDir()
	cmd.Env = []string{"HOME=" + cmd.Dir, "XDG_DATA_HOME=" + cmd.Dir, "PATH=" + binDir, "TERM=xterm-256color", "LANG=C.UTF-8"}
	return cmd
}

func readFile(tb testing.TB, path ...string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// forEachCase runs test on each case of the course program: its arguments, its
// keys and the log that they must give.
func forEachCase(t *testing.T, test func(t *testing.T, args []string, keys, log string)) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/cases/*.keys")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".keys")
		name, shape, _ := strings.Cut(filepath.Base(stem), ".")
		t.Run(name, func(t *testing.T) {
			test(t, append(strings.Split(shape, "-"), "out.log"), readFile(t, path), readFile(t, stem+".log"))
		})
	}
}
