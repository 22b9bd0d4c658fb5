package cli_test

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// pages returns the path of every page of the manual.
func pages(t *testing.T) (paths []string) {
	t.Helper()
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && path != "../.." {
			return fs.SkipDir
		}
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// The archives hold the pages and the recording, and nothing else that a link could lead to.
func TestEveryLinkOfTheManualLeadsToAPageAndItsHeading(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	anchorOf := strings.NewReplacer(" ", "-", "'", "", "?", "", ",", "", ".", "", "`", "", "\r", "")
	for _, page := range pages(t) {
		for _, found := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(found[1], filepath.Base(page)))
			text, err := os.ReadFile(target)
			anchors := []string{""}
			for _, title := range heading.FindAllStringSubmatch(string(text), -1) {
				anchors = append(anchors, anchorOf.Replace(strings.ToLower(title[1])))
			}
			if err != nil || !slices.Contains([]string{".md", ".gif"}, filepath.Ext(target)) || !slices.Contains(anchors, found[2]) {
				t.Errorf("%s has the dead link %s", page, found[0])
			}
		}
	}
}

// blocks returns the code blocks in one language from every page of the manual.
func blocks(t *testing.T, language string) (found []string) {
	t.Helper()
	fenced := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, page := range pages(t) {
		for _, match := range fenced.FindAllStringSubmatch(strings.ReplaceAll(readFile(t, page), "\r", ""), -1) {
			found = append(found, match[1])
		}
	}
	if len(found) == 0 {
		t.Fatalf("the manual has no %s block", language)
	}
	return found
}

func writeFile(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// TestTheManualsCommandsPrintWhatItSays runs each command of a console block beside
// the Python blocks, whose first comment starts with their file's name.
func TestTheManualsCommandsPrintWhatItSays(t *testing.T) {
	t.Parallel()
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	for _, block := range blocks(t, "python") {
		writeFile(t, dir, strings.Fields(block)[1], block)
	}
	for _, block := range blocks(t, "console") {
		for example := range strings.SplitSeq(strings.TrimPrefix(block, "$ "), "\n$ ") {
			line, want, _ := strings.Cut(strings.TrimSuffix(example, "\n")+"\n", "\n")
			if _, err := exec.LookPath("python3"); err != nil && strings.Contains(line, ".py") {
				continue
			}
			cmd := command(t, "dropline")
			cmd.Path, cmd.Args, cmd.Dir = shell, []string{"sh", "-c", line}, dir
			cmd.Env = append(cmd.Env, "PATH="+binDir+string(os.PathListSeparator)+os.Getenv("PATH"))
			out, err := cmd.CombinedOutput()
			if got := regexp.MustCompile(" +\n").ReplaceAllString(string(out), "\n"); err != nil || got != want {
				t.Errorf("%s gives %v and\n%s\nwant\n%s", line, err, got, want)
			}
		}
	}
}

func TestTheManualsProgramImportsTheSolverFromAnotherModule(t *testing.T) {
	t.Parallel()
	programs := slices.DeleteFunc(blocks(t, "go"), func(block string) bool { return !strings.HasPrefix(block, "package main") })
	clone, err := filepath.Abs("../..")
	if err != nil || len(programs) != 1 {
		t.Fatalf("the manual has %d programs, %v", len(programs), err)
	}
	cmd := exec.CommandContext(t.Context(), "go", "run", "-mod=mod", ".")
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	writeFile(t, cmd.Dir, "main.go", programs[0])
	writeFile(t, cmd.Dir, "go.mod", "module example\nreplace dropline => "+strconv.Quote(clone)+"\n")
	writeFile(t, cmd.Dir, "go.sum", readFile(t, clone, "go.sum"))
	if out, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(out), "\n-2\n") {
		t.Errorf("it gives %v and\n%s", err, out)
	}
}

func TestAProgramCanTakeTurnsOverPipes(t *testing.T) {
	t.Parallel()
	for args, turn := range map[string][3]string{
		"connectn --p2 easy --seed 1 --log -": {"X", "4", "O"},
		"linesweeper 5 1 --name Bot --seed 7": {"to reveal?", "3\n", "?"},
	} {
		cmd := command(t, "dropline", strings.Fields(args)...)
		keys, _ := cmd.StdinPipe()
		screen, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		giveUp := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
		await := func(want string) {
			for seen := new(strings.Builder); !strings.HasSuffix(seen.String(), want); {
				if _, err := io.CopyN(seen, screen, 1); err != nil {
					t.Fatalf("%s waits for input before it prints %q, after\n%s", args, want, seen)
				}
			}
		}
		await(turn[0])
		fmt.Fprint(keys, turn[1])
		await(turn[2])
		giveUp.Reset(0)
		_ = cmd.Wait()
	}
}
