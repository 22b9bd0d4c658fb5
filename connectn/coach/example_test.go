package coach_test

import (
	"context"
	"fmt"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/engine"
)

func ExampleCoach_Judge() {
	before, _ := board.Parse(board.Standard(), "445533")
	ply, _ := coach.New(engine.New()).Judge(context.Background(), before, 6)
	fmt.Println(ply.Symbol(), ply.Mark, ply.Idea)
	fmt.Println(ply.Reason)
	// Output:
	// ?? missed-win win-in-one
	// Column 7 misses a win: X could have won at once in column 2.
}
