package puzzle_test

import (
	"context"
	"fmt"

	"dropline/linesweeper/puzzle"
)

func Example() {
	ctx := context.Background()
	p, _ := puzzle.New(ctx, puzzle.Clear, puzzle.Easy, 1)
	fmt.Println(p.Sight.Cells, "has", p.Sight.Mines, "mines")
	for p.Left() > 0 {
		hint, _ := p.Sight.Hint(ctx, 1)
		p, _ = p.Reveal(hint.Position)
	}
	fmt.Println(p.Sight.Cells)
	// Output:
	// .1.2.1..10.. has 3 mines
	// 01.2.11.1000
}

func ExampleLesson_Exercise() {
	lesson := puzzle.Lessons()[1]
	p, _ := lesson.Exercise(context.Background(), 1, 3)
	fmt.Println(lesson.Title, p.Sight.Cells)
	fmt.Println(p.Explanation.Text)
	// Output:
	// Counting mines .2.2....
	// All 3 mines are accounted for (at 1, 3 and 5), so 6 is safe.
}
