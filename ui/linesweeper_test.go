package ui_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

// seven lays the one mine of a line of five at 2, and in the next round at 4.
var seven = screen.Options{Name: "Ada", Seed: new(uint64(7))}

func TestTwoPressesOfEnterStartARun(t *testing.T) {
	play(t, screen.Options{}, atMenu).press("2\n\n").sees("Run • 1 of 5 • 11 positions, 2 mines, safe start", "Pick a position.")
}

func TestSetUpAsksOnlyWhatIsNotGiven(t *testing.T) {
	play(t, screen.Options{}, atLine(0, 0)).seesNo("Positions").press("←↓5\n6").sees("Mines must be a whole number from 0 to 5").
		press("\n2↓↓q? Quinn\n").sees("5 positions, 2 mines").quit("q? Quinn")
	play(t, screen.Options{}, atLine(9, 2)).seesNo("Positions").seesNo("Custom").press(" \n").sees("9 positions, 2 mines").seesNo("safe start")
	play(t, seven, atLine(0, 0)).seesNo("name")
}

func TestACustomLineStartsFromThePreset(t *testing.T) {
	play(t, seven, atLine(0, 0)).sees("Run of five").seesNo("Safe start").press("→→→").sees("Long", "24 positions, 5 mines").
		press("→").sees("Custom", "Positions 24", "Mines 5").press("↓16").sees("Mines 4").press("\n\n").sees("16 positions, 4 mines", "b bank")
}

func TestTheSetUpTakesOnlyALineThatFitsGivenMines(t *testing.T) {
	play(t, screen.Options{Name: "Ada"}, func(_ *screen.Env, modes mode.Games) screen.Route {
		game := mode.Of[*linesweeper.Mode](modes)
		game.Given.MinesAt = []int{14, 2}
		return game.Start()
	}).sees("Positions 14").seesNo("Mines").seesNo("Safe start").press("9").sees("from 14 to").
		press("⌫20\n").sees("20 positions, 2 mines", "given mines").press("2\n").sees("Your first reveal was a mine")
}

func TestARoundEndsInItsFiguresAndOneSentence(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("4\n5\n").sees("Go on, or bank 2 points?").seesNo("y/n").
		press("2\n").sees("Score", "Judgement", "Luck", "The mine at 2 took 2 points, and v shows").seesNo("Best").seesNo("y/n").
		resize(40, 12).sees("Score 0", "Judgement ", "took 2 points").press("v").sees("step 3 of 3")
	play(t, seven, atLine(5, 1)).press("2\n").sees("│ 0 ││ 100% ││ -3 │", "through no fault of yours.")
}

func TestNoKeyButQEndsASitting(t *testing.T) {
	for _, pressed := range "\n\tabcdefghijklmnoprstuvwxyz⎋" {
		if play(t, seven, atLine(5, 1)).press("1\nb" + strings.Repeat(string(pressed), 3)).model.Done() {
			t.Errorf("%q ends the program", pressed)
		}
	}
	play(t, seven, atLine(5, 1)).press("1\nn").sees("bank 1 point?").press("bn").sees("Pick a position.")
}

func TestOneKeyRevealsEverythingBesideAZeroAsOrdinaryReveals(t *testing.T) {
	options, _ := saving(t)
	options.Seed = seven.Seed
	play(t, options, atLine(5, 1)).press("z").sees("No hidden position is beside a 0.").
		press("3f5\nz").sees("bank 3 points?").seesNo("assisted").seesNo(" F ").quit("saved")
	play(t, options, atMenu).press("\n").sees("bank 3 points?").press("1\n").sees("You cleared the line")
	play(t, seven, atLine(5, 0)).press("1\nz").sees("You cleared the line, with no mistake.")
}

func TestAnAssistedRoundIsNoHighScoreEvenIfItIsLeft(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("1\nhb").sees("assisted: no record").seesNo("New best")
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
		press("← ").sees("At stake", "│ 1 ││ 1 │").
		press(" ").sees("Position 5 is already revealed.").
		press("9\n").sees("Position 9 is not on the line").
		press("2f2\n").sees("flagged").
		press("3\nb").sees("Best", "│ 2 ││ 2 │", "n new round", "*").
		press("n4\n").sees("Best", "│ 0 ││ 2 │", ">*<").
		quit("...*.", "Ada, your top score was 2.")
}

func TestQuittingWithoutASaveBanks(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("3\n").quit("Ada, your top score was 1.")
}

func TestTheMouseRevealsAndFlags(t *testing.T) {
	play(t, seven, atLine(5, 1)).mouse(tea.MouseButtonRight, " 2 ").sees(" F ").click(" 2 ").sees("flagged").
		click(" 3 ").click("b bank").sees("You banked 1 point")
}

func TestALongLineScrolls(t *testing.T) {
	play(t, seven, atLine(500, 0)).sees("481 more ▸").press("←").sees("499 500", "◂ 481 more").press("250").sees("249 250 251")
}

func TestTheCoachGivesOddsAndAdviceAndMarksTheRound(t *testing.T) {
	play(t, seven, atLine(5, 1)).seesNo("assisted").
		press("v").sees("20% 20% 20% 20% 20%", "assisted").
		press("h").sees("Its risk is 20%", "Best play averages 3.2.").
		press("1\n").sees("mine safe safe safe").seesNo("Best play").
		press("h").sees("│ * ┃", "The only mine is accounted for (at 2), so 3 is safe.").
		press("bn").seesNo("assisted").seesNo("%")
}
