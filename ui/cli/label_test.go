package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestALivePipeGetsAnObjectForEveryRecord(t *testing.T) {
	t.Parallel()
	for args, records := range map[string][]string{
		"solve":  {"1212121", "8", "4453", "?", "startpos"},
		"review": {`{"moves":"8"}`, `{"moves":"1212121"}`, `{"id":1}`, `{"moves":""}`},
		"odds":   {"1 .0.2.", "1 ..1..", "?"},
	} {
		cmd := command(t, "dropline", args, "--json")
		in, _ := cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		giveUp := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
		answers := bufio.NewReader(out)
		for i, record := range records {
			fmt.Fprintln(in, record)
			line, _ := answers.ReadBytes('\n')
			var answer struct{ Index int }
			if err := json.Unmarshal(line, &answer); err != nil || answer.Index != i+1 {
				t.Errorf("%s answers %s with %q, %v", args, record, line, err)
			}
		}
		giveUp.Reset(0)
		_ = cmd.Wait()
	}
}

func TestTheManualsPythonLabelsNumPyBoards(t *testing.T) {
	t.Parallel()
	pythons := []string{"python3", "/usr/bin/python3"}
	found := slices.IndexFunc(pythons, func(python string) bool {
		return exec.CommandContext(t.Context(), python, "-c", "import numpy").Run() == nil
	})
	if found < 0 {
		t.Skip("no Python has NumPy")
	}
	programs := blocks(t, "python")
	program := programs[slices.IndexFunc(programs, func(block string) bool { return strings.HasPrefix(block, "# label.py") })]
	const more = `
board[5, 3:5], board[4, 3:5] = -1, 1  # 4455, from the other side
print(*label(-board.astype(np.float32)))
board[5, 2:6], board[4, 2] = -1, 1  # The other side has won.
print(*label(board))
`
	cmd := exec.CommandContext(t.Context(), pythons[found], "-c", program+more)
	cmd.Env = append(os.Environ(), "PATH="+binDir+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := cmd.CombinedOutput()
	_, printed, _ := strings.Cut(program, "# prints ")
	if want := printed + "1 [0.  0.  0.5 0.  0.  0.5 0. ]\n-1 [0. 0. 0. 0. 0. 0. 0.]\n"; err != nil || string(out) != want {
		t.Errorf("it gives %v and\n%s\nwant\n%s", err, out, want)
	}
}
