package arena

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"dropline/connectn/board"
)

// slowPlayer takes 3 s to load and 22 s to move, and notes the spare time that it is told of.
type slowPlayer struct{ told []time.Duration }

func (*slowPlayer) newGame(context.Context, board.Shape, uint64) error {
	time.Sleep(3 * time.Second)
	return nil
}

func (p *slowPlayer) move(ctx context.Context, b *board.Board, left clock) (int, error) {
	p.told = append(p.told, left.spare/time.Second)
	select {
	case <-time.After(22 * time.Second):
		return b.Played() % 7, nil
	case <-ctx.Done():
		return 0, context.Cause(ctx)
	}
}

func TestLoadingAndSlowMovesUseUpTheSpareTimeOfEachGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := &slowPlayer{}
		bot := Spec{agent: "slow.py"}.Start(Settings{})
		defer bot.Close()
		for range 2 {
			bot.player = slow
			b, _ := board.New(board.Standard())
			for _, want := range []Timing{{25 * time.Second, 23 * time.Second}, {22 * time.Second, 43 * time.Second}} {
				col, err := bot.Move(t.Context(), b)
				if err != nil || b.Drop(col) != nil || bot.Timing() != want {
					t.Fatalf("got %v and %v, want %v", err, bot.Timing(), want)
				}
			}
			_, err := bot.Move(t.Context(), b)
			if fault, ok := errors.AsType[*Fault](err); !ok || fault.Kind != Timeout || bot.Timing() != (Timing{19*time.Second + grace, time.Minute}) {
				t.Fatalf("with 17 s to spare, a move of 22 s gives %v and %v", err, bot.Timing())
			}
		}
		if want := []time.Duration{60, 37, 17, 60, 37, 17}; !slices.Equal(slow.told, want) {
			t.Errorf("it is told of %d s to spare, want %d", slow.told, want)
		}
	})
}

func TestAnOpeningDoesNotHideTheTimeThatAnAgentTakesToSetItselfUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bot := Spec{agent: "slow.py"}.Start(Settings{})
		defer bot.Close()
		bot.player = &slowPlayer{}
		b, _ := board.Parse(board.Standard(), "4453")
		if _, err := bot.Move(t.Context(), b); err != nil || bot.Timing() != (Timing{25 * time.Second, 43 * time.Second}) {
			t.Errorf("got %v and %v", err, bot.Timing())
		}
	})
}

func TestWindowsPassesOverTheStoresPython(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", filepath.Join(dir, "WindowsApps")+string(os.PathListSeparator)+filepath.Join(dir, "real"))
	for _, test := range [][2]string{
		{"WindowsApps/python3", "WindowsApps/python3"},
		{"real/py", "real/py"},
		{"real/python", "real/python"},
		{"WindowsApps/python", "real/py"},
	} {
		installed := filepath.Join(dir, test[0])
		if runtime.GOOS == "windows" {
			installed += ".exe"
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(installed), 0o700), os.WriteFile(installed, nil, 0o700)); err != nil {
			t.Fatal(err)
		}
		if got, err := findPython("windows"); err != nil || strings.TrimSuffix(got, ".exe") != filepath.Join(dir, test[1]) {
			t.Errorf("once there is %s, got %s, %v, want %s", test[0], got, err, test[1])
		}
	}
}

func TestACommandLineIsSplitOutsideQuotes(t *testing.T) {
	got, err := split(` C:\bot  --name="Bob's bot" '' 'a "b"'c`)
	if want := []string{`C:\bot`, "--name=Bob's bot", "", `a "b"c`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
