package ui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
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
		press("14").sees("│ │ 3. O 1", "│ │ 4. X 4", "O 3??").
		press("↓").sees("plays 3??").
		press("↓").sees("O▸1").press("→→").sees("best is").
		press(" ").sees("4. X 4 O")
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
	options := screen.Options{Terminal: draw.Terminal{ASCII: true}}
	p := play(t, options, atMenu).press(toStudy).paste(slips).press("⇥←←")
	p.sees("plays 7??", "column 2", "(O)", "x1", "o2!", "L1").press("?").sees("mean worth")
	for range 6 {
		p.send(tea.KeyMsg{Type: tea.KeyPgDown})
	}
	p.sees("Odd threat")
}

func TestTheStripSaysWhoWasWinningAndGoesToAMove(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131v").sees("─draw─", "─ X").click("draw").sees("2. X▸1")
	options := screen.Options{Terminal: draw.Terminal{ASCII: true}}
	play(t, options, atBoard(4, 4, 4)).press("1212131v⇤").sees("-draw-", "-XXXXXXXX", "^ ?")
}

func TestTheStudyBoardKeepsItsDiscsInTmuxAndItsRowsInASmallWindow(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"44").sees("esc").
		resize(80, 23).sees("▂▅▆▅▂", "X winning").
		resize(40, 12).seesNo("more")
}

func TestTheWayBackIsShownInAFullFooter(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131v").sees("enter play on", "esc back").click("esc back").sees("n rematch")
}

func TestANoteThatIsCutShortCanBeReadWhole(t *testing.T) {
	p := play(t, screen.Options{}, atMenu).press(toStudy).paste("4 4 9").resize(24, 10)
	p.sees("? reads on").seesNo("1 to 7").press("?").sees("there is no column 9, only 1 to 7")
	p.press("zz").resize(80, 24).press("?").seesNo("column 9")
}

func TestARefusedPositionStaysToBeMended(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"i449\n").sees("449", "Move 3: there is no column 9").
		press("⌫").seesNo("no column").press("5\n").sees("2. X 5")
}

func TestTheOpponentsGhostIsNeverTheBetterMove(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"443←").sees("plays 3??", "o4").seesNo("o4+")
}

func TestAWideStudyStaysWhereThePlayIs(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 200, 4)).rush("1 xxv").sees("Thinking…", "[X]")
}

func TestMovesThatAGameStartedAfterAreNobodysMistakes(t *testing.T) {
	play(t, screen.Options{}, atPosition(4, 4, 4, "121213")).press("1v").
		sees("Player 1 100%", "O 3??", "Step back").seesNo("Player 2")
}

func TestAnEmptyFieldShowsItsCaret(t *testing.T) {
	p := play(t, screen.Options{}, atMenu).press(toStudy + "i")
	if caret := draw.Selected.Render(" "); !strings.Contains(p.model.View(), caret) {
		t.Errorf("there is no caret in\n%s", p.screen())
	}
}
