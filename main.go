// Dropline plays ConnectN and Linesweeper, on a terminal or through a pipe.
package main

import (
	"os"

	"dropline/ui/cli"
)

func main() {
	os.Exit(cli.Main())
}
