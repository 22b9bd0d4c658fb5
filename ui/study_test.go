package ui_test

import (
	"os"
	"path/filepath"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/screen"
)

// toStudy is the keys that lead from the menu to the empty study board.
const toStudy = "4\n"

// slips is a game on the standard board in which X ignores three in column 2.
const slips = "45423434525272"

func (p *player) paste(text string) *player {
	return p.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}).wait()
}

func TestAReviewOpensAtThePlayersFirstMistakeAndSaysWhy(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131").sees("Player 1 Won!").
		press("v").sees("Study", "Player 1 100%", "Player 2 67%", "plays 3??", "O▸3??", "Block", "draw L1 L1 L1").
		press("h").sees("best is 1").
		press("⇥").sees("Player 1 Won!").
		press("⇤").sees("X▸1").click("3??").sees("plays 3??").
		press("⎋").sees("n rematch")
}

func TestVariationsAreKeptAndWalked(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131v").
		press("14").sees("│ │ 3. O 1 X 4", "O 3??").
		press("↓").sees("plays 3??").
		press("↓").sees("O▸1").press("→→").sees("best is").
		press(" ").sees("3. O 1 X 4 O")
}

func TestAPasteIsAPositionInTheStudyAndNeverKeysInAGame(t *testing.T) {
	const link = "https://connect4.gamesolver.org/?pos=4453"
	play(t, screen.Options{}, atBoard(6, 7, 4)).paste(link).sees("None yet", "never taken as keys")
	play(t, screen.Options{}, atMenu).press(toStudy).sees("best is 4", "draw").
		paste("4 4 9").sees("That is no position").
		paste(link).sees("2. X 5?? O 3").
		press("c").sees("Copied the moves: 4453").press("c").sees("pos=4453").press("c").sees("...O... ..OXX..")
}

func TestMovesOfUnknownOrderAreNeverJudged(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy).paste(".......\r.......\r.......\r.......\r...OOO.\r...XXX.\r").
		sees("best is", "Try a column").seesNo("accuracy").
		press("←←⇤").sees("Try a column").
		press("c").sees("Copied the position").press("c").sees("Copied a picture")

	logged := play(t, screen.Options{}, atPosition(6, 7, 4, "665544")).press("7")
	play(t, screen.Options{}, atReplayOf(logged)).press("v").sees("4. X 7", "100%").seesNo("??").seesNo("1. X")
}

func TestPiecesArePlacedByHand(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"e").sees("place pieces").
		press("444\n").sees("place pieces", "X 3 O 0").seesNo("x and o drop").
		press("u→oo\n").sees("Study", "best is").seesNo("place pieces")
}

func TestAPositionIsTypedInOnAnyBoard(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"i1 2 1↓4\n4\n\n\n").sees("1. X 1 O 2", "draw draw draw draw")
}

func TestStudyingStoresNothing(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atMenu).press(toStudy).paste("121212").press("\n→→\n").sees("study: not stored", "Your turn")
	p.press("1").sees("Ada Won!").press("n").sees("3. X 1 O 2", "Ada 1").press("7⎋⎋⎋").sees("Menu").seesNo("Continue").quit()
	if _, err := os.Stat(filepath.Join(options.DataDir, "games.jsonl")); !os.IsNotExist(err) {
		t.Errorf("there is a history: %v", err)
	}
}

func TestTheStudyBoardWorksInASCIIWithoutColour(t *testing.T) {
	options := screen.Options{Terminal: theme.Terminal{ASCII: true}}
	p := play(t, options, atMenu).press(toStudy).paste(slips).press("⇥←←")
	p.sees("plays 7??", "column 2", "(O)", "x1", "o2!", "L1").press("?").sees("mean worth")
	for range 6 {
		p.send(tea.KeyMsg{Type: tea.KeyPgDown})
	}
	p.sees("Odd threat")
}
