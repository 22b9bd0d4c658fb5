package arena_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/ui/internal/arena"
)

func wantFault(t *testing.T, err error, kind arena.Kind, cause, tail string) {
	t.Helper()
	fault, ok := errors.AsType[*arena.Fault](err)
	if !ok || fault.Kind != kind || !strings.Contains(fault.Cause, cause) || !strings.Contains(fault.Tail, tail) {
		t.Fatalf("got %#v, want %s, %q and %q", err, kind, cause, tail)
	}
	if strings.Contains(fault.Cause+fault.Tail, "\x1b") {
		t.Errorf("%#v is not safe to print", fault)
	}
}

func TestAnEngineMayAnswerInLettersOrDigits(t *testing.T) {
	for _, move := range []string{"c", "C", "3", "c ponder d"} {
		if col, err := start(t, engineLine("plays", move), 0).Move(t.Context(), position(t, "44")); col != 2 || err != nil {
			t.Errorf("bestmove %s gives %d, %v", move, col, err)
		}
	}
}

func TestAnEngineIsToldTheBoardTheSeedAndTheClock(t *testing.T) {
	b, _ := board.Parse(board.Shape{Rows: 5, Cols: 9, N: 3}, "19")
	_, err := start(t, engineLine("crashes"), time.Minute).Move(t.Context(), b)
	wantFault(t, err, arena.Crash, "exit status 3", `setoption name Seed value 7
isready
uginewgame
isready
position startpos moves a i
isready
go movetime 60000
out of`)
}

func TestAnEngineForfeits(t *testing.T) {
	for _, test := range []struct {
		habit string
		limit time.Duration
		kind  arena.Kind
		cause string
	}{
		{"plays h", 0, arena.Illegal, `"h", which is not a column`},
		{"plays 0", 0, arena.Illegal, `"0", which is not a column`},
		{"plays d", 0, arena.Illegal, "full column"},
		{"plays", 0, arena.Illegal, "without a move"},
		{"floods", 0, arena.Crash, "flooded"},
		{"rambles", 0, arena.Crash, "flooded"},
		{"sleeps", time.Millisecond, arena.Timeout, "no move in 1ms"},
	} {
		t.Run(test.habit, func(t *testing.T) {
			bot := start(t, engineLine(test.habit), test.limit)
			for range 2 { // It is started again for the next game.
				_, err := bot.Move(t.Context(), position(t, "444444"))
				wantFault(t, err, test.kind, test.cause, "")
			}
		})
	}
}

func TestAMoveThatIsCalledOffIsNoFault(t *testing.T) {
	bot := start(t, engineLine("sleeps"), 0)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := bot.Move(ctx, position(t, "")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a move past its context gives %v", err)
	}
	time.AfterFunc(50*time.Millisecond, bot.Close)
	if _, err := bot.Move(t.Context(), position(t, "")); !errors.Is(err, context.Canceled) {
		t.Errorf("a move during Close gives %v", err)
	}
}

func startAgent(t *testing.T, source string) *arena.Bot {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"my agent.py": source, "beside.py": "OFFSET = 1\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return start(t, filepath.Join(dir, "my agent.py"), 0)
}

func TestAnAgentMeetsKagglesConventions(t *testing.T) {
	bot := startAgent(t, "\ufeff"+strings.ReplaceAll(`from beside import OFFSET
calls = []
class Integer:
    def __index__(self): return len(calls) + OFFSET
def helper(obs): return 6
def act(obs, config):
    print("column 0")
    assert obs.board[35:] == [1, 0, 0, 0, 0, 0, 0] and obs["mark"] == 2 and obs.remainingOverageTime > 50
    assert (config.rows, config["columns"], config.inarow, config.actTimeout, obs.step) == (6, 7, 4, 2, 1)
    calls.append(obs)
    return Integer()
if __name__ == "__main__": raise SystemExit
`, "\n", "\r\n"))
	for range 2 { // Each game has fresh globals.
		if col, err := bot.Move(t.Context(), position(t, "1")); col != 2 || err != nil {
			t.Fatalf("got %d, %#v", col, err)
		}
	}
}

func TestAnAgentForfeits(t *testing.T) {
	bot := startAgent(t, "def act(obs):\n    return [object, lambda: -1, lambda: 1 // 0][obs.step]()\n")
	_, err := bot.Move(t.Context(), position(t, ""))
	wantFault(t, err, arena.Illegal, "returned <object object>,", "last callable in the file, which is act")
	_, err = bot.Move(t.Context(), position(t, "1"))
	wantFault(t, err, arena.Illegal, "returned -1", "")
	_, err = bot.Move(t.Context(), position(t, "11"))
	wantFault(t, err, arena.Crash, "raised ZeroDivisionError", `agent.py", line 2`)
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"agent.py", "engine", "bot.ipynb"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for word, want := range map[string]string{
		"": "must be easy", "mastr": "must be easy", "gone.py": "no such file", "agent.py -v": `"python3 agent.py -v"`,
		"engine": `"./engine"`, "./engine": "not executable", "bot.ipynb": "notebook", `bot "x`: "not closed",
		"$(true)": "no program",
	} {
		if _, err := arena.Parse(word); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", word, err, want)
		}
	}
	if spec, err := arena.Parse("Hard"); err != nil || spec.Outside() || spec.Name() != "hard" {
		t.Errorf("Hard gives %v, %v", spec, err)
	}
}
