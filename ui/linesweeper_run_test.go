package ui_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	rules "dropline/linesweeper"
	"dropline/logs/records"
	"dropline/ui"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
)

func atRun(_ *screen.Env, modes mode.Games) screen.Route {
	game := mode.Of[*linesweeper.Mode](modes)
	game.Given.Run = true
	return game.Start()
}

// onePointEach plays a run that scores 5, whatever its mines, up to its ending.
var onePointEach = strings.Repeat("7\nbn", 5)

// inRun returns the keys that reveal some safe positions, and those that reveal a mine, on
// a line of the run of seed 7.
func inRun(index, safe int) (points, mine string) {
	kind := rules.RunLines()[index]
	line, _ := rules.NewLineOfMines(kind.Length, kind.Mines, rand.NewPCG(7, uint64(index)))
	for position := 1; position <= kind.Length; position++ {
		if keys := strconv.Itoa(position) + "\n"; line.ContainsMine(position) {
			mine = keys
		} else if safe > 0 {
			points += keys
			safe--
		}
	}
	return points, mine
}

func TestARunAddsUpItsLinesAndAMineCostsOnlyItsOwn(t *testing.T) {
	all, _ := inRun(0, 9)
	two, mine := inRun(1, 2)
	p := play(t, seven, atRun).sees("1 of 5 • 11 positions, 2 mines").press("n").sees("1 of 5").
		press(all).sees("You cleared the line", "│ 9 ││ 9 │", "n next line").
		press("n").sees("2 of 5 • 15 positions, 3 mines").press(two).sees("│ 2 ││ 9 │").
		press(mine).sees("took 2 points", "│ 0 ││ 9 │").press("v").sees("Review • 15 positions").
		press("⎋n7\nbn7\nbn").sees("5 of 5 • 21 positions, 7 mines").press("7\nb").sees("│ 1 ││ 12 │", "n see the whole run").
		press("n").sees("Run • seed 7", "You scored 12: 25 below par.", " X ", "The choice that cost most • Line 3: Blunder, step 2 of 2").seesNo("Record").
		press("v").sees("17 positions", "Blunder step 2 of 2").press("⎋1").sees("Review • 11 positions").press("⎋")
	strip := p.copiesStrip()
	if lines := strings.Split(strip, "\n"); len(lines) != 4 || lines[0] != "dropline run: 12, par 37" || lines[3] != "dropline linesweeper --run --seed 7" {
		t.Errorf("the clipboard gets %q", strip)
	}
	p.press("n").sees("1 of 5").press(onePointEach).sees("seed 8").quit("dropline run: 5, par 37", "--seed 8")
}

func TestTheSeedOfAStripPlaysTheSameRun(t *testing.T) {
	first := play(t, screen.Options{Name: "Ada"}, atRun).press(onePointEach)
	_, text, _ := strings.Cut(first.copiesStrip(), "--seed ")
	seed, err := strconv.ParseUint(text, 10, 64)
	second := play(t, screen.Options{Name: "Ada", Seed: &seed}, atRun).press(onePointEach)
	body := func(p *player) string { _, rest, _ := strings.Cut(p.screen(), "\n"); return rest }
	if err != nil || body(first) != body(second) {
		t.Errorf("the run is\n%s\nand with the seed %q\n%s", first.screen(), text, second.screen())
	}
}

func TestARunIsContinuedInALineOrBetweenTwo(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atRun).press("7\nbn7\n9f").quit("The run is saved")
	play(t, options, atMenu).sees("Run of five", "Line 2 of 5, with 1 point").press("\n").sees("2 of 5", "bank 1 point?", " F ").press("b").quit("The run is saved")
	play(t, options, atHistory).sees("1 of 1", "Unfinished").press("\n").sees("3 of 5", "│ 0 ││ 2 │").press("7\nbn7\nbn7\nb").quit("Ada, your run scored 5.")
	play(t, options, atMenu).seesNo("Continue")
	play(t, options, atHistory).sees("1 of 1", "Run of five Ada Scored 5", "Line 1: Blunder, step 2 of 2", "and 2 more").
		press("\n").sees("You scored 5: 32 below par, and your best run yet!")
}

func TestABreakBetweenLinesChangesNoMine(t *testing.T) {
	options, _ := saving(t)
	options.Seed = seven.Seed
	play(t, options, atRun).press("7\nb").quit()
	continued := play(t, options, atMenu).press("\n" + onePointEach[4:]).sees("seed 7").screen()
	if unbroken := play(t, seven, atRun).press(onePointEach).screen(); continued != unbroken {
		t.Errorf("the run ends as\n%s\nand with no break as\n%s", continued, unbroken)
	}
}

func TestOnlyRunsWithNoHelpAndNoSeedCount(t *testing.T) {
	options, _ := saving(t)
	seeded := options
	seeded.Seed = seven.Seed
	play(t, seeded, atRun).press(onePointEach).sees("seeded").seesNo("Record").quit()
	play(t, options, atRun).press("h").sees("h again").press("hbn").sees("2 of 5", "assisted").press(onePointEach[4:]).sees("assisted").seesNo("Record").quit("assisted")
	play(t, options, atRun).press("bn"+onePointEach[4:]).sees("You scored 4", "your best run yet").
		press("n").sees("Record").press("7\nbv").sees("Review").press("⎋n"+onePointEach[4:]).sees("You scored 5", "your best run yet").
		press("n" + onePointEach).sees("level with your record").press("nbnbn" + onePointEach[8:]).sees("2 below your record").quit()
	if got := recordsOf(t, options); got.Runs.Best != 5 || got.Runs.Count != 4 || len(got.Linesweeper) != 0 {
		t.Errorf("the records are %+v", got)
	}
	play(t, options, atProgress).sees("Linesweeper runs", "4 runs").press("r").sees("Lines Best Runs", "5 5 4")
}

func TestTheSetUpOffersWhatWasLastPlayed(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atLine(0, 0)).press("→→\n").sees("16 positions").quit()
	play(t, options, atLine(0, 0)).sees("Standard", "Safe start").press("←←\n").sees("1 of 5").quit()
	play(t, options, atLine(0, 0)).sees("Run of five")
	play(t, screen.Options{}, atRun).seesNo("Run of five").press("Bo\n7\n").quit("Bo, your run scored 1.")
}

func TestTheEndOfARunFitsInASCII(t *testing.T) {
	options := seven
	options.Terminal = draw.Terminal{ASCII: true}
	p := play(t, options, atRun).press(onePointEach).sees("Luck", "points on average.", "1-5 review").seesNo("lines 1-").seesNo("??")
	p.resize(40, 24).sees("Line Score", "The choice that cost most")
}

func TestASavedRunThatCannotHaveBeenPlayedIsSetAside(t *testing.T) {
	const round = `{"length":11,"mines":2,"seed":"7","reveals":[1,1]}`
	for _, run := range []string{`[]`, `[{"length":0}]`, `[` + round + `]`, `[` + round + `,{"length":15,"mines":3,"seed":"7"}]`} {
		options, _ := saving(t)
		path := filepath.Join(options.DataDir, "saves", "a.json")
		_ = os.Mkdir(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(`{"version":1,"id":"a","player":"Ada","run":`+run+`}`), 0o666); err != nil {
			t.Fatal(err)
		}
		play(t, options, atMenu).sees("A damaged file was set aside").seesNo("Continue")
	}
}

func TestAScriptReadsARunAsOneLongLineAndAsItsRounds(t *testing.T) {
	entry := &records.Entry{Game: records.Game{Player: "Ada", Run: records.Run{
		{Line: records.Line{Length: 11, Mines: 2, SafeStart: true}, Seed: 7, Reveals: []int{7}, Score: 1},
		{Line: records.Line{Length: 15, Mines: 3, SafeStart: true}, Seed: 7, Reveals: []int{3, 4}, Score: 2},
	}}}
	const want = `{"id":"","game":"linesweeper","players":["Ada"],"result":"won","assisted":false,"length":26,"mines":5,"safe_start":true,"reveals":[7,14,15],"score":3,` +
		`"run":[{"length":11,"mines":2,"safe_start":true,"reveals":[7],"score":1},{"length":15,"mines":3,"safe_start":true,"reveals":[3,4],"score":2}]}`
	if got, err := json.Marshal(ui.Modes(screen.NewEnv(screen.Options{})).Describe(entry).JSON()); string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTheHistoryNamesAMistakeAsItsReviewDoes(t *testing.T) {
	options, _ := saving(t)
	options.Seed = seven.Seed
	play(t, options, atLine(9, 1)).press("1\nzb").quit()
	play(t, options, atHistory).sees("Blunder, step 3 of 3").press("\n").sees("Blunder step 3 of 3")
}
