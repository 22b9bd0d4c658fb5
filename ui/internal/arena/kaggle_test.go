package arena_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"dropline/connectn/board"
	"dropline/ui/internal/arena"
)

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var tryPython = sync.OnceValue(exec.Command("python3", "-c", "").Run)

func needPython(t *testing.T) {
	t.Helper()
	if err := tryPython(); err != nil {
		t.Skip("python3:", err)
	}
}

func startAgent(t *testing.T, source string) *arena.Bot {
	t.Helper()
	needPython(t)
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "beside.py"), "calls = []\n")
	return start(t, writeFile(t, filepath.Join(dir, "my agent.py"), source), 0)
}

func wantMove(t *testing.T, bot *arena.Bot, moves string, want int) {
	t.Helper()
	if col, err := bot.Move(t.Context(), position(t, moves)); col != want || err != nil {
		t.Errorf("after %q got %d, %#v, want %d", moves, col, err, want)
	}
}

func TestAnAgentMeetsKagglesConventions(t *testing.T) {
	t.Parallel()
	bot := startAgent(t, strings.ReplaceAll(`import copy
from beside import calls
def helper(obs): return 6
def act(obs, config):
    print("column 0")
    obs = type(obs)(**copy.deepcopy(obs))
    assert obs.board[35:] == [1, 0, 0, 0, 0, 0, 0] and obs["mark"] == 2 and obs.remainingOverageTime > 30
    assert (config.rows, config["columns"], config.inarow, config.actTimeout, obs.step) == (6, 7, 4, 2, 1)
    assert (config.agentTimeout, config.runTimeout, config.episodeSteps) == (60, 1200, 1000)
    calls.append(obs)
    return len(calls)
if __name__ == "__main__": raise SystemExit
`, "\n", "\r\n"))
	for range 2 { // The module beside it starts afresh in each game.
		wantMove(t, bot, "1", 1)
	}
}

func TestEachGameGetsANewProcess(t *testing.T) {
	t.Parallel()
	bot := startAgent(t, `import json, multiprocessing
multiprocessing.set_start_method("spawn")
def act(obs):
    json.moves = getattr(json, "moves", 0) + 1
    return json.moves
`)
	for range 3 {
		wantMove(t, bot, "", 1)
	}
}

func TestASeedReachesWhatNumPyDrawsAsTheAgentLoads(t *testing.T) {
	t.Parallel()
	if err := exec.Command("python3", "-c", "import numpy").Run(); err != nil {
		t.Skip("numpy:", err)
	}
	// 175 is NumPy's first number for the seed 7.
	bot := startAgent(t, `import numpy as np
assert np.random.randint(1000) == 175
def act(obs): return int(np.random.randint(1000) == 175)
`)
	wantMove(t, bot, "", 1)
}

func TestAnAgentMayBeGivenVariables(t *testing.T) {
	t.Parallel()
	needPython(t)
	agent := writeFile(t, filepath.Join(t.TempDir(), "agent.py"), `import os
def act(obs): return len(os.environ["NET"])`)
	wantMove(t, start(t, `NET="a b" '`+agent+`'`, 0), "", 3)
	wantMove(t, start(t, `NET=a=b.c '`+agent+`'`, 0), "", 5)
}

func TestAnAgentThatJoinsAfterAnOpeningCanSetItselfUp(t *testing.T) {
	t.Parallel()
	bot := startAgent(t, `def act(obs):
    global mark
    assert obs.step == sum(cell > 0 for cell in obs.board)
    if obs.step < 2:
        mark = obs.mark
    return mark
`)
	wantMove(t, bot, "4455", 1)
	wantMove(t, bot, "445", 2)
}

func TestNoAnswerIsColumn0AsOnKaggle(t *testing.T) {
	t.Parallel()
	bot := startAgent(t, "def act(obs): pass")
	wantMove(t, bot, "", 0)
	_, err := bot.Move(t.Context(), position(t, "111111"))
	wantFault(t, err, arena.Illegal, "returned None (column 0), which is a full column", "last callable in the file, which is act")
}

func TestAnAgentThatKaggleDisqualifiesIsToldTheCure(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		source      string
		kind        string
		cause, tail string
	}{
		{"def act(obs): return 3.0", arena.Illegal, "returned the type float, but Kaggle takes only int: return int(...)", ""},
		{"def act(obs): return True", arena.Illegal, "the type bool,", ""},
		{"class int64:\n def __index__(self): return 1\ndef act(obs): return int64()", arena.Illegal, "return int(...)", "which is act"},
		{"def act(obs): return -1", arena.Illegal, "returned -1, which is not a column", ""},
		{"def act(obs): return 10**30", arena.Illegal, "not a column", ""},
		{"def act(obs):\n return 1 // 0", arena.Crash, "raised ZeroDivisionError", `agent.py", line 2`},
		{"HERE = __file__", arena.Crash, `config["__raw_path__"]`, "NameError"},
		{"def act(*args): return args[0].mark", arena.Crash, "write def agent(obs, config)", "IndexError"},
		{"def act(obs):\n import beside", arena.Crash, "import it at the top", "No module named"},
		{"def act(obs): return 0\ndef drop(board, col, mark): pass", arena.Crash, "raised TypeError", "which is drop"},
		{"import sys\ndef act(obs): sys.stdout.buffer.write(b'')", arena.Crash, "take only text, so use print", "AttributeError"},
		{"\ufeffdef act(obs): return 0", arena.Crash, "raised UnicodeError", "without a byte-order mark"},
	} {
		_, err := startAgent(t, test.source).Move(t.Context(), position(t, ""))
		wantFault(t, err, test.kind, test.cause, test.tail)
	}
}

// submit packs entries as a submission, whose files all hold an agent, and starts it.
// It fails the test if anything is left in the temporary folder, or reaches the one above.
func submit(t *testing.T, entries ...tar.Header) *arena.Bot {
	t.Helper()
	needPython(t)
	const agent = `import helpers.two
SIZE = len(open("/kaggle_simulations/agent/helpers/two.py").read())
def act(obs): return SIZE
`
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, entry := range entries {
		text := map[string]string{"main.py": agent, "two.py": "#\n"}[filepath.Base(entry.Name)]
		entry.Size += int64(len(text))
		_ = archive.WriteHeader(&entry) // One that is left short is the last.
		_, _ = archive.Write([]byte(text))
	}
	archive.Close()
	zipped.Close()
	path := writeFile(t, filepath.Join(t.TempDir(), "submission.tar.gz"), packed.String())
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%v is left behind", left)
		}
	})
	return start(t, path, 0)
}

func TestASubmissionIsUnpackedAndClearedAway(t *testing.T) {
	entries := []tar.Header{{Name: "./", Typeflag: tar.TypeDir}, {Name: "./main.py"}, {Name: "./helpers/two.py"}}
	if runtime.GOOS != "windows" {
		entries = append(entries, tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "helpers/two.py"})
	}
	wantMove(t, submit(t, entries...), "", 2)
}

func TestAFileMayBePackedTwice(t *testing.T) {
	bot := submit(t,
		tar.Header{Name: "main.py"}, tar.Header{Name: "helpers/two.py"}, tar.Header{Name: "helpers/two.py"},
		tar.Header{Name: "helpers/one.py"}, tar.Header{Name: "helpers/one.py", Typeflag: tar.TypeLink, Linkname: "main.py"},
		tar.Header{Name: "./helpers/one.py", Typeflag: tar.TypeLink, Linkname: "helpers/one.py"},
	)
	for range 2 {
		wantMove(t, bot, "", 2)
	}
}

func TestABadSubmissionIsRefused(t *testing.T) {
	many := make([]tar.Header, 10_001)
	for i := range many {
		many[i] = tar.Header{Name: "pipe", Typeflag: tar.TypeFifo}
	}
	for i, test := range []struct {
		cause   string
		entries []tar.Header
	}{
		{"no main.py at its top", []tar.Header{{Name: "bot/main.py"}}},
		{"out of its folder", []tar.Header{{Name: "../main.py"}}},
		{"out of its folder", []tar.Header{{Name: filepath.Join(t.TempDir(), "main.py")}}},
		{"out of its folder", []tar.Header{{Name: "up", Typeflag: tar.TypeSymlink, Linkname: ".."}, {Name: "up/main.py"}}},
		{"out of its folder", []tar.Header{{Name: "main", Typeflag: tar.TypeLink, Linkname: "../main.py"}}},
		{"more than 10000 files or 1024 MiB", []tar.Header{{Name: "main.py"}, {Name: "weights", Size: 1 << 30}}},
		{"more than 10000 files", many},
		{"unexpected EOF", []tar.Header{{Name: "weights", Size: 100}}},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			wantFault(t, submit(t, test.entries...).Load(t.Context(), board.Standard()), arena.Crash, test.cause, "")
		})
	}
}
