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

// These catch a change to the master that nobody meant. One that is meant, such as
// new weights, changes the figures.
func TestMastersSignature(t *testing.T) {
	e := engine.New()
	for _, c := range []struct {
		what       string
		shape      board.Shape
		limits     engine.Limits
		col, nodes int
	}{
		{"its whole budget", shapeOf(12, 12, 5), engine.Limits{}, 4, 887_316},
		{"the solver's budget early on a wide board", shapeOf(5, 9, 5), engine.Limits{}, 4, 766_667},
		{"the network", shapeOf(7, 9, 4), engine.Limits{}, 4, 132_895},
	} {
		if got := think(t.Context(), t, e, position(t, c.shape, "45"), engine.Master, c.limits); got.Col != c.col || got.Nodes != int64(c.nodes) {
			t.Errorf("with %s, master chose %d after %d nodes, want %d after %d", c.what, got.Col, got.Nodes, c.col, c.nodes)
		}
	}

	const want = "44444666622226255437353333771261175557711"
	b := position(t, board.Standard(), "")
	if got := game(t, func() *engine.Engine { return e }, b, engine.Master, 1); got != want {
		t.Errorf("master played %s against itself, want %s", got, want)
	}
}
