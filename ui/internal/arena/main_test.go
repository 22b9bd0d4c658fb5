package arena_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"dropline/connectn"
	"dropline/connectn/board"
	"dropline/ui/internal/arena"
)

var _ connectn.Player = (*arena.Bot)(nil)

// detached starts a process in a session of its own, where one can be found again.
var detached *syscall.SysProcAttr

// TestMain lets the test program stand in for an engine, and for a dropline.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "engine":
		serve(os.Args[2], os.Args[3:])
	case len(os.Args) == 3 && os.Args[1] == "referee":
		referee(os.Args[2])
	default:
		os.Exit(m.Run())
	}
}

// serve is an engine that answers "go" after its habit.
func serve(habit string, args []string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Fprintln(os.Stderr, lines.Text())
		switch command, _, _ := strings.Cut(lines.Text(), " "); command {
		case "ugi":
			fmt.Print("Welcome!\r\n\r\noption name Seed type spin default 0\r\noption name rows type spin\r\noption name Cols type spin\r\noption name Move Overhead type spin\r\nugiok\r\n")
		case "isready":
			fmt.Println("readyok")
		case "go":
			answer(habit, args)
		}
	}
	if habit == "forks" || habit == "sleeps" {
		time.Sleep(time.Minute)
	}
}

func answer(habit string, args []string) {
	switch habit {
	case "plays":
		fmt.Println("info depth 1\nbestmove", strings.Join(args, " "))
	case "crashes":
		fmt.Fprintln(os.Stderr, "out of \x1b[31mluck")
		os.Exit(3)
	case "floods":
		for {
			fmt.Print(strings.Repeat("info string "+strings.Repeat("x", 1000)+"\n", 64))
		}
	case "rambles":
		for {
			fmt.Print(strings.Repeat("x", 1<<16))
		}
	case "forks": // It writes its own and its children's process numbers to a file.
		child := exec.Command(os.Args[0], "engine", "sleeps")
		daemon := exec.Command(os.Args[0], "engine", "sleeps")
		daemon.SysProcAttr = detached
		if child.Start() == nil && daemon.Start() == nil &&
			os.WriteFile(args[0], fmt.Append(nil, os.Getpid(), child.Process.Pid, daemon.Process.Pid), 0o600) == nil {
			fmt.Println("bestmove a")
		}
	}
}

// referee gets a move from a bot, and ends without closing it.
func referee(word string) {
	spec, _ := arena.Parse(word)
	b, _ := board.New(board.Standard())
	_, _ = spec.Start(arena.Settings{}).Move(context.Background(), b)
}

func engineLine(words ...string) string {
	self, _ := os.Executable()
	return `"` + self + `" engine ` + strings.Join(words, " ")
}

func start(tb testing.TB, word string, moveTime time.Duration) *arena.Bot {
	tb.Helper()
	spec, err := arena.Parse(word)
	if err != nil {
		tb.Fatalf("%s: %v", word, err)
	}
	bot := spec.Start(arena.Settings{MoveTime: moveTime, Seed: 7})
	tb.Cleanup(bot.Close)
	return bot
}

func position(tb testing.TB, moves string) *board.Board {
	tb.Helper()
	b, err := board.Parse(board.Standard(), moves)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}
