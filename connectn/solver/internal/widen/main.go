// Widen generates the 128-bit search from the 64-bit one in the current folder.
//
// Go has no 128-bit integer, and a generic search would call a method through a
// dictionary for every operation. So the search is written with plain operators,
// and widen copies it with a method call for each that works on type cells.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	output := flag.String("o", "double/search.go", "write to this `file`")
	flag.Parse()
	source, err := generate(".")
	if err == nil {
		err = os.WriteFile(*output, source, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "widen:", err)
		os.Exit(1)
	}
}
