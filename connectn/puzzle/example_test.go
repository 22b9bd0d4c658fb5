package puzzle_test

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/judge"
	"dropline/connectn/puzzle"
)

func Example() {
	ctx := context.Background()
	p, _ := puzzle.Make(ctx, puzzle.Request{Shape: board.Standard(), Seed: 1, Idea: coach.DoubleThreat})
	fmt.Println(p.Moves, p.Task())

	attempt, _ := puzzle.Attempt{Puzzle: p}.Play(ctx, coach.New(judge.New(judge.Options{})), p.Solution[0])
	fmt.Println("wrong moves:", attempt.Wrong)
	fmt.Println(p.Explain().Reason)
	// Output:
	// 574344443543563536 X to play. Find the only defence.
	// wrong moves: 0
	// O is ready to start in column 6 and win in 2 moves (double threat). Column 6 defends, and every other move loses.
}
