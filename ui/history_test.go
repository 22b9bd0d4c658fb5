package ui_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gofrs/flock"

	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/page"
	"dropline/ui/internal/screen"
)

func atHistory(env *screen.Env, modes mode.Games) screen.Route {
	return page.History(env, modes, records.Filter{})
}

// Stored games, as the first release wrote them. In the first, Ada could have
// blocked column 2 with move 7.
const (
	lostGame  = `"player":"Ada","connectn":{"rows":4,"cols":4,"n":4,"players":["human","medium"],"seed":"1","moves":"12123242","winner":2}`
	wonGame   = `"player":"Bo","connectn":{"rows":4,"cols":4,"n":4,"players":["human","easy"],"seed":"1","moves":"1212121","winner":1}`
	dailyGame = `"player":"Ada","linesweeper":{"length":16,"mines":4,"safe_start":true,"seed":"3755037359488329061","daily":"2026-12-24","reveals":[8],"score":1}`
)

// withGames returns options whose folder holds these games, oldest first.
func withGames(tb testing.TB, games ...string) screen.Options {
	tb.Helper()
	options, _ := saving(tb)
	var text strings.Builder
	for i, game := range games {
		fmt.Fprintf(&text, `{"version":1,"id":"%016d",%s,"finished":%q}`+"\n", i, game, time.Date(2026, 12, 24, 12, 0, i, 0, time.UTC).Format(time.RFC3339))
	}
	if err := os.WriteFile(filepath.Join(options.DataDir, "games.jsonl"), []byte(text.String()), 0o600); err != nil {
		tb.Fatal(err)
	}
	return options
}

func TestTheHistoryAnalysesOldGamesOnceAndOpensThem(t *testing.T) {
	options := withGames(t, dailyGame, lostGame)
	found := []string{"24 Dec ConnectN 4x4x4 Ada v Medium Lost", "Medium Won!", "move 7", "Lesson for Ada: move 7, block.", "Daily line Ada Scored 1"}
	play(t, options, atHistory).sees(found...).seesNo("going through it").press("↓").sees("Judgement").quit()

	again := play(t, options, atMenu).click("History").sees(found...)
	again.press("\n").seesNo("a name, a level").press("⎋").sees("a name, a level")
}

func TestTheHistoryAndTheReviewNameOneLessonWhateverAnOlderCoachStored(t *testing.T) {
	options := withGames(t, `"player":"Ada","connectn":{"rows":6,"cols":7,"n":4,"players":["medium","human"],"names":["","Ada"],"seed":"1","moves":"3737353","winner":1}`)
	older := `{"version":1,"method":1,"turning_point":4,"mistakes":[{"move":4,"seat":1,"idea":"quiet-move"}]}`
	path := filepath.Join(options.DataDir, "analyses", "0000000000000000.json")
	if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(older), 0o600)); err != nil {
		t.Fatal(err)
	}
	p := play(t, options, atHistory).sees("Lesson for Ada: move 6, block.").seesNo("move 4")
	p.press("\n").sees("Move 6: a blunder").quit()
	play(t, options, atMenu).click("Progress").sees("Block").seesNo("Quiet move")
}

func TestTheHistoryContinuesAGameAndThenListsItsResult(t *testing.T) {
	options := withGames(t, wonGame)
	play(t, options, atBoard(4, 4, 4)).press("121212").quit()
	p := play(t, options, atHistory).sees("1 of 2", "Unfinished", "enter continue").click("4x4x4  Ada v").press("1").sees("Ada Won!")
	p.press("⎋").sees("1 of 2", "Ada Won!").seesNo("Unfinished")
}

func TestANewcomersGameIsListedWhole(t *testing.T) {
	options, _ := saving(t)
	options.Name = ""
	play(t, options, atMenu).press("\n\n4xx").quit()
	play(t, options, atHistory).sees("ConnectN 6x7x4 Player v Adaptive Lost")
}

func TestTheHistoryIsFiltered(t *testing.T) {
	p := play(t, withGames(t, dailyGame, wonGame, lostGame), atHistory).sees("1 of 3")
	p.press("/ConnectN").sees("1 of 2").press(" won\n").sees("[ConnectN won]", "1 of 1", "Bo v Easy")
	p.press("/ ada\n").sees("No game fits").press("xxr\n⎋").sees("a name, a level", "1 of 3")
	p.press("/MEDq⌫").sees("1 of 1", "Ada v Medium").press("\n").sees("[MED]").press("/⎋").sees("1 of 3").press("⎋").sees("Menu")
}

func TestALongHistoryIsListedWhole(t *testing.T) {
	unjudgeable := strings.Replace(wonGame, "1212121", "9", 1)
	games := append([]string{dailyGame}, strings.Split(strings.Repeat(unjudgeable+"\n", 229)+unjudgeable, "\n")...)
	p := play(t, withGames(t, games...), atHistory).sees("1 of 231").mouse(tea.MouseButtonWheelDown, "When").sees("2 of 231")
	p.press("⇥").sees("231 of 231", "Daily line")
}

func TestDeletingAGameTakesTwoPressesAndItsRecord(t *testing.T) {
	options := withGames(t, dailyGame, lostGame)
	p := play(t, options, atHistory).press("x").sees("again to delete", "1 of 2").press("↑")

	lock := flock.New(filepath.Join(options.DataDir, "lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	p.press("xx").sees("The game was not deleted", "in use by another dropline", "1 of 2")
	_ = lock.Close()

	p.press("xx").sees("1 of 1").seesNo("Medium").quit()
	if ada := recordsOf(t, options); len(ada.ConnectN) != 0 || ada.Daily.Days != 1 {
		t.Errorf("the records are %+v", ada)
	}
}

func TestRenamingAPlayerWarnsOfAMerge(t *testing.T) {
	options := withGames(t, lostGame, wonGame)
	p := play(t, options, atHistory).press("r⌫⌫\n").sees("Type the new name")
	p.press("Ada").sees("Merges with Ada, for good").press("\n").sees("Ada v Easy").seesNo("Bo").quit()
	if ada := recordsOf(t, options); len(ada.ConnectN) != 2 {
		t.Errorf("the records are %+v", ada)
	}
}

func TestAnyEventsLeaveTheHistoryAndProgressFitAndSound(t *testing.T) {
	hostile := strings.Replace(wonGame, "Bo", `\u001b[31m山\u202e`+strings.Repeat("long ", 30), 1)
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 2))
		options := withGames(t, dailyGame, hostile, lostGame, strings.Replace(wonGame, `"rows":4`, `"rows":999999`, 1))
		options.Terminal.ASCII = seed < 2
		first := []start{atHistory, atProgress}[seed%2]
		p, window := play(t, options, first), tea.WindowSizeMsg{Width: 80, Height: 24}
		for events := 0; events < 150 && !p.model.Done(); events++ {
			p.send(randomEvent(random, &window)).hurry()
			wantFit(t, p.model.View(), window, options.Terminal.ASCII)
			if events%15 == 0 { // Or most events would fall on other screens.
				_, _ = p.model.Close()
				p = play(t, options, first).send(window)
			}
		}
		recordsOf(t, options)
	}
}

func TestThePuzzleMenuAnalysesGamesUntilItIsLeft(t *testing.T) {
	analysed := func(options screen.Options) int {
		files, _ := os.ReadDir(filepath.Join(options.DataDir, "analyses"))
		return len(files)
	}
	options := withGames(t, lostGame, dailyGame)
	play(t, options, atMenu).press(toPuzzles).quit()
	if analysed(options) != 2 {
		t.Errorf("%d games were analysed, want two", analysed(options))
	}

	options = withGames(t, lostGame)
	p := play(t, options, atMenu).rush(toPuzzles)
	for p.model.Loading() {
		p.step()
	}
	p.rush("2\n").wait().quit()
	if analysed(options) != 0 {
		t.Error("the analysis went on under another page")
	}
}

func TestADailyLineCannotBeDeletedToBePlayedAgain(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atMenu).press(toDailyLine + "8\nb").quit()
	play(t, options, atHistory).seesNo("x delete").press("xx").sees("A daily is never deleted", "1 of 1").quit()
	play(t, options, atMenu).press(toDailyLine).sees("practice")
}

func TestARenameReachesAWindowThatPlaysUnderTheOldName(t *testing.T) {
	options := withGames(t, lostGame)
	playing := play(t, options, atBoard(4, 4, 4)).press("12")
	play(t, options, atHistory).press("↓rEve\n").sees("Eve v Medium").seesNo("Ada").quit()
	playing.press("12121n1212121n4⎋\n").sees("Eve").press("⎋1\n").sees("Your name Eve").press("⎋").quit()
	play(t, options, atHistory).sees("1 of 4").seesNo("Ada")
}

func TestNamesThatDifferOnlyInTheirVowelsAreToldApart(t *testing.T) {
	names := []string{"राम", "रमा", "रीमा"}
	var games []string
	for _, name := range names {
		games = append(games, strings.Replace(wonGame, "Bo", name, 1))
	}
	p := play(t, withGames(t, games...), atHistory)
	for _, name := range names {
		p.sees(name + " v Easy")
	}
}

func TestTheMenuOpensBeforeTheHistoryIsRead(t *testing.T) {
	options := withGames(t, lostGame)
	p := play(t, options, atBoard(4, 4, 4)).rush("⎋")
	for p.model.Loading() {
		p.step()
	}
	p.rush("7").sees("Each game that you play is kept").wait().press("\n").resize(80, 24).sees("Ada v Medium", "Key move")
}

func TestARowOfTwoPeopleSaysWhoWon(t *testing.T) {
	between := strings.Replace(lostGame, `"medium"]`, `"human"],"names":["Ada","Bo"]`, 1)
	play(t, withGames(t, between), atHistory).sees("Ada v Bo Bo Won")
	play(t, withGames(t, between), func(env *screen.Env, modes mode.Games) screen.Route {
		return page.History(env, modes, records.Filter{Player: "Ada"})
	}).sees("[Ada]", "Ada v Bo Lost")
	play(t, withGames(t, strings.Replace(between, "Bo", "Player 2", 1)), atHistory).sees("Ada v Player 2 Player 2 Won")
}

func TestAMergeIsAnnouncedHoweverLittleOrLateTheOtherPlayed(t *testing.T) {
	options := withGames(t, lostGame)
	p := play(t, options, atHistory)
	options.Name = "Bo"
	play(t, options, atBoard(4, 4, 4)).press("1").quit()
	options.Name = "Cy"
	play(t, options, atLinePuzzles).press("hh").quit()
	p.press("rBo").sees("Merges with Bo").press("⌫⌫Cy").sees("Merges with Cy").press("d").seesNo("Merges")
}
