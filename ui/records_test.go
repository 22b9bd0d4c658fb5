package ui_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dropline/logs/records"
	"dropline/ui/internal/screen"
)

func TestAGameOfConnectNContinuesInALaterRun(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(6, 7, 4)).press("4455").quit("Saved after 4 moves")
	play(t, options, atMenu).sees("Continue").press("\n").sees("3. X 5 4. O 5").press("667").sees("Ada Won!").
		press("ur").press("u3").press("⎋").seesNo("Continue").click("Progress").press("r").sees("Ada", "human 6x7x4 1 0 0")
}

func TestTwoWindowsKeepBothGames(t *testing.T) {
	options, _ := saving(t)
	first := play(t, options, atBoard(6, 7, 4)).press("4")
	second := play(t, options, atMenu).seesNo("Continue").press(twoPlayers + "1")
	first.quit()
	second.press("⎋").sees("Continue")
	third := play(t, options, atMenu)
	second.press("\n").sees("1. X 1")
	third.press("\n").sees("open in another window").press("c\n").sees("1. X 4")
}

func TestContinuingTakesBackNoMineAndClearsNoMark(t *testing.T) {
	options, _ := saving(t)
	options.Seed = seven.Seed
	play(t, options, atLine(5, 1)).press("b").press("n1\n5f").rush("h").quit("The round is saved")
	options.Seed = nil
	play(t, options, atMenu).sees("Linesweeper 5/1").press("\n").sees("assisted", " F ").rush("4\n").sees(">*<")
	play(t, options, atMenu).seesNo("Continue") // The last window is still open, as if it had been killed.
}

func TestWithoutSavingTheMenuStillKeepsTheGame(t *testing.T) {
	play(t, screen.Options{}, atBoard(6, 7, 4)).press("45⎋\n").sees("1. X 4 2. O 5").press("⎋\n").sees("1. X 4 2. O 5").quit("Left after 2 moves")
}

func TestTheBestScoreStartsFromTheRecord(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atLine(3, 0)).press("1\nb").sees("New best").press("nvv1\n2\nb").seesNo("New best").quit("top score was 1")
	options.Seed = seven.Seed
	play(t, options, atLine(3, 0)).press("1\nb").sees("scores are not kept").seesNo("New best").press("n1\n2\n3\n").quit("You scored 3, your best of this sitting.")
	if got := recordsOf(t, options).BestOn(records.Line{Length: 3}); got != 1 {
		t.Errorf("the record is %d, want 1: the rest were assisted or seeded", got)
	}
}

func TestTheLastNameAndSettingsAreRemembered(t *testing.T) {
	options, _ := saving(t)
	options.Name = ""
	play(t, options, atMenu).press("2\n←↓9\n2↓ ↓Bo\n⎋1\n←←↓→↓→\n").quit()
	play(t, options, atMenu).press("2\n").sees("name Bo", "Positions 9", "Mines 2", "Safe start no").
		press("⎋1\n").sees("hard", "They", "Quick", "Your name Bo")
}

func TestTheDailyLine(t *testing.T) {
	options, now := saving(t)
	play(t, options, atMenu).press(toPuzzles + "2").sees("Not played yet").press("\n8\n").quit("saved")
	play(t, options, atMenu).press(toDailyLine).sees("Daily line", "bank 1 point?").
		press("b").sees("dropline daily 2026-12-25: 1/12").quit("dropline daily 2026-12-25: 1/12\n")
	play(t, options, atMenu).press(toPuzzles + "2").sees("2026-12-25: 1/12").press("\n").sees("practice").press("8\nb").sees("first round counts")

	*now = now.Add(24 * time.Hour)
	play(t, options, atMenu).press(toPuzzles + "2").sees("streak of 1 day").press("\nvv8\nb").sees("dropline daily 2026-12-26: 1/12, streak 2, assisted")
}

// Everyone must get this line on 2026-12-25, whichever release they run and whatever
// seed they give.
func TestTheDailyLineIsPinned(t *testing.T) {
	const want = "_____ _____ _____ _____ __*__ _____ _____ __0__ _____ __*__ _____ __*__ _____ _____ __*__ _____"
	christmas := func() time.Time { return time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC) }
	for _, seed := range []*uint64{nil, seven.Seed} {
		frames := play(t, screen.Options{Name: "Ada", Seed: seed, Now: christmas}, atMenu).press(toDailyLine + "8\nb").frames()
		if line := strings.Split(frames[len(frames)-1], "\n")[1]; line != want {
			t.Errorf("the line is %q, want %q", line, want)
		}
	}
}

func TestAFolderThatCannotBeWrittenIsMentionedOnce(t *testing.T) {
	options, now := saving(t)
	if err := os.WriteFile(filepath.Join(options.DataDir, "saves"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	p := play(t, options, atBoard(6, 7, 4)).press("44").sees("Games may not be saved")
	*now = now.Add(time.Minute)
	p.press("55").seesNo("may not be saved").press("⎋\n667").sees("Ada Won!").seesNo("may not be saved")
}

func TestThePlayerIsToldWhereADamagedSaveWent(t *testing.T) {
	options, _ := saving(t)
	save := filepath.Join(options.DataDir, "saves", "a.json")
	const illegal = `{"version":1,"id":"a","player":"Ada","connectn":{"rows":6,"cols":7,"n":4,"players":["human","human"],"seed":"1","moves":"9"}}`
	if err := errors.Join(os.Mkdir(filepath.Dir(save), 0o700), os.WriteFile(save, []byte(illegal), 0o600)); err != nil {
		t.Fatal(err)
	}
	play(t, options, atMenu).sees("A damaged file was set aside").seesNo("Continue").quit(save + ".damaged")
}

func TestTheSavesOfFormatVersion1Continue(t *testing.T) {
	options, _ := saving(t)
	if err := os.CopyFS(options.DataDir, os.DirFS("../logs/records/testdata/v1")); err != nil {
		t.Fatal(err)
	}
	play(t, options, atHistory).press("/unfinished connectn\n\n").sees("3. X 12 4. O 5", "Hard")
	play(t, options, atMenu).press("\n").sees(" F ", "bank 1 point?").press("2f ").sees(">*<")
}

func TestAGameWhoseSaveFailsIsOfferedOnceAndWhole(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atBoard(6, 7, 4)).press("4")
	saves := filepath.Join(options.DataDir, "saves")
	aside := saves + ".aside"
	if err := errors.Join(os.Rename(saves, aside), os.WriteFile(saves, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	p.press("5").sees("may not be saved")
	if err := errors.Join(os.Remove(saves), os.Rename(aside, saves)); err != nil {
		t.Fatal(err)
	}
	p.press("⎋").sees("Continue").seesNo("1 of 2").press("\n").sees("1. X 4 2. O 5")
}

// fillDisk makes every write to the data folder fail, until it is freed.
func fillDisk(t *testing.T, options screen.Options) (free func()) {
	t.Helper()
	dir, aside := options.DataDir, filepath.Join(t.TempDir(), "aside")
	if err := errors.Join(os.Rename(dir, aside), os.WriteFile(dir, nil, 0o600)); err != nil {
		t.Skip("a folder that is in use cannot be moved here: ", err)
	}
	return func() {
		if err := errors.Join(os.Remove(dir), os.Rename(aside, dir)); err != nil {
			t.Fatal(err)
		}
	}
}

// fails ends the program, and checks that it reports a loss and leaves texts behind.
func (p *player) fails(texts ...string) {
	p.tb.Helper()
	parting, err := p.model.Close()
	for _, text := range texts {
		if !strings.Contains(parting, text) || err == nil || !strings.Contains(err.Error(), "not everything could be stored") {
			p.tb.Fatalf("quitting leaves %q, %v; want %q and a failure", parting, err, text)
		}
	}
}

func TestAResultThatFindsTheDiskFullIsStoredAtExit(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atBoard(6, 7, 4)).press("445566")
	free := fillDisk(t, options)
	p.press("7").sees("Ada Won!", "may not be saved")
	free()
	if parting, _ := p.model.Close(); strings.Contains(parting, "saved") || strings.Contains(parting, "stored") {
		t.Errorf("the trouble is over, but the parting is %q", parting)
	}
	play(t, options, atHistory).sees("1 of 1", "Ada Won!")
}

func TestASaveThatFindsTheDiskFullCatchesUp(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atBoard(6, 7, 4)).press("44")
	free := fillDisk(t, options)
	p.press("5511h").sees("again for a hint").seesNo("• assisted").press("⎋")
	free()
	p.press("2\n\nb").seesNo("may not be saved") // Any later write takes it along.
	play(t, options, atMenu).press("\n").sees("5. X 1 6. O 1").seesNo("assisted")
}

func TestAnAttemptThatFindsTheDiskFullIsStoredLater(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atMenu).press(toDailyPuzzle)
	free := fillDisk(t, options)
	p.press("h").sees("may not be saved")
	free()
	p.quit()
	if daily := recordsOf(t, options).Daily; daily.Streak != 1 {
		t.Errorf("the dailies are %+v", daily)
	}
}

func TestAGameThatCannotBeStoredIsPrintedAndKeepsItsSave(t *testing.T) {
	for keys, printed := range map[string]string{"7": "Ada Won!\nMoves: 4455667", "1": "Unfinished\nMoves: 4455661"} {
		options, _ := saving(t)
		p := play(t, options, atBoard(6, 7, 4)).press("445566")
		free := fillDisk(t, options)
		p.press(keys).seesNo(".tmp").fails("Not stored: ConnectN 6x7x4", printed)
		free()
		if saves, _ := filepath.Glob(filepath.Join(options.DataDir, "saves", "*.json")); len(saves) != 1 {
			t.Errorf("the saves are %q", saves)
		}
	}
}

func TestASaveStaysUntilItsResultIsSafe(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atBoard(6, 7, 4)).press("445566")
	history, pending := filepath.Join(options.DataDir, "games.jsonl"), filepath.Join(options.DataDir, "pending")
	if err := errors.Join(os.Mkdir(history, 0o700), os.WriteFile(pending, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	p.press("7").fails("Not stored")
	if saves, _ := filepath.Glob(filepath.Join(options.DataDir, "saves", "*.json")); len(saves) != 1 {
		t.Errorf("the saves are %q", saves)
	}
}

func TestUndoMarksAGameAsAssisted(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(6, 7, 4)).press("41").seesNo("assisted").press("u").sees("assisted").press("455667").quit()
	if tally := recordsOf(t, options).ConnectN[0]; tally.Assisted.Wins != 1 || tally.Unassisted.Wins != 0 {
		t.Errorf("the game counts as %+v", tally)
	}
}

func TestAGamePlayedOnFromTheStudyBoardIsKeptAsAssisted(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atMenu).press(toStudy).paste("121212").press("\n").sees("Adaptive", "Your turn").press("1").sees("Ada Won!", "assisted").quit()
	play(t, options, atHistory).sees("1 of 1", "Ada Won!", "assisted")
}

func TestPlayingOnFromAReviewMeetsTheLevelOfTheCommandLine(t *testing.T) {
	for _, players := range [][]string{{"human", "easy"}, {"easy", "human"}} {
		play(t, screen.Options{}, atBoard(4, 4, 4, players...)).press("1xxv").sees("Review").
			press("\n").sees("Easy", "Your turn", "assisted").seesNo("Adaptive")
	}
}

func TestAProgramThatFailsIsNotStoredAsResigning(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(6, 7, 4, "go version")).sees("Forfeit").quit()
	stored, err := os.ReadFile(filepath.Join(options.DataDir, "games.jsonl"))
	if !strings.Contains(string(stored), `"winner":2,"forfeit":true`) {
		t.Errorf("the history is %s, %v", stored, err)
	}
}

func TestAGameLeftAgainstAProgramIsKeptToReview(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atBoard(6, 7, 4, "human", "go version")).rush("4").quit("in the history")
	play(t, options, atMenu).seesNo("Continue").seesNo("damaged").click("History").sees("Ada v go", "Unfinished", "enter review").
		press("\n").seesNo("a name, a level").sees("Ada")
}

func TestADailyLineThatIsBegunIsNeverStartedAgain(t *testing.T) {
	options, _ := saving(t)
	first := play(t, options, atMenu).press(toDailyLine + "8\nhh").sees("assisted")
	second := play(t, options, atMenu).press(toDailyLine).sees("open in another window")
	first.quit()
	second.press("2\n").sees("assisted", "bank 1 point?")

	play(t, screen.Options{Name: "Ada"}, atMenu).press(toDailyLine + "8\n⎋2\n").sees("bank 1 point?")
}

func TestTheRatingsAndMistakesOfAnEarlierFolderAreThere(t *testing.T) {
	options, now := saving(t)
	if err := os.CopyFS(options.DataDir, os.DirFS("../logs/records/testdata/training")); err != nil {
		t.Fatal(err)
	}
	play(t, options, atProgress).sees("2 games", "1012").quit()
	*now = now.AddDate(0, 0, 2) // The mistake was answered rightly a day ago, and is not due yet.
	play(t, options, atMenu).press(toPuzzles).seesNo("Your mistakes").quit()
	*now = now.AddDate(0, 0, 4)
	play(t, options, atMenu).press(toPuzzles).sees("1 to solve today")
}
