package cli_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// blocks returns the code blocks in one language from every page of the manual.
func blocks(t *testing.T, language string) (found []string) {
	t.Helper()
	pages, _ := filepath.Glob("../../*/README.md")
	fenced := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, page := range append(pages, "../../README.md") {
		for _, match := range fenced.FindAllStringSubmatch(strings.ReplaceAll(readFile(t, page), "\r", ""), -1) {
			found = append(found, match[1])
		}
	}
	if len(found) == 0 {
		t.Fatalf("the manual has no %s block", language)
	}
	return found
}

func TestTheManualsBotIsTheOneThatIsTested(t *testing.T) {
	source := strings.ReplaceAll(readFile(t, "../internal/bot/main.go"), "\r", "")
	for _, block := range blocks(t, "go") {
		if !strings.Contains(source, block) {
			t.Errorf("this is not in the bot's source:\n%s", block)
		}
	}
}

func TestTheManualsCommandsPrintWhatItSays(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	for _, block := range blocks(t, "console") {
		for example := range strings.SplitSeq(strings.TrimPrefix(block, "$ "), "$ ") {
			line, want, _ := strings.Cut(example, "\n")
			cmd := command(t, "dropline")
			cmd.Path, cmd.Args = shell, []string{"sh", "-c", line}
			out, err := cmd.CombinedOutput()
			if got := regexp.MustCompile(" +\n").ReplaceAllString(string(out), "\n"); err != nil || got != want {
				t.Errorf("%s gives %v and\n%s\nwant\n%s", line, err, got, want)
			}
		}
	}
}
