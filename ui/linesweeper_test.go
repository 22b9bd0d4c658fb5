package ui_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/screen"
)

// seven lays the one mine of a line of five at 2, and in the next round at 4.
var seven = screen.Options{Name: "Ada", Seed: new(uint64(7))}

func TestSetUpAsksOnlyWhatIsNotGiven(t *testing.T) {
	play(t, screen.Options{}, atLine(0, 0)).sees("What is your name?", "How long do you want the line?", "How many mines").
		press("q? Quinn\n5\n6").sees("Mines must be a whole number from 0 to 5").
		press("\n2\n").sees("q? Quinn", "5 positions, 2 mines", "What position would you like to reveal?")
	play(t, screen.Options{}, atLine(9, 2)).seesNo("How long").press("↓ \n").sees("Player", "9 positions, 2 mines, safe start")
	play(t, seven, atLine(0, 0)).seesNo("name").press("\n\n").sees("12 positions, 3 mines")
}

func TestASittingOfLinesweeper(t *testing.T) {
	play(t, seven, atLine(5, 1)).
		press("← ").sees("another location[y/n]?", "│ Ada ││ 1 ││ 0 ││ 1 │").
		press(" ").sees("Position 5 is already revealed.").
		press("9\n").sees("Position 9 is not on the line").
		press("2f2\n").sees("flagged").
		press("3\nb").sees("You have a new high score of 2!", "play another game?", "*").
		press("y4\n").sees("You scored 0, but your best score is 2.", ">*<").
		quit("...*.", "Ada, your top score was 2.")
}

func TestClearingEverySafeCellBanksAtOnce(t *testing.T) {
	p := play(t, seven, atLine(5, 1)).press("1\n3\n4\n5\n").sees("You have a new high score of 4!").press("n")
	if !p.model.Done() {
		t.Error("no did not end the sitting")
	}
}

func TestQuittingWithoutASaveBanks(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("3\n").quit("Ada, your top score was 1.")
}

func TestTheMouseRevealsAndFlags(t *testing.T) {
	play(t, seven, atLine(5, 1)).mouse(tea.MouseButtonRight, " 2 ").sees(" F ").click(" 2 ").sees("flagged").
		click(" 3 ").click("b bank").sees("high score of 1")
}

func TestALongLineScrolls(t *testing.T) {
	play(t, seven, atLine(500, 0)).sees("481 more ▸").press("←").sees("499 500", "◂ 481 more").press("250").sees("249 250 251")
}

func TestTheCoachGivesOddsAndAdviceAndMarksTheRound(t *testing.T) {
	play(t, seven, atLine(5, 1)).seesNo("assisted").
		press("o").sees("20% 20% 20% 20% 20%", "assisted").
		press("h").sees("the risk is 20%, but best play averages 3.20").
		press("1\n").sees("mine safe safe safe").seesNo("best play").
		press("h").sees("it is safe, and best play averages 4.00").
		press("by").seesNo("assisted").seesNo("%")
}

func TestTheReviewTellsJudgementFromLuck(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("1\nb").sees("Par is 3.20. You scored 1: judgement -3.00, luck +0.80.", "Turn 2: banking cost 3.00")
	play(t, seven, atLine(5, 1)).press("2\n").sees("judgement 0, luck -3.20", "Every decision was best play. The mine was bad luck")
	play(t, seven, atKindOfLine(records.Line{Length: 5, Mines: 1, SafeStart: true})).press("2\n").sees("another location").press("b").sees("Par is 4.00")
}

func TestNamesDoNotBreakTheLayout(t *testing.T) {
	for _, name := range []string{strings.Repeat("W", 1000), strings.Repeat("山田", 30), "\U0001f468\u200d\U0001f469\u200d\U0001f467 Zoë"} {
		p := play(t, screen.Options{Name: name}, atLine(5, 1)).sees("At stake", "Best", "Mines")
		rows := strings.Split(p.screen(), "\n")
		if top, middle := canvas.Width(rows[2]), canvas.Width(rows[3]); top != middle {
			t.Errorf("the cards are %d and %d columns wide:\n%s", top, middle, p.screen())
		}
		p.resize(40, 12).sees("At stake 0", "Best 0", "Mines 1")
	}
}
