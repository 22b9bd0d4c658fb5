package solver_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"dropline/connectn/board"
	"dropline/connectn/engine"
	"dropline/connectn/solver"
)

// plausibleGame returns a game of the hard level against itself, with one move in
// five at random, where nobody has had a win in one.
func plausibleGame(b *testing.B, rng *rand.Rand, shape board.Shape, moves int) *board.Board {
	b.Helper()
	game, player, seed := parse(b, shape, ""), engine.New(), rng.Uint64()
	for game.Played() < moves {
		col, err := player.Move(b.Context(), game, engine.Hard, seed)
		if err != nil {
			b.Fatal(err)
		}
		slipped := rng.IntN(5) == 0 && quietGame(rng, game, shape.Cells()-game.Played()-1)
		if !slipped && (game.Drop(col) != nil || canWin(game)) {
			game, seed = parse(b, shape, ""), rng.Uint64()
		}
	}
	return game
}

// BenchmarkMidGames solves 60 positions after 26 to 34 moves, on boards of 72 bits.
func BenchmarkMidGames(b *testing.B) {
	for _, shape := range []board.Shape{{Rows: 7, Cols: 9, N: 4}, {Rows: 8, Cols: 8, N: 4}} {
		rng, reference := rand.New(rand.NewPCG(9, 9)), solver.New(solver.Options{})
		set := make([]scored, 60)
		for i := range set {
			game := plausibleGame(b, rng, shape, 26+i%9)
			set[i] = scored{game, solve(b, reference, game)}
		}
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprintf("%v/threads=%d", shape, threads), func(b *testing.B) {
				solveFromCold(b, set, solver.New(solver.Options{Threads: threads}))
			})
		}
	}
}

// BenchmarkWait scores every column after 8 to 14 moves of 20 games, with a new
// solver for each game.
func BenchmarkWait(b *testing.B) {
	rng := rand.New(rand.NewPCG(10, 10))
	games := make([]string, 20)
	for i := range games {
		games[i] = plausibleGame(b, rng, board.Standard(), 14).Notation()
	}
	for _, noBook := range []bool{false, true} {
		b.Run(fmt.Sprintf("noBook=%v", noBook), func(b *testing.B) {
			for b.Loop() {
				for _, game := range games {
					s := solver.New(solver.Options{NoBook: noBook})
					for moves := 8; moves <= len(game); moves++ {
						scoreColumns(b, s, parse(b, board.Standard(), game[:moves]))
					}
				}
			}
		})
	}
}

func scoreColumns(b *testing.B, s *solver.Solver, position *board.Board) {
	b.Helper()
	for col := range position.Shape().Cols {
		if position.Drop(col) == nil {
			solve(b, s, position)
			position.Undo()
		}
	}
}
