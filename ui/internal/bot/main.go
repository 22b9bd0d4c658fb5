// Bot is the manual's example: it plays each game over a pair of pipes, with the
// dropline that it finds on the PATH.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os/exec"
	"strings"
)

func main() {
	playConnectN()
	playLinesweeper()
}

func start(args ...string) (io.Writer, *bufio.Reader) {
	game := exec.Command("dropline", args...)
	keys, _ := game.StdinPipe()
	screen, _ := game.StdoutPipe()
	if err := game.Start(); err != nil {
		log.Fatal(err)
	}
	return keys, bufio.NewReader(screen)
}

// playConnectN plays X into the leftmost free column. A frame of the standard
// board is the play area, six rows, the announcement and an empty line.
func playConnectN() {
	keys, screen := start("connectn", "--p2", "easy", "--seed", "1", "--log", "-")
	for {
		var frame [9]string
		for i := range frame {
			frame[i], _ = screen.ReadString('\n')
		}
		if verdict := strings.TrimSpace(frame[7]); verdict != "" {
			fmt.Println(verdict)
			return
		}
		if strings.Contains(frame[0], "X") {
			fmt.Fprint(keys, 1+strings.Index(frame[1], "*"))
		}
	}
}

// playLinesweeper reveals position 3 and banks. Every prompt has one "?".
func playLinesweeper() {
	keys, screen := start("linesweeper", "5", "1", "--name", "Bot", "--seed", "7")
	for {
		text, err := screen.ReadString('?')
		switch {
		case err != nil:
			fmt.Print(text[strings.LastIndex(text, "Bot"):])
			return
		case strings.HasSuffix(text, "to reveal?"):
			fmt.Fprintln(keys, 3)
		default:
			fmt.Fprintln(keys, "n")
		}
	}
}
