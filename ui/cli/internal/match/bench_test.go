package match

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

// TestMain lets the test program stand in for an engine that takes no time.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != "engine" {
		os.Exit(m.Run())
	}
	played := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "ugi":
			fmt.Println("ugiok")
		case "isready":
			fmt.Println("readyok")
		case "position":
			played = max(0, len(words)-3)
		case "go":
			fmt.Println("bestmove", 1+played/6) // The leftmost column that is free.
		}
	}
}

// BenchmarkReferee times a move of players that answer at once, with the pipes
// and the start of each game, and without the solver's judging.
func BenchmarkReferee(b *testing.B) {
	agent := filepath.Join(b.TempDir(), "agent.py")
	if err := os.WriteFile(agent, []byte("def act(obs): return obs.board.index(0)\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	b.Run("function", func(b *testing.B) { referee(b, leftmost.named("left")) })
	b.Run("engine", func(b *testing.B) { referee(b, parseSide(b, `"`+os.Args[0]+`" engine`)) })
	b.Run("agent", func(b *testing.B) { referee(b, parseSide(b, agent)) })
}

func referee(b *testing.B, side Side) {
	b.Helper()
	m, players := Match{Shape: board.Standard()}, [2]Player{side.Start(), side.Start()}
	defer players[0].Close()
	defer players[1].Close()
	empty, _ := notation.Parse("", notation.Options{})
	play := func() (moves int) {
		game, err := m.play(b.Context(), fixture{number: 1, opening: empty}, players)
		if err != nil || game.Ending != Row {
			b.Fatal(game, err)
		}
		return len(game.Moves)
	}
	moves := play() // The programs start in their first game.
	for b.Loop() {
		play()
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(b.N*moves), "µs/move")
}
