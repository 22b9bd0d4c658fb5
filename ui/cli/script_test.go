package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs the scenarios in testdata/scripts. Besides testscript's own
// commands they have:
//
//	write FILE TEXT    write TEXT, with Go's escapes, to FILE
//	status N ARGS...   run dropline, and want exit status N
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/scripts",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binDir+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("XDG_DATA_HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"write": writeCommand, "status": statusCommand},
	})
}

func writeCommand(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600)))
}

func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("dropline", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if stderr := ts.ReadFile("stderr"); strconv.Itoa(status) != args[0] || strings.Contains(stderr, "goroutine") {
		ts.Fatalf("the status is %d, want %s and no stack trace", status, args[0])
	}
}
