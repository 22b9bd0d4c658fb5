package ui_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

// seven lays the one mine of a line of five at 2, and in the next round at 4.
var seven = screen.Options{Name: "Ada", Seed: new(uint64(7))}

func TestSetUpAsksOnlyWhatIsNotGiven(t *testing.T) {
	play(t, screen.Options{}, atLine(0, 0)).sees("What is your name?", "How long do you want the line?", "How many mines").
		press("q? Quinn\n5\n6").sees("Mines must be a whole number from 0 to 5").
		press("\n2\n").sees("q? Quinn", "5 positions, 2 mines", "What position would you like to reveal?")
	play(t, screen.Options{}, atLine(9, 2)).seesNo("How long").press("↓ \n").sees("Player", "9 positions, 2 mines").seesNo("safe start")
	play(t, seven, atLine(0, 0)).seesNo("name").press("\n\n").sees("12 positions, 3 mines, safe start")
}

func TestPresetsAndNumbersKeepInStep(t *testing.T) {
	play(t, seven, atLine(0, 0)).sees("preset Short", "A number counts the mines", "A mine ends the round with 0").
		press("9").sees("preset Custom").press("⌫16").sees("line? 4", "preset Standard").
		press("↓↓→").sees("line? 24", "line? 5", "Long").press("\n").sees("24 positions, 5 mines, safe start", "22 23 24")
}

func TestTheSetUpTakesOnlyALineThatFitsGivenMines(t *testing.T) {
	play(t, screen.Options{Name: "Ada"}, func(_ *screen.Env, modes mode.Table) screen.Route {
		game := mode.Of[*linesweeper.Mode](modes)
		game.Given.MinesAt = []int{14, 2}
		return game.Start()
	}).sees("line? 14").seesNo("How many").seesNo("Safe start").press("9").sees("from 14 to").
		press("⌫20\n").sees("20 positions, 2 mines", "given mines").press("2\n").sees("Mine at 2, on the first reveal.")
}

func TestTheQuestionsAndVerdictsAreExplained(t *testing.T) {
	play(t, seven, atLine(5, 1)).sees("A safe position earns a point.").
		press("4\n5\n").sees("another location[y/n]? Pick a position to go on, or press n to bank 2 points.").
		resize(40, 12).sees("b bank", "bank 2 points").resize(80, 24).
		press("2\n").sees("You scored 0, but your best score is 0. Mine at 2: 2 points lost.", "v review").
		resize(40, 12).sees("2 points lost.", "play another game?").press("v").sees("step 3 of 3")
}

func TestAnAssistedRoundIsNoHighScoreEvenIfItIsLeft(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("1\nhb").sees("your best score is 0", "An assisted round sets no record.")
	play(t, seven, atLine(5, 1)).press("1\nh").quit("Ada, your top score was 0.")
}

func TestTheClassicScreenAnnouncesTheMinesAboveThemAndSubmitsNoPaste(t *testing.T) {
	options := seven
	options.Classic = true
	play(t, options, atLine(5, 1)).send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("3 n\nn\n"), Paste: true}).
		sees("What position would you like to reveal? 3").press("\nn\n").
		sees("now revealed: 1 2 3 4 5 _____ __*__ __1__ _____ _____ You have a new high score of 1!")
}

func TestASittingOfLinesweeper(t *testing.T) {
	play(t, seven, atLine(5, 1)).
		press("← ").sees("another location[y/n]?", "│ Ada ││ 1 ││ 0 ││ 1 │").
		press(" ").sees("Position 5 is already revealed.").
		press("9\n").sees("Position 9 is not on the line").
		press("2f2\n").sees("flagged").
		press("3\nb").sees("You scored 2, your best of this sitting.", "play another game?", "*").
		press("y4\n").sees("You scored 0, but your best score is 2.", ">*<").
		quit("...*.", "Ada, your top score was 2.")
}

func TestClearingEverySafeCellBanksAtOnce(t *testing.T) {
	p := play(t, seven, atLine(5, 1)).press("1\n3\n4\n5\n").sees("You scored 4, your best of this sitting.").press("n")
	if !p.model.Done() {
		t.Error("no did not end the sitting")
	}
}

func TestQuittingWithoutASaveBanks(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("3\n").quit("Ada, your top score was 1.")
}

func TestTheMouseRevealsAndFlags(t *testing.T) {
	play(t, seven, atLine(5, 1)).mouse(tea.MouseButtonRight, " 2 ").sees(" F ").click(" 2 ").sees("flagged").
		click(" 3 ").click("b bank").sees("You scored 1, your best")
}

func TestALongLineScrolls(t *testing.T) {
	play(t, seven, atLine(500, 0)).sees("481 more ▸").press("←").sees("499 500", "◂ 481 more").press("250").sees("249 250 251")
}

func TestTheCoachGivesOddsAndAdviceAndMarksTheRound(t *testing.T) {
	play(t, seven, atLine(5, 1)).seesNo("assisted").
		press("o").sees("20% 20% 20% 20% 20%", "assisted").
		press("h").sees("Its risk is 20%", "Best play averages 3.2.").
		press("1\n").sees("mine safe safe safe").seesNo("Best play").
		press("h").sees("│ * ┃", "The only mine is accounted for (at 2), so 3 is safe.").
		press("by").seesNo("assisted").seesNo("%")
}

func TestNamesDoNotBreakTheLayout(t *testing.T) {
	for _, name := range []string{strings.Repeat("W", 1000), strings.Repeat("山田", 30), "\U0001f468\u200d\U0001f469\u200d\U0001f467 Zoë"} {
		p := play(t, screen.Options{Name: name}, atLine(5, 1)).sees("At stake", "Best", "Mines")
		rows := strings.Split(p.screen(), "\n")
		if top, middle := draw.Width(rows[2]), draw.Width(rows[3]); top != middle {
			t.Errorf("the cards are %d and %d columns wide:\n%s", top, middle, p.screen())
		}
		p.resize(40, 12).sees("At stake 0", "Best 0", "Mines 1")
	}
}
