package puzzle_test

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
)

func Example() {
	ctx := context.Background()
	p, _ := puzzle.Make(ctx, puzzle.Request{Shape: board.Standard(), Seed: 1, Idea: coach.StackedThreats})
	fmt.Println(p.Start.Notation(), p.Task())

	attempt, _ := puzzle.Attempt{Puzzle: p}.Play(ctx, p.Solution[0])
	fmt.Println(attempt.Task())
	fmt.Println(p.Idea.Title())
	// Output:
	// 4453554644353554132223 X to play and win in 2.
	// X to play and win in 1.
	// Stacked threats
}
