package ugi

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/notation"
)

func serve(t *testing.T, in io.Reader, out io.Writer) {
	t.Helper()
	if err := Serve(t.Context(), "1", DefaultSettings(), in, out); err != nil {
		t.Error(err)
	}
}

func TestAnswers(t *testing.T) {
	const queries = "query p1turn;query gameover;query result"
	const last = `(info .*;)*info depth \d+ score `
	for commands, want := range map[string]string{
		"\ufeffugi\r":                              `id name dropline 1;id author .*;(option name \w+ type .* default .*;){8}ugiok;`,
		"isready\risready\r\risready":              `(readyok;){3}`,
		"bogus;setoption name ownbook value false": ``,
		queries: `response true;response false;response none;`,

		"position startpos moves a 2 A 2 a b 1;" + queries:                       `response false;response true;response p1win;`,
		"position fen 7/7/7/y6/yr5/yrr3r y moves a;" + queries:                   `response true;response true;response p2win;`,
		"position fen 7/7/7/7/7/3y3 r;position fen 7/7/7/7/3y3/2yrr2 y":          `(info string position: [^-]*;){2}`,
		"position startpos moves d;uginewgame;query p1turn":                      `response true;`,
		"position startpos moves a b a b a b a;go":                               `info string go: the game is already over;bestmove 0000;`,
		"position startpos moves a b a b a b;go depth 0":                         last + `mate 1 nodes \d+ time \d+ nps \d+ pv a;bestmove a;`,
		"position startpos moves d d e e;go nodes 100000":                        last + `mate 3 .* pv (c|f) . .;bestmove (c|f);`,
		"position startpos moves d d e e c;go movetime 1000":                     last + `mate -2 .*;bestmove .;`,
		"go p1time 9000 p2time 1 p1inc 0 p2inc 0":                                last + `mate 41 .*;bestmove d;`,
		"go depth 2;go depth two":                                                `(info .*;)*info depth 2 score cp .*;bestmove .;info string go: depth needs .*;(info .*;)*bestmove d;`,
		"go infinite":                                                            `(info .*;)+bestmove .;`,
		"setoption name hash value 1;go movetime 0;quit;ugi":                     `(info .*;)+bestmove .;`,
		"setoption name Level value best;setoption name n":                       `info string setoption: Level is "best", but must be one of easy.*;info string setoption: N is "".*;`,
		"setoption name Cols value 30;position startpos moves 30 a 30 a 30 a;go": `(info .*;)+bestmove 30;`,

		"setoption name rows value 1;setoption name cols value 2;position startpos moves a b;" + queries: `response true;response true;response draw;`,
		"setoption name Rows value 200000;setoption name Cols value 1;position startpos moves b":         `info string .* at most 1,000,000 cells;info string .* from a to a;`,
	} {
		if got := converse(t, commands); !regexp.MustCompile(`\A` + strings.ReplaceAll(want, ";", "\n") + `\z`).MatchString(got) {
			t.Errorf("%s gives\n%swant %s", commands, got, want)
		}
	}
}

func converse(t *testing.T, commands string) string {
	t.Helper()
	var out strings.Builder
	serve(t, strings.NewReader(strings.ReplaceAll(commands, ";", "\n")), &out)
	return out.String()
}

func TestABadPositionGetsAMessageAndChangesNothing(t *testing.T) {
	for position, want := range map[string]string{
		"":                             "startpos",
		"startpos d":                   "startpos",
		"fen":                          "startpos",
		"startpos moves d d h":         `move 3: "h" is not a column from a to g`,
		"startpos moves 0":             `move 1: "0" is not`,
		"startpos moves \x1b[m":        `"\x1b[m"`,
		"startpos moves a a a a a a a": "is full",
		"fen 7/7/7/7/r6/6y r":          "position: ",
	} {
		message, rest, _ := strings.Cut(converse(t, "position startpos moves d;position "+position+";query p1turn"), "\n")
		if !strings.HasPrefix(message, "info string ") || !strings.Contains(message, want) || rest != "response false\n" {
			t.Errorf("%q gives %q and %q", position, message, rest)
		}
	}
}

func TestItListensDuringASearch(t *testing.T) {
	commands, send := io.Pipe()
	answers, out := io.Pipe()
	go func() {
		defer out.Close()
		serve(t, commands, out)
	}()
	defer func() {
		send.Close()
		_, _ = io.Copy(io.Discard, answers) // The server ends before the test does.
	}()
	lines := bufio.NewScanner(answers)
	expect := func(command, want string) {
		t.Helper()
		go fmt.Fprintln(send, command)
		for lines.Scan() {
			if want == "info" || !strings.HasPrefix(lines.Text(), "info") {
				break
			}
		}
		if !strings.HasPrefix(lines.Text(), want) {
			t.Fatalf("%q gives %q, want %s", command, lines.Text(), want)
		}
	}
	expect("setoption name Rows value 20\nsetoption name Cols value 20\nisready", "readyok")
	for _, search := range []string{"go infinite", "go movetime 600000", "go depth 400", "go nodes 99999999999999999999"} {
		expect(search, "info")
		expect("isready", "readyok")
		expect("stop", "bestmove")
	}
	expect("stop\nisready", "readyok")
}

func TestWithoutAClockItPlaysTheLevelsMove(t *testing.T) {
	b, _ := board.Parse(board.Standard(), "44")
	for i := range uint64(16) {
		seed := i << (4 * i) // up to all 64 bits
		col, _ := engine.New().Move(t.Context(), b, engine.Easy, seed)
		got := converse(t, fmt.Sprintf("setoption name Level value Easy;setoption name Seed value %d;position startpos moves d d;go;quit", seed))
		if !strings.HasSuffix(got, fmt.Sprintf("bestmove %c\n", 'a'+col)) {
			t.Errorf("seed %d gives %s, want column %d", seed, got, col+1)
		}
	}
}

func TestAClockLastsTheLongestGame(t *testing.T) {
	const overhead = 20 * time.Millisecond
	for _, clock := range [][2]time.Duration{{time.Second, 0}, {time.Second, 10 * time.Millisecond}, {50 * time.Millisecond, time.Second}, {time.Hour, 0}} {
		b, _ := board.New(board.Shape{Rows: 6, Cols: 7, N: 8})
		for left := clock[0]; !b.Over(); _ = b.Drop(b.Played() / 6) {
			if b.Turn() == board.X {
				continue
			}
			command := fmt.Sprintf("p1time 99999999 p2time %d p1inc 99999 p2inc %d", left.Milliseconds(), clock[1].Milliseconds())
			limits, _ := parseLimits(strings.Fields(command), b, overhead)
			left -= limits.Time + overhead
			if left <= 0 || limits.Time <= 0 || b.Played() == 1 && limits.Time < clock[0]/30 {
				t.Fatalf("with %v, move %d takes %v and leaves %v", clock, b.Played()+1, limits.Time, left)
			}
			left += clock[1]
		}
	}
}

func TestAShortClockStillSearches(t *testing.T) {
	b, _ := board.New(board.Standard())
	for _, ms := range []time.Duration{340, 100, 20} {
		limits, _ := parseLimits(strings.Fields(fmt.Sprintf("p1time %d", ms)), b, 20*time.Millisecond)
		if left := ms * time.Millisecond; limits.Time < left/100 || limits.Time > left/10 {
			t.Errorf("with %v left, a move takes %v", left, limits.Time)
		}
	}
}

func TestALongLineIsRefusedInPlainWords(t *testing.T) {
	err := Serve(t.Context(), "1", DefaultSettings(), strings.NewReader(strings.Repeat("x", notation.MaxText+1)), io.Discard)
	if err == nil || err.Error() != "a command is too long: a line may have at most 8 MiB" {
		t.Errorf("got %v", err)
	}
}
