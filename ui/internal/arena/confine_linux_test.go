package arena_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"dropline/ui/internal/arena"
)

func init() { detached = &syscall.SysProcAttr{Setsid: true} }

func TestNoProcessIsLeftBehind(t *testing.T) {
	for name, play := range map[string]func(word string) error{
		"after Close": func(word string) error {
			bot := start(t, word, 0)
			defer bot.Close()
			_, err := bot.Move(t.Context(), position(t, ""))
			return err
		},
		"after a sudden end": func(word string) error { return exec.Command(os.Args[0], "referee", word).Run() },
	} {
		path := filepath.Join(t.TempDir(), "processes")
		if err := play(engineLine("forks", `"`+path+`"`)); err != nil {
			t.Fatal(err)
		}
		numbers, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for number := range strings.FieldsSeq(string(numbers)) {
			for deadline := time.Now().Add(10 * time.Second); isRunning(number); time.Sleep(5 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("%s, process %s of %s still runs", name, number, numbers)
				}
			}
		}
	}
}

func TestAFileThatIsNoProgramLosesWithTheReason(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bot")
	if err := os.WriteFile(path, []byte("no first line says how to run this"), 0o700); err != nil {
		t.Fatal(err)
	}
	_, err := start(t, path, 0).Move(t.Context(), position(t, ""))
	if fault, ok := errors.AsType[*arena.Fault](err); !ok || fault.Cause != "could not be started: exec format error" {
		t.Errorf("got %v", err)
	}
}

func isRunning(process string) bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%s/status", process))
	return err == nil && !strings.Contains(string(status), "zombie")
}
