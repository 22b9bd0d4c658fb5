package ui_test

import (
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/connectn/notation"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

// toStudy is the keys that lead from the menu to the empty study board.
const toStudy = "6\n"

// slips is a game on the standard board in which X ignores three in column 2.
const slips = "45423434525272"

func (p *player) paste(text string) *player {
	return p.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}).wait()
}

// round is the top of a disc, which only the board of a game in play has.
const round = "▂▅▆▅▂"

// pieces counts the pieces on the board of a page of 80x24, in the rows that have a number.
func (p *player) pieces() (count int) {
	for _, board := range regexp.MustCompile(`(?m)^\d.{0,50}`).FindAllString(p.screen(), -1) {
		count += strings.Count(board, "X") + strings.Count(board, "O")
	}
	return count
}

func (p *player) seesPieces(want int) *player {
	p.tb.Helper()
	if got := p.pieces(); got != want {
		p.tb.Fatalf("the board has %d pieces, want %d:\n%s", got, want, p.screen())
	}
	return p
}

func TestAReviewOpensOnTheLessonWithTheRealBoardAndTheBetterMove(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("4157312").sees("Player 1 Won!").
		press("v").sees("Review", "Player 1 97%", "Player 2 57%", "X won", round, "✓", "(X)", "\n1 O").
		sees("Move 4: a blunder", "chances 38% to 1%", "4. O▸7??").seesPieces(3).seesNo("L2").
		press("v").sees("L2").press("v").seesNo("L2").
		press("h").sees("The coach plays 6").
		press("⇥").sees("Player 1 Won!").
		press("⇤").sees("1. X▸4").click("7??").sees("Move 4: a blunder").
		press("⎋").sees("n rematch")
}

func TestALineIsPlayedOutAMoveToAKey(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy).paste("4157312").sees("l play it out").
		press("l").sees("1 of 4", "O plays 7").seesPieces(4).seesNo("✓").
		press("→ ").sees("3 of 4").seesPieces(6).
		press("←").sees("2 of 4").seesPieces(5).
		press("ll").sees("*X*", "4 of 4").seesPieces(7).
		press("l").sees("Move 4: a blunder").seesPieces(3).
		press("ll").click("(X)").sees("Move 4: a blunder").seesPieces(3).
		press("llh").sees("The coach plays").seesPieces(3).
		press("c").sees("415").seesNo("4157")
}

func TestAReviewLeavesAlonePlayersWhoHaveGoneSomewhere(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("4157312").rush("v⇤").wait().sees("1. X▸4").press("?").sees("move 4")
}

// groundDown is a game in which X makes no costly move, and O wins by a plan.
const groundDown = "54445455514233"

// atPlan stands where O is to make the move from which that plan holds, with the coach's word on it.
func atPlan(t *testing.T) *player {
	t.Helper()
	return play(t, screen.Options{}, atMenu).press(toStudy).paste(groundDown[:5])
}

func TestAPlanHasItsRulesInAListAndItsClaimsBehindAKey(t *testing.T) {
	p := atPlan(t).sees(round, "O's rules, in order:", "1. Win", "2. Block").seesNo("o o o").seesPieces(5)
	p.press("w").sees("O claims each o", "3. Answer", "o o o").seesPieces(6).
		press("w").seesNo("o o o").seesPieces(5).
		press("wll").sees("2 of").seesNo("o o o").seesNo("3▸").
		press("l").sees("3▸").seesPieces(8)
	for range 40 {
		if !p.shows("*O*") {
			p.press("l")
		}
	}
	p.sees("*O*", "1▸")
}

func TestAPlanCanBeChallengedAndNamesItsRules(t *testing.T) {
	p := atPlan(t).press("t").sees("Against the plan", "any column for X").seesPieces(6)
	p.press("1").sees("3▸").seesPieces(8).
		press("u").sees("any column for X").seesPieces(6).press("u").seesPieces(6).
		press("1122").seesNo("held").press("33").sees("*O*", "The plan held").
		press("u").seesNo("held").seesPieces(16).
		press("11").sees("Column 1 is full").
		press("←").seesNo("Against the plan").press("7").seesPieces(18)
}

func TestASmallWindowTellsTheEndAndWholeMoves(t *testing.T) {
	play(t, screen.Options{}, atMenu).resize(60, 20).press(toStudy).paste("4157312").sees("X won", "a blunder").
		press("⇥").sees("6. O 1", "7. X 2")
}

func TestMovesTriedAfterAResignationAreAVariation(t *testing.T) {
	p := play(t, screen.Options{}, atBoard(6, 7, 4)).resize(100, 30).press("44444433xxv").sees("resigned")
	header, _, _ := strings.Cut(p.screen(), "\n")
	p.press("⇥").sees("Player 2 Won!").press("h").sees("The coach plays").
		press("121").sees(header, "Variation", "9. X 1??", "11. X 1").
		press("⇤⇥").sees("Player 2 Won!").
		press("c").sees("44444433")
}

func TestAPastedGameWithAWinnerIsReviewedAndHasItsResult(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy).paste(`{"moves": "44444433", "winner": 2}`).sees("Review").
		press("⇥").sees("Player 2 Won!")
}

func TestAWinnersReviewOpensOnTheirOwnMove(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(4, 4, 4)).press("1212131v").sees("X▸").seesNo("O▸")
}

func TestAWinThatWasThrownAwayCanBeTrained(t *testing.T) {
	play(t, screen.Options{}, atReviewOf("4455172")).press("⇤").seesNo("win it from here").
		press("r").sees("Review").
		press("→→→→").sees("Move 5", "r win it from here").
		press("r").sees("Training").seesNo("Review").
		press("⎋").sees("Review", "Move 5")
}

func TestAGuestsReviewLeadsNowhere(t *testing.T) {
	p := play(t, screen.Options{Guest: true}, atReviewOf("4455172")).press("⇤→→→→").sees("a blunder")
	for _, key := range "\nicgr" {
		p.press(string(key)).sees("Review", "a blunder").seesNo("copy").seesNo("lesson").seesNo("win it")
	}
	p.paste("44").sees("a blunder").press("?").seesNo("play on")
}

func atReviewOf(moves string) start {
	return func(_ *screen.Env, modes mode.Games) screen.Route {
		position, err := notation.Parse(moves, notation.Options{})
		if err != nil {
			return screen.Quit{Err: err}
		}
		return mode.Of[*connectn.Mode](modes).StudyGame(position)
	}
}

func TestTheStudyBoardLogsItsBoard(t *testing.T) {
	frames := play(t, screen.Options{}, atBoard(2, 3, 2)).press("131v⇤→").frames()
	if got := frames[len(frames)-1]; !strings.HasSuffix(got, "\n***\nX**\nStudy          ") {
		t.Errorf("the last frame is %q", got)
	}
}

func TestVariationsAreKeptAndWalked(t *testing.T) {
	play(t, screen.Options{}, atBoard(4, 4, 4)).resize(100, 30).press("1212131v").
		press("14").sees("Variation 1 of 1", "6. O 1", "7. X 4").seesNo("??").
		press("↓").sees("Moves", "O▸3??").
		press("↓").sees("O▸1").press("→→").sees("The coach plays").
		press(" ").sees("7. X 4 8. O").
		press("←←3").sees("Variation 2 of 2", "6. O 1", "7. X 3").
		press("←4").sees("Variation 1 of 2", "7. X 4 8. O▸").
		press("←←←").sees("Moves", "O 3??").
		press("→3").sees("Moves", "7. X▸1")
}

func TestTheMovesUpToHereAreCopied(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy + "445←←3c").sees("│ 43 ").seesNo("Copied")
}

func TestAPasteIsAPositionInTheStudyAndNeverKeysInAGame(t *testing.T) {
	const link = "https://connect4.gamesolver.org/?pos=4453"
	play(t, screen.Options{}, atBoard(6, 7, 4)).paste(link).sees("None yet", "never taken as keys")
	play(t, screen.Options{}, atMenu).press(toStudy).sees("The coach plays 4", "draw").
		paste("4 4 9").sees("That is no position").
		paste(link).sees("3. X 5 4. O 3").
		press("c").sees("│ 4453 ")
}

func TestMovesOfUnknownOrderAreNeverJudged(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy).paste(".......\r.......\r.......\r.......\r...OOO.\r...XXX.\r").
		sees("The coach plays", "Try a column").seesNo("accuracy").
		press("←←⇤").sees("Try a column").
		press("c").sees("7/7/7/7/3yyy1/3rrr1")

	logged := play(t, screen.Options{}, atPosition(6, 7, 4, "665544")).press("7")
	play(t, screen.Options{}, atReplayOf(logged)).press("v").sees("7. X 7", "100%").seesNo("??").seesNo("1. X")
}

func TestTheStudyBoardWorksInASCIIWithoutColour(t *testing.T) {
	options := screen.Options{Terminal: draw.Terminal{ASCII: true}}
	p := play(t, options, atMenu).press(toStudy).paste(slips).press("⇥←←")
	p.sees("Move 13", "(O)", "(+)").press("?").sees("Chances are")
	for range 6 {
		p.send(tea.KeyMsg{Type: tea.KeyPgDown})
	}
	p.sees("Odd threat")
}

func TestTheStudyBoardKeepsItsDiscsInTmuxAndItsRowsInASmallWindow(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(toStudy+"44").sees("esc").
		resize(80, 23).sees(round).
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

func TestAWideStudyStaysWhereThePlayIs(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 200, 4)).rush("1 xxv").sees("judged 0 of 1", "[X]")
}

func TestMovesThatAGameStartedAfterAreNobodysMistakes(t *testing.T) {
	play(t, screen.Options{}, atPosition(4, 4, 4, "121213")).press("1v").
		sees("Player 1 100%", "Step back").seesNo("??").seesNo("Player 2")
}

func TestAnEmptyFieldShowsItsCaret(t *testing.T) {
	p := play(t, screen.Options{}, atMenu).press("1\n↓↓↓" + strings.Repeat("⌫", 10))
	if caret := draw.Selected.Render(" "); !strings.Contains(p.model.View(), caret) {
		t.Errorf("there is no caret in\n%s", p.screen())
	}
}

func TestRulesThatDoNotFitWaitBehindAKey(t *testing.T) {
	atPlan(t).resize(60, 11).sees("w lists O's 3 rules").seesNo("reads on").seesNo("1. Win").
		press("w").sees("1. Win", "3. Answer").seesNo("reads on")
}

func TestATallBoardIsStillBlueWithItsGroupMarked(t *testing.T) {
	p := play(t, screen.Options{}, atBoard(8, 8, 4)).press("4157312v").sees("▄▄▄▄▄ ▄▄▄▄▄", "\n8 ", "( )", "(X)")
	p.seesNo("·")
}
