package notation_test

import (
	"fmt"
	"strings"

	"dropline/connectn/notation"
)

func ExampleParse() {
	position, _ := notation.Parse("1. d1 d2 2. e1 c1", notation.Options{})
	fmt.Println(position.Board.Notation())
	fmt.Println(notation.FEN(position.Board))
	// Output:
	// 4453
	// 7/7/7/7/3y3/2yrr2 r
}

func ExampleRead() {
	for position, err := range notation.Read(strings.NewReader("4453\n48\n4 4 5 3\n"), notation.Options{}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(position)
	}
	// Output:
	// 4453
	// line 2: "48": move 2: there is no column 8, only 1 to 7
	// 4453
}
