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
