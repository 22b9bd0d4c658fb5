package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	t.Parallel()
	listed := regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z][a-z]`)
	seen := 0
	var visit func(path string)
	visit = func(path string) {
		seen++
		out, err := command(t, "dropline", strings.Fields(path+" --help")...).Output()
		_, rest, _ := strings.Cut(string(out), "\nExamples:\n")
		examples, rest, _ := strings.Cut(rest, "\n\n")
		if err != nil || !strings.Contains(examples, "dropline"+path) {
			t.Errorf("dropline%s --help gives %v and no example:\n%s", path, err, out)
		}
		if strings.Contains(string(out), "[=true|false]") { // as pflag 1.1 writes after every switch
			t.Errorf("dropline%s --help is cluttered:\n%s", path, out)
		}
		for _, match := range listed.FindAllStringSubmatch(rest, -1) {
			visit(path + " " + match[1])
		}
	}
	visit("")
	if seen < 13 {
		t.Errorf("only %d commands are listed", seen)
	}
}

func TestHelpThatCannotBeWrittenIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, line := range []string{"--help", "--version", "help solve", "solve -h", "help --man", "completion bash"} {
		var stderr strings.Builder
		cmd := command(t, "dropline", strings.Fields(line)...)
		cmd.Stdout, cmd.Stderr = full, &stderr
		_ = cmd.Run()
		if cmd.ProcessState.ExitCode() != 1 || strings.Count(stderr.String(), "cannot write the output") != 1 {
			t.Errorf("%s gives %v and %q", line, cmd.ProcessState, &stderr)
		}
	}
}
