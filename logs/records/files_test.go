package records_test

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"dropline/logs/records"
)

const sampleSave = "saves/i5euussljrgu4t2q.json"

func wantSample(t *testing.T, f *folder) {
	t.Helper()
	wantTotals := records.Totals{Players: []records.Player{
		{
			Name: "Ada",
			ConnectN: []records.Tally{
				{Board: standard, Opponent: "easy", Unassisted: records.Count{Wins: 1}, Assisted: records.Count{Losses: 1}},
			},
			Linesweeper: []records.Best{{Line: records.Line{Length: 16, Mines: 4, SafeStart: true}, Score: 1, Rounds: 1}},
			Daily:       records.Daily{Date: "2026-12-24", Score: 1, Days: 1, Streak: 1, LongestStreak: 1},
		},
		{Name: "山田", ConnectN: []records.Tally{}, Linesweeper: []records.Best{{Line: shortLine, Score: 2, Rounds: 1}}},
	}}
	if got := f.totals(); !reflect.DeepEqual(got, wantTotals) {
		t.Errorf("the totals are %+v, want %+v", got, wantTotals)
	}
	wantSettings := records.Settings{
		Name: "Ada", Board: records.Board{Rows: 9, Cols: 9, N: 5}, Level: "hard", ComputerStarts: true,
		Line: records.Line{Length: 20, Mines: 5, SafeStart: true},
	}
	if got, err := f.Settings(); err != nil || got != wantSettings {
		t.Errorf("the settings are %+v, %v; want %+v", got, err, wantSettings)
	}
	wantSaves := []records.Game{
		{ID: "i5euussljrgu4t2q", Player: "Ada", Assisted: true, ConnectN: &records.ConnectN{
			Board: records.Board{Rows: 6, Cols: 12, N: 4}, Players: [2]string{"human", "hard"}, Seed: 42, Moves: "4,4,12,5",
		}},
		{ID: "kfjfgvcvkzlvqwk2", Player: "Ada", Linesweeper: &records.Linesweeper{Line: shortLine, Seed: 7, Reveals: []int{3}, Flags: []int{2}}},
	}
	saves := f.saved()
	slices.SortFunc(saves, func(a, b records.Game) int { return strings.Compare(a.ID, b.ID) })
	if !reflect.DeepEqual(saves, wantSaves) || f.warnings != nil {
		t.Errorf("the saves are %+v, with the warnings %q", saves, f.warnings)
	}
}

// Every release must open this sample whole. Never change it.
func TestFormatVersion1(t *testing.T) { wantSample(t, sampleFolder(t)) }

func TestFilesSavedByAnEditorReadTheSame(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"a mark and CRLF":  func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n\r\n") },
		"no final newline": strings.TrimSpace,
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := sampleFolder(t)
			for _, file := range []string{"games.jsonl", "settings.json", sampleSave} {
				f.write(file, edit(f.read(file)))
			}
			wantSample(t, f)
			f.finish(round("Bo", 1))
			if players := f.totals().Players; len(players) != 3 || f.warnings != nil {
				t.Errorf("after another game the players are %+v, with the warnings %q", players, f.warnings)
			}
		})
	}
}

// useAll reads and writes every kind of file.
func useAll(f *folder) error {
	_, savedErr := f.Saved(anyGame)
	_, historyErr := f.History()
	return errors.Join(savedErr, historyErr, f.Remember(func(s *records.Settings) { s.Name = "Bo" }), f.NewSlot().Finish(round("Bo", 1)))
}

func TestADamagedFileIsSetAsideAndNeverOverwritten(t *testing.T) {
	for _, file := range []string{"games.jsonl", "settings.json", sampleSave} {
		f := sampleFolder(t)
		for _, aside := range []string{file + ".damaged", file + ".damaged-2"} {
			f.write(file, `{"version":1,"na`+aside)
			f.warnings = nil
			f.must(useAll(f))
			if f.read(aside) != `{"version":1,"na`+aside || len(f.warnings) != 1 || !strings.HasSuffix(f.warnings[0], filepath.Join(f.dir, aside)) {
				t.Errorf("%s holds %q, and the warnings are %q", aside, f.read(aside), f.warnings)
			}
		}
	}
}

func TestTheSoundGamesOfADamagedHistoryAreKept(t *testing.T) {
	f := sampleFolder(t)
	whole := f.totals()
	f.write("games.jsonl", `{"version":1,"id":"a","player":"Bo","connectn":{"rows":null}}`+"\n"+f.read("games.jsonl")+`{"version":1,"id":"cut sh`)
	if got := f.totals(); !reflect.DeepEqual(got, whole) || len(f.warnings) != 1 {
		t.Errorf("the totals are %+v, with the warnings %q", got, f.warnings)
	}
}

func TestASaveThatBreaksTheRulesIsSetAside(t *testing.T) {
	f := sampleFolder(t)
	games, err := f.Saved(func(records.Game) error { return errors.New("illegal move") })
	if len(games) != 0 || err != nil || len(f.warnings) != 2 || f.read(sampleSave+".damaged") == "" {
		t.Errorf("got %+v, %v, with the warnings %q", games, err, f.warnings)
	}
}

func TestAFileOfANewerFormatIsLeftAlone(t *testing.T) {
	const newer = `{"version":2,"player":{"name":"Ada"},"players":7,"name":[]}` + "\n"
	for file, wantErr := range map[string]error{
		"settings.json": records.ErrNewer, sampleSave: records.ErrNewer,
	} {
		f := sampleFolder(t)
		f.write(file, newer)
		if err := useAll(f); !errors.Is(err, wantErr) || f.read(file) != newer || f.warnings != nil {
			t.Errorf("%s: got %v and the warnings %q, and it holds %q", file, err, f.warnings, f.read(file))
		}
	}
}

func TestLinesFromANewerReleaseArePassedOverAndKept(t *testing.T) {
	const foreign = `{"version":2,"player":{"name":"Ada"},"connectn":[]}
{"version":1,"id":"a","player":"Ada","chess":{"moves":"e4"}}
{"version":1,"player":["Ada"],"kind":"lesson"}
`
	f := sampleFolder(t)
	f.write("games.jsonl", foreign+f.read("games.jsonl"))
	f.write("attempts.jsonl", foreign)
	if f.history(); len(f.warnings) != 1 || !strings.Contains(f.warnings[0], "games.jsonl need a newer dropline") {
		t.Errorf("the warnings are %q", f.warnings)
	}
	f.warnings = nil // It is not told again.
	wantSample(t, f)
	f.finish(round("Bo", 1))
	f.must(errors.Join(f.Attempted(puzzle("Ada", 900)), f.Rename("Ada", "Eve"), f.Delete(records.Entry{Game: records.Game{ID: "a"}})))
	if entries, rated := f.all(records.Filter{}), f.progress("Eve", records.KindConnectN).PuzzleRating; len(entries) != 8 || len(rated) != 1 {
		t.Errorf("the history is %+v, and the ratings %+v", entries, rated)
	}
	if !strings.HasPrefix(f.read("games.jsonl"), foreign) || !strings.HasPrefix(f.read("attempts.jsonl"), foreign) || f.warnings != nil {
		t.Errorf("the history is\n%s\nwith the warnings %q", f.read("games.jsonl"), f.warnings)
	}
}

// Every release must open these samples whole. Never change them.

func TestAFolderThatTheFirstReleaseWroteOpensWhole(t *testing.T) {
	f := copyOf(t, "first-release")
	var want records.Totals
	f.must(json.Unmarshal([]byte(f.read("totals.json")), &want))
	if got := f.totals(); !reflect.DeepEqual(got, want) {
		t.Errorf("the totals are %+v, want %+v", got, want)
	}
	settings, err := f.Settings()
	if entries, saves := f.all(records.Filter{}), f.saved(); len(entries) != 7 || len(saves) != 2 || settings.Name != "Zoë" || err != nil {
		t.Errorf("got %+v, %+v, %+v and %v", entries, saves, settings, err)
	}
	results, calendar := f.history().Latest("Ada", records.KindConnectN), f.calendar("Ada")
	if len(results) != 3 || calendar.StreakOn("2026-12-25") != 1 || f.warnings != nil {
		t.Errorf("its games count as %+v and %+v, with the warnings %q", results, calendar, f.warnings)
	}
}

func TestAFolderWithEveryKindOfFileOpensWhole(t *testing.T) {
	f := copyOf(t, "training")
	settings, err := f.Settings()
	if entries, saves := f.all(records.Filter{}), f.saved(); len(entries) != 5 || len(saves) != 1 || settings.Guest != "Bo" || err != nil {
		t.Errorf("got %+v, %+v, %+v and %v", entries, saves, settings, err)
	}
	for _, id := range []string{"yrar5diuqcn53cfz", "m3evvyiszgbgqux4"} {
		if old := f.game(id); old.Analysis != nil {
			t.Errorf("an analysis by an older method is used: %+v", old.Analysis)
		}
		var analysis records.Analysis
		f.must(json.Unmarshal([]byte(f.read("analyses/"+id+".json")), &analysis))
		f.analysed(id, analysis)
	}
	board, line := f.progress("Ada", records.KindConnectN), f.progress("Ada", records.KindLinesweeper)
	series := slices.Concat(board.Grades, board.PuzzleRating, line.Grades, line.PuzzleRating)
	if !slices.Equal(values(series), []float64{40, 1012, 75, 980}) {
		t.Errorf("the progress is %+v and %+v", board, line)
	}
	if bo := f.totals().Player("Bo").ConnectN; len(bo) != 1 || f.calendar("Ada").LongestStreak() != 2 || f.warnings != nil {
		t.Errorf("Bo has %+v, and the warnings are %q", bo, f.warnings)
	}
}

func TestAFolderThatTheSecondReleaseWroteOpensWhole(t *testing.T) {
	f := copyOf(t, "second-release")
	var want records.Totals
	f.must(json.Unmarshal([]byte(f.read("totals.json")), &want))
	history := f.history()
	got := history.Totals("2026-12-29")
	if day := got.Players[0].Calendar.On("2026-12-29"); day.Line == nil || day.Puzzle == nil {
		t.Errorf("its dailies are %+v", day)
	}
	got.Players[0].Calendar = nil
	if !reflect.DeepEqual(got, want) || len(history.Games) != 5 {
		t.Errorf("%d games add up to %+v, want %+v", len(history.Games), got, want)
	}
	if crash := f.game("e2tnuiipll36biex").ConnectN; crash.Resigned || !crash.Forfeit {
		t.Errorf("a program's crash reads as %+v", crash)
	}
	saves := f.saved()
	for _, save := range saves {
		slot, game, err := f.Claim(save.ID, anyGame)
		f.must(err)
		f.must(slot.Save(game))
		f.must(slot.Finish(game))
	}
	if len(saves) != 2 || len(f.saved()) != 0 || f.warnings != nil {
		t.Errorf("the saves were %+v and are %+v, with the warnings %q", saves, f.saved(), f.warnings)
	}
}
