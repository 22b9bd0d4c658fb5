package arena_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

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

func isRunning(process string) bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%s/status", process))
	return err == nil && !strings.Contains(string(status), "zombie")
}
