package ui_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// toStudy is the keys that lead from the menu to the empty study board.
const toStudy = "5\n"

// slips is a game on the standard board in which X ignores three in column 2.
const slips = "45423434525272"

func (p *player) paste(text string) *player {
	return p.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}).wait()
}

func TestAReviewTellsTheStoryAndStandsAtTheLesson(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("4157312").sees("Player 1 Won!").
		press("v").sees("Review", "Player 1 97%", "Player 2 57%",
		"The game turned at move 4", "X won with a double threat", "For O to practise: double threat (move 4).",
		"move 4: column 7??", "blunder: chances 38% to 1%", "4. O▸7??", "o1", "x2", "(X)").
		press("l").seesNo("x2").
		press("h").sees("best is column 6").
		press("⇥").sees("Player 1 Won!").
		press("⇤").sees("1. X▸4").click("7??").sees("move 4: column 7??").
		press("⎋").sees("n rematch")
}

func TestAReviewLeavesAlonePlayersWhoHaveGoneSomewhere(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("4157312").rush("v⇤").wait().sees("The game turned at move 4", "1. X▸4")
}

// groundDown is a game in which X makes no costly move.
const groundDown = "54445455514233"

func TestAPlayerWhoWasGroundDownIsShownThePlan(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy).paste(groundDown).
		sees("from move 6, O had a plan", "move 7: column 5", "Answering on top", "(o)", "o marks the cells that O").
		press("l").sees("For X,", "claims").
		press("→n").sees("move 7: column 5")
}

func TestAPlanCanBeChallengedAndNamesItsRules(t *testing.T) {
	p := play(t, screen.Options{}, atMenu).press(toStudy).paste(groundDown).press("t").sees("Try to beat the plan")
	p.press("1").sees("O plays 1: it is the partner").
		press("u").sees("You are X").
		press("1122").seesNo("Won").press("33").sees("Player 2 Won!", "The plan held").
		press("t").sees("move 7: column 5").seesNo("Try to beat")
}

func TestASmallWindowShowsTheStoryFirstAndWholeMoves(t *testing.T) {
	play(t, screen.Options{}, atMenu).resize(60, 20).press(toStudy).paste("4157312").sees("The game turned").
		press("⇥").seesNo("The game turned").sees("6. O 1", "7. X 2")
}

func TestTheStudyBoardLogsItsBoard(t *testing.T) {
	frames := play(t, screen.Options{}, atBoard(2, 3, 2)).press("131v⇤→").frames()
	if got := frames[len(frames)-1]; !strings.HasSuffix(got, "\n***\nX**\nStudy          ") {
		t.Errorf("the last frame is %q", got)
	}
}

func TestVariationsAreKeptAndWalked(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).resize(100, 30).press("1212131v").
		press("14").sees("│ │ 6. O 1", "│ │ 7. X 4", "O 3??").
		press("↓").sees("column 3??").
		press("↓").sees("O▸1").press("→→").sees("best is").
		press(" ").sees("7. X 4 8. O")
}

func TestVariationsAreCopiedAndPasteBack(t *testing.T) {
	const record = "1. d1 d2 (1... c1) 2. e1"
	play(t, screen.Options{}, atMenu).press(toStudy + "445←←3c").sees(record).seesNo("Copied")
	play(t, screen.Options{}, atMenu).resize(100, 30).press(toStudy).paste(record).sees("│ 2. O 3", "3. X 5").press("c").sees(record)
}

func TestAPasteIsAPositionInTheStudyAndNeverKeysInAGame(t *testing.T) {
	const link = "https://connect4.gamesolver.org/?pos=4453"
	play(t, screen.Options{}, atBoard(6, 7, 4)).paste(link).sees("None yet", "never taken as keys")
	play(t, screen.Options{}, atMenu).press(toStudy).sees("best is column 4", "draw").
		paste("4 4 9").sees("That is no position").
		paste(link).sees("3. X 5 4. O 3").
		press("c").sees("The moves: 4453").press("c").sees("pos=4453").press("c").sees("...O... ..OXX..")
}

func TestMovesOfUnknownOrderAreNeverJudged(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy).paste(".......\r.......\r.......\r.......\r...OOO.\r...XXX.\r").
		sees("best is", "Try a column").seesNo("accuracy").
		press("←←⇤").sees("Try a column").
		press("c").sees("The position").press("c").sees("A picture")

	logged := play(t, screen.Options{}, atPosition(6, 7, 4, "665544")).press("7")
	play(t, screen.Options{}, atReplayOf(logged)).press("v").sees("7. X 7", "100%").seesNo("??").seesNo("1. X")
}

func TestPiecesArePlacedByHand(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"e").sees("place pieces").
		press("444\n").sees("place pieces", "X 3 O 0").seesNo("x and o drop").
		press("u→oo\n").sees("Study", "best is").seesNo("place pieces")
}

func TestAPositionIsTypedInOnAnyBoard(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"i1 2 1↓4\n4\n\n\n").sees("1. X 1 2. O 2", "draw draw draw draw")
}

func TestTheStudyBoardWorksInASCIIWithoutColour(t *testing.T) {
	options := screen.Options{Terminal: draw.Terminal{ASCII: true}}
	p := play(t, options, atMenu).press(toStudy).paste(slips).press("⇥←←")
	p.sees("move 13: column 7", "column 2", "(O)", "x1", "o2", "L1").press("?").sees("Chances are")
	for range 6 {
		p.send(tea.KeyMsg{Type: tea.KeyPgDown})
	}
	p.sees("Odd threat")
}

func TestTheStripSaysWhoWasWinningAndGoesToAMove(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131v").sees("─even─", "─ X").click("even").sees("3. X▸1")
	options := screen.Options{Terminal: draw.Terminal{ASCII: true}}
	play(t, options, atBoard(4, 4, 4)).press("1212131v⇤").sees("-even-", "-XXXXXXX", "^ ?")
}

func TestTheStudyBoardKeepsItsDiscsInTmuxAndItsRowsInASmallWindow(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"44").sees("esc").
		resize(80, 23).sees("▂▅▆▅▂", "even").
		resize(40, 12).seesNo("more")
}

func TestTheWayBackIsShownInAFullFooter(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).press("1212131v").sees("h best", "esc back").click("esc back").sees("n rematch")
}

func TestANoteThatIsCutShortCanBeReadWhole(t *testing.T) {
	p := play(t, screen.Options{}, atMenu).press(toStudy).paste("4 4 9").resize(24, 10)
	p.sees("? reads on").seesNo("1 to 7").press("?").sees("there is no column 9, only 1 to 7")
	p.press("zz").resize(80, 24).press("?").seesNo("column 9")
}

func TestARefusedPositionStaysToBeMended(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"i449\n").sees("449", "Move 3: there is no column 9").
		press("⌫").seesNo("no column").press("5\n").sees("3. X 5")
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
