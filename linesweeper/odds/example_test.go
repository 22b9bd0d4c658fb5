package odds_test

import (
	"context"
	"fmt"

	"dropline/linesweeper/odds"
)

func ExampleLine() {
	ctx := context.Background()
	line, _ := odds.Parse(4, "..101..1....")
	advice, _ := line.Advise(ctx)
	banking, _ := line.Judge(ctx, odds.Bank)
	fmt.Println(line.MineProbabilities())
	fmt.Printf("Revealing %d averages %.2f. Banking gives up %.2f.\n", advice.Position, advice.Expected, banking.Cost)
	// Output:
	// [0.25 1 0 0 0 1 0.5 0 0.5 0.25 0.25 0.25]
	// Revealing 12 averages 5.75. Banking gives up 1.75.
}

func ExampleLine_WithSafeStart() {
	line, _ := odds.Parse(4, "................")
	par, _ := line.WithSafeStart().Advise(context.Background())
	fmt.Printf("%.1f\n", par.Expected)
	// Output: 7.4
}
