package arena_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/ui/internal/arena"
)

func wantFault(t *testing.T, err error, kind string, cause, tail string) {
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
	b, _ := board.Parse(board.Shape{Rows: 5, Cols: 9, N: 4}, "19")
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

func TestAnEngineIsToldItsOwnSettings(t *testing.T) {
	for settings, want := range map[string]string{
		"movetime=30s": "go movetime 30000\n",
		"nodes=500":    "go nodes 500\n",
		"option.seed=3 'option.Move Overhead=5'": "setoption name seed value 3\nsetoption name Move Overhead value 5\nisready\n" +
			"setoption name Rows value 6\nsetoption name Cols value 7\nisready\n",
	} {
		spec, err := arena.Parse(settings + " " + engineLine("plays", "a"))
		if err != nil {
			t.Fatal(err)
		}
		var heard strings.Builder
		var mu sync.Mutex
		bot := spec.Start(arena.Settings{MoveTime: time.Minute, Show: func(line string) {
			mu.Lock()
			defer mu.Unlock()
			if line != "info depth 1" && line != "Welcome!" { // Those come by the other stream.
				heard.WriteString(line + "\n")
			}
		}})
		_, err = bot.Move(t.Context(), position(t, ""))
		bot.Close()
		if err != nil || !strings.Contains(heard.String(), want) {
			t.Errorf("with %s, got %v and\n%s", settings, err, &heard)
		}
	}
	err := start(t, "option.Hash=1 "+engineLine("plays", "a"), 0).Load(t.Context(), board.Standard())
	wantFault(t, err, arena.Crash, "offers no option Hash", "")
}

func TestNegamaxRefusesABoardThatWouldTakeItMinutes(t *testing.T) {
	err := start(t, "negamax", 0).Load(t.Context(), board.Shape{Rows: 100, Cols: 100, N: 5})
	wantFault(t, err, arena.Timeout, "too slow for more than 30 columns", "")
}

func TestAnEngineForfeits(t *testing.T) {
	for _, test := range []struct {
		habit string
		limit time.Duration
		kind  string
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

func TestAnEngineWithoutTheOptionsOfABoardCannotLoad(t *testing.T) {
	err := start(t, engineLine("plays", "a"), 0).Load(t.Context(), board.Shape{Rows: 5, Cols: 9, N: 3})
	wantFault(t, err, arena.Crash, "offers no option N, and so cannot be set to 5x9x3", "")
}

func TestWhatABotPrintsIsShownSafely(t *testing.T) {
	for habit, want := range map[string]string{"crashes": "out of [31mluck", "plays a": "info depth 1"} {
		spec, _ := arena.Parse(engineLine(habit))
		lines := make(chan string, 100)
		bot := spec.Start(arena.Settings{Show: func(line string) { lines <- line }})
		_, _ = bot.Move(t.Context(), position(t, ""))
		bot.Close()
		close(lines)
		shown := false
		for line := range lines {
			shown = shown || line == want
		}
		if !shown {
			t.Errorf("an engine that %s is not shown to print %q", habit, want)
		}
	}
}

// choices returns the columns, from 1, that a player chooses over many seeds.
func choices(t *testing.T, name, moves string) string {
	t.Helper()
	bot := start(t, name, 0)
	chosen := []byte("       ")
	for seed := range uint64(60) {
		bot.NewGame(seed)
		col, err := bot.Move(t.Context(), position(t, moves))
		if err != nil {
			t.Fatal(err)
		}
		chosen[col] = byte('1' + col)
	}
	return strings.ReplaceAll(string(chosen), " ", "")
}

func TestKagglesOpponents(t *testing.T) {
	for _, test := range [][3]string{
		{"random", "444444", "123567"},
		// Kaggle's own negamax chooses among these columns.
		{"Negamax", "121212", "1"},
		{"negamax", "752331223", "13"},
		{"negamax", "3423617453", "25"},
		{"negamax", "426226714", "5"},
		{"negamax", "624532157157254", "2467"},
	} {
		if got := choices(t, test[0], test[1]); got != test[2] {
			t.Errorf("after %s, %s plays %s, want %s", test[1], test[0], got, test[2])
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"agent.py", "engine", "bot.ipynb"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for word, want := range map[string]string{
		"": "must be easy", "mastr": "must be easy", "gone.py": "no such file", "gone.tar.gz": "no such file",
		"agent.py -v": `"python3 agent.py -v"`,
		"engine":      `"./engine"`, "./engine": "not executable", "bot.ipynb": "notebook", `bot "x`: "not closed",
		"$(true)": "no program", "time=1s hard": `"time" is no setting`, "movetime=5 hard": "such as 100ms", "nodes=0 hard": "at least 1",
		"option.Hash=1 hard": "only a UGI engine", "NET=a hard": "no environment", "nodes=9 negamax": "no limit",
		"option.rows=5 " + engineLine(): "the same board",
	} {
		if _, err := arena.Parse(word); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", word, err, want)
		}
	}
	if spec, err := arena.Parse("Hard"); err != nil || spec.Outside() || spec.Name() != "hard" {
		t.Errorf("Hard gives %v, %v", spec, err)
	}
	// A win against it must not pass for one against the master.
	if spec, err := arena.Parse("nodes=1 Master"); err != nil || !spec.Outside() || spec.Name() != "nodes=1 master" {
		t.Errorf("a master with a limit gives %v, %v", spec, err)
	}
}
