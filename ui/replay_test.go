package ui_test

import (
	"strings"
	"testing"

	"dropline/ui/internal/mode"
	"dropline/ui/internal/page"
	"dropline/ui/internal/replay"
	"dropline/ui/internal/screen"
)

// atReplayOf opens the log that a player has written so far.
func atReplayOf(p *player) start {
	p.tb.Helper()
	log, err := replay.Read("game.log", strings.NewReader(p.log.String()))
	if err != nil {
		p.tb.Fatal(err)
	}
	return func(_ *screen.Env, modes mode.Games) screen.Route { return page.Replay(modes, log, log.Check(0)) }
}

func TestAReplayStepsByFrameAndByMove(t *testing.T) {
	game := play(t, screen.Options{}, atBoard(4, 4, 4)).press("ss1212131")
	play(t, screen.Options{}, atReplayOf(game)).sees("move 0/7 • frame 1/10").
		press("←→").sees("move 0/7 • frame 2/10").
		press("↓↓").sees("move 2/7 • frame 5/10").
		press("↑").sees("move 1/7 • frame 4/10").
		press("⇥→").sees("frame 10/10", "Player 1 won!").
		press("⇤").rush(" ").sees("space pause").rush(" ").wait().sees("frame 1/10", "space play").
		press("⇥← ").sees("frame 10/10").
		press("v").sees("Review", "O▸3??").press("⎋").sees("Replay")
}

func TestAReplayAsksForNWhereTheLogCannotTell(t *testing.T) {
	game := play(t, screen.Options{}, atBoard(4, 4, 4)).press("12121")
	play(t, screen.Options{}, atReplayOf(game)).press("v").sees("In a row 4", "The log cannot tell").
		press("⎋").seesNo("In a row").
		press("v3\n").sees("In a row must be a whole number from 4").
		press("4\n").sees("Review", "100%")
}

func TestAReplayOfTheMenuAndLinesweeper(t *testing.T) {
	game := play(t, screen.Options{Classic: true, Seed: seven.Seed}, atMenu).press("2\nAda\n5 1 3 n n\n")
	play(t, screen.Options{}, atReplayOf(game)).sees("Which game").seesNo("review").
		press("↓").sees("What is your name?").press("⇥").sees("*", "Ada, your top score was 1.")
}
