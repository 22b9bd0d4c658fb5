package coach_test

import (
	"context"
	"fmt"

	"dropline/linesweeper/coach"
)

func ExampleSight_Hint() {
	hint, _ := coach.Sight{Cells: "..2.1...", Mines: 3}.Hint(context.Background(), 1)
	fmt.Println(hint.Position)
	fmt.Println(hint.Text)
	// Output:
	// 6
	// The 2 at 3 has a mine on each side, so 4 is a mine. The 1 at 5 already has its mine at 4, so 6 is safe.
}

func ExampleSight_Explain() {
	remark, _ := coach.Sight{Cells: "..101..1....", Mines: 4}.Explain(7)
	fmt.Println(remark.Text)
	// Output:
	// Nothing settles 7: it is a mine 50% of the time.
}

func ExampleRound_Review() {
	round := coach.Round{Cells: ".*1..", Mines: 1, Reveals: []int{3}} // banked with three sure points left
	review, _ := round.Review(context.Background())
	fmt.Println(review.Summary())
	// Output:
	// Judgement 25%: 1 blunder. Best play averages 3.2 here, and luck gave you 1 point.
}
