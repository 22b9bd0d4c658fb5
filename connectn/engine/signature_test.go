package engine_test

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
)

// seededGames has a game on each line: the shape, the level of both players, the
// seed and the first 50 moves.
//
//go:embed testdata/seeded-games.txt
var seededGames string

// People keep seeds to replay games, so these never change, on any platform.
func TestEasyMediumAndHardKeepTheirGames(t *testing.T) {
	e := engine.New()
	byName := map[string]engine.Level{"easy": engine.Easy, "medium": engine.Medium, "hard": engine.Hard}
	for line := range strings.Lines(seededGames) {
		var (
			shape      board.Shape
			name, want string
			seed       uint64
		)
		if _, err := fmt.Sscanf(line, "%dx%dx%d %s %d %s", &shape.Rows, &shape.Cols, &shape.N, &name, &seed, &want); err != nil {
			t.Fatal(err)
		}
		b := position(t, shape, "")
		for !b.Over() && b.Played() < 50 {
			drop(t, b, move(t, e, b, byName[name], seed))
		}
		if got := b.Notation(); got != want {
			t.Errorf("%s on %v with seed %d played %s, want %s", name, shape, seed, got, want)
		}
	}
}
