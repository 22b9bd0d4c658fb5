package ui_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/gofrs/flock"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

func tallyOf(t *testing.T, options screen.Options, name string) records.Tally {
	t.Helper()
	options.Name = name
	if tallies := recordsOf(t, options).ConnectN; len(tallies) > 0 {
		return tallies[0]
	}
	return records.Tally{}
}

func TestAMatchSwapsSidesSurvivesContinueAndGoesToTheNamesShown(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atMenu).press("1\n→↑↑Bo\n").sees("X Ada 0", "O Bo 0").
		press("1212121").sees("Ada Won!").press("n").sees("X Bo 0", "O Ada 1", "Bo to move").press("4").quit()
	play(t, options, atMenu).press("\n").sees("X Bo 0", "O Ada 1").
		press("x").sees("x again to resign").press("x").sees("Bo Won!", "Ada resigned", "X Bo 1").quit()
	for _, name := range []string{"Ada", "Bo"} {
		if got := tallyOf(t, options, name).Unassisted; got != (records.Count{Wins: 1, Losses: 1}) {
			t.Errorf("%s has %+v, want a win and a loss", name, got)
		}
	}
}

func TestAGuestsGameIsNotCreditedToTheLastName(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(6, 7, 4)).sees("X Ada").quit()
	options.Name = ""
	play(t, options, atBoard(6, 7, 4)).press("1212121").sees("Player 1 Won!").quit()
	if ada, guest := tallyOf(t, options, "Ada"), tallyOf(t, options, "Player 1"); ada.Unassisted.Wins != 0 || guest.Unassisted.Wins != 1 {
		t.Errorf("Ada has %+v and the guest %+v", ada, guest)
	}
}

func TestAGameIsRecordedOnceWhateverIsTakenBack(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(6, 7, 4)).press("1212121u32").sees("Player 2 Won!", "X Ada 1", "O Player 2 0").quit()
	if got := tallyOf(t, options, "Ada"); got.Unassisted != (records.Count{Wins: 1}) || got.Assisted != (records.Count{}) {
		t.Errorf("the records have %+v, want one win", got)
	}
}

func TestTheComputerIsCalledByNameAndARematchHasANewSeed(t *testing.T) {
	options, _ := saving(t)
	options.Seed = new(uint64(1))
	p := play(t, options, atBoard(6, 7, 4, "", "medium")).press("1xx").sees("Medium Won!").press("n").sees("X Medium 1", "Medium played")
	p.press("xxn1xx").quit()
	history, err := records.Open(options.DataDir, nil).History()
	var seeds []uint64
	for _, entry := range history.Games {
		seeds = append(seeds, entry.ConnectN.Seed)
	}
	slices.Sort(seeds)
	if err != nil || !slices.Equal(seeds, []uint64{1, 2, 3}) {
		t.Errorf("the seeds are %v, %v", seeds, err)
	}
}

func TestTwoPressesOfEnterMeetAnOpponentThatFollowsTheRating(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atMenu).press("\n\n").sees("O Adaptive", "Your turn", "rating 1100").press("1xx").sees("Adaptive Won!").seesNo("rating 1100")
	header, _, _ := strings.Cut(p.screen(), "\n")
	fallen := header[strings.Index(header, "rating"):strings.LastIndex(header, " -")]
	p.press("n").sees(fallen).quit()
}

func TestAStrayKeyCostsNoRecord(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(4, 4, 4)).press("h").sees("h again for a hint").press("1v2").seesNo("assisted").
		press("hh").sees("assisted", "✓")
}

func TestTheWindowDoesNotChangeTheGame(t *testing.T) {
	for _, width := range []int{40, 200} {
		p := play(t, screen.Options{Seed: new(uint64(1))}, atBoard(6, 60, 4, "easy")).resize(width, 24).sees("[X]")
		p.rush(" ").quit("Moves: 36,1")
	}
}

func TestAColumnPastNineIsTypedWhole(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 14, 4)).press("12").sees("Column 12 • enter drops").press("\n19 ").quit("Moves: 12,9")
}

func TestKeysWorkWithCapsLockAndTellOfOtherLayouts(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("SS 5US ").press("ש").sees("switch the keyboard").quit("Moves: 36")
}

func TestADoubleClickPlaysOneTurn(t *testing.T) {
	click := tea.MouseMsg{X: 5, Y: 10, Button: tea.MouseButtonLeft}
	play(t, screen.Options{}, atBoard(6, 7, 4)).send(click).send(term.DoubleClickMsg(click)).quit("Left after 1 move.")
}

func TestTheMouseCanBeTurnedOff(t *testing.T) {
	p := play(t, screen.Options{}, atMenu)
	if p.press("m").sees("mouse is off").model.WantsMouse() || !p.press("m").model.WantsMouse() {
		t.Error("m does not turn the mouse off and on")
	}
}

func TestDiscsStayRoundInsideTmux(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).resize(80, 23).press("4").sees("▂▅▆▅▂", "[X]", "Player 2 to move")
}

func TestAHintForAnEarlierPositionIsNeverShown(t *testing.T) {
	p := play(t, screen.Options{}, atPosition(4, 4, 4, "1")).rush("h")
	stale := p.pending[0]()
	p.pending = nil
	p.rush("2h").send(stale).sees("Looking for a hint").wait().seesNo("Looking for a hint")
}

func TestAHeldLockStopsNoPlayAndLosesNoWin(t *testing.T) {
	options, _ := saving(t)
	lock := flock.New(filepath.Join(options.DataDir, "lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	play(t, options, atBoard(6, 7, 4)).rush("1212121").sees("Ada Won!").press("⎋").sees("Menu").seesNo("may not be saved").quit()
	if err := lock.Close(); err != nil {
		t.Fatal(err)
	}
	if got := tallyOf(t, options, "Ada").Unassisted.Wins; got != 1 {
		t.Errorf("the records have %d wins, want 1", got)
	}
}

func TestADailyOfALaterDateLeavesEarlierOnesToCount(t *testing.T) {
	options, now := saving(t)
	*now = now.Add(48 * time.Hour)
	play(t, options, atMenu).press(toDailyLine + "8\nb").quit()
	*now = now.Add(-48 * time.Hour)
	play(t, options, atMenu).press(toDailyLine).sees("Daily line").seesNo("practice")
}

func TestLongNamesLeaveRoomForTheResult(t *testing.T) {
	play(t, screen.Options{Name: strings.Repeat("Ada", 20)}, atBoard(6, 7, 4)).resize(40, 12).press("12xx").sees("Player 2 Won!", "resigned")
}

func TestAProgramThatFailsForfeitsAndSaysWhy(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4, "go version")).sees("Won!", "Forfeit")
}

func TestAnUnnamedPersonIsCalledTheSameInThePanelAndTheBanner(t *testing.T) {
	play(t, screen.Options{}, atBoard(1, 3, 1, "", "easy")).press("1").sees("X Player 1 1", "Player 1 Won!")
}

func TestTheSetUpAsksForSizesOnlyOfACustomBoard(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atMenu).press("\n").seesNo("Rows").press("↓↓←↓5\n9\n3\n\n").sees("5x9, 3 in a row").
		press("⎋1\n").sees("Custom", "Rows 5").press("↓↓→").sees("Standard").seesNo("Rows")
}

func TestHomeAndEndScrollTheHelp(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("?").sees("lines 1-").press("⇥").sees("lines").seesNo("lines 1-").press("⇤").sees("lines 1-")
}
