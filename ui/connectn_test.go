package ui_test

import (
	"runtime"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

func TestASittingOfConnectN(t *testing.T) {
	play(t, screen.Options{}, atMenu).press(twoPlayers).sees("6x7, 4 in a row", "Player 1 to move").
		press("445566").sees("[O]", "5. X 6 6. O 6").
		press("→ ").sees("Player 1 Won!", "*X*", "Player 1 1").
		press("u").sees("Player 1 to move", "the result stands").
		press("rn").sees("None yet", "O Player 1 1", "Player 2 to move").
		press("1111111").sees("Column 1 is full").
		press("23242523").seesNo("Player 1 Won!").sees("Player 2 Won!").
		quit("Player 2 Won!", "X 1  O 1  ties 0", "Moves: 1111112324252")
}

func TestATieAndASecondPlayersWin(t *testing.T) {
	play(t, screen.Options{}, atBoard(1, 4, 2)).press("1234").sees("Tie Game", "Ties 1").press("n1342").sees("Player 1 Won!", "O Player 1 1")
}

func TestTheMouseAimsDropsAndPressesKeys(t *testing.T) {
	p := play(t, screen.Options{}, atMenu).click("or a friend").press("→").sees("human").click("[ Start ]")
	p.mouse(tea.MouseButtonNone, " 6 ").press(" ").sees("1. X 6").click(" 3 ").sees("1. X 6 2. O 3").click("u undo").seesNo("O 3")
}

func TestALargeBoardKeepsTheCursorAndLandingCellInView(t *testing.T) {
	p := play(t, screen.Options{}, atBoard(200, 301, 5)).sees("more ▸", "▴ 184 more", "X 0 O 0 ties 0").press("←").sees("301", "◂ 263 more")
	p.press(strings.Repeat(" ", 60)).sees("▾ 48 more", "[O]", "· ▾ │").resize(30, 12).sees("301", "· ▾ │").press("⇤").sees("│ ▾ ·")
}

func TestSetUpChecksValuesAsTheyAreTyped(t *testing.T) {
	play(t, screen.Options{}, atMenu).press("1\n→↓↓").sees("Standard").
		press("←←").sees("Marathon").press("→").sees("Rows 14").
		press("↓0").sees("Custom", "Rows must be a whole number from 1 to 1000000").
		press("\n2000\n501").sees("Columns must be a whole number from 1 to 500").
		press("⌫\nx").sees("In a row must be a whole number").
		press("⌫3000").sees("every game will tie").
		press("⌫⌫⌫\n\n\n").sees("2000x50, 3 in a row", "Player 1 to move")
}

func TestAGameAgainstTheComputer(t *testing.T) {
	p := play(t, screen.Options{Name: "Ada"}, atMenu).press("1\n→→→↓→").sees("easy", "They")
	p.press("\n").sees("Your turn", "Easy played", "O Ada")
	p.rush("4").sees("Easy is thinking").rush("u").sees("Your turn").wait().seesNo("O 4")
	p.rush("4⎋").wait().sees("Continue", "Easy v Ada")
}

func TestTheComputersMoveIsBroughtIntoView(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 500, 4, "easy")).sees("Your turn", "[X]")
}

func TestATallBoardShowsThatThereIsMore(t *testing.T) {
	play(t, screen.Options{}, atBoard(1000, 1, 4)).sees("▴").seesNo("…")
}

func TestATwoPlayerGameAllocatesNoSearchTable(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	play(t, screen.Options{}, atMenu).press(twoPlayers + "4455667").sees("Player 1 Won!")
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("the game allocated %d bytes", allocated)
	}
}

func TestHintsAndVerdicts(t *testing.T) {
	play(t, screen.Options{}, atPosition(4, 4, 4, "12121")).
		rush("h").sees("Looking for a hint").wait().sees("Column 1 draws with best play", "Block", "X Player 1 0", "3. X 1").
		press("v").sees("draw L1 L1 L1").
		press(" →").seesNo("Block").sees("Column 2 draws with best play").
		press("v").seesNo("draw")
}

func TestEstimatesLookDifferentFromProofs(t *testing.T) {
	if testing.Short() {
		t.Skip("a full search")
	}
	p := play(t, screen.Options{}, atBoard(9, 9, 5)).rush("v")
	for len(p.pending) > 0 && !p.shows("even?") {
		p.step()
	}
	p.sees("even?", "by estimate").seesNo("draw")
}

func TestUndoAndRedoLeaveTheStartAsItWas(t *testing.T) {
	for keys, want := range map[string]int{"uuuurrrr": 4, "uu": 2, "uuur1": 2, "u3": 3, "1uurr": 4} {
		options, _ := saving(t)
		play(t, options, atPosition(6, 7, 4, "4453")).press(keys).quit()
		if got := latestGame(t, options).Given; got != want {
			t.Errorf("after %q, %d moves count as given, want %d", keys, got, want)
		}
	}
}

func TestAnUnnamedPersonIsCalledTheSameInTheReview(t *testing.T) {
	play(t, screen.Options{Seed: new(uint64(1))}, atBoard(4, 4, 4, "easy")).sees("O Player 2").press("1xxv").sees("Review", "Player 2")
}

func TestAColumnIsCalledFullOnlyWhenADropIsRefused(t *testing.T) {
	play(t, screen.Options{}, atBoard(2, 4, 4)).press("11").seesNo("is full").press(" ").sees("Column 1 is full").press("→←").seesNo("is full")
}

// latestGame returns the game of ConnectN that was stored last, finished or not.
func latestGame(t *testing.T, options screen.Options) *records.ConnectN {
	t.Helper()
	history, err := records.Open(options.DataDir, nil).History()
	if err != nil || len(history.Games) == 0 {
		t.Fatalf("the history is %v, %v", history.Games, err)
	}
	return history.Games[0].ConnectN
}
