package ui_test

import (
	"strings"
	"testing"
	"time"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/page"
	"dropline/ui/internal/screen"
)

func atProgress(env *screen.Env, modes mode.Games) screen.Route { return page.Progress(env, modes) }

func TestOldGamesCountTowardsProgress(t *testing.T) {
	options := withGames(t, wonGame, dailyGame, lostGame, lostGame)
	options.Terminal = draw.Terminal{ASCII: true}
	p := play(t, options, atProgress).sees("Progress - Ada", "2 games", "1 game", "1 Block 2", "24*25<", "Streak 1").seesNo("to judge")
	if strings.Contains(strings.ReplaceAll(p.screen(), "? help", ""), "?") {
		t.Errorf("a glyph has no twin in ASCII:\n%s", p.screen())
	}
	p.press("r").sees("medium 4x4x4 0 2 0", "16/4 safe 1 1").press("pr").sees("Progress - Bo", "1 game", "Streak 0")
}

func TestTheRatingRisesWithAWinAndFallsWithALoss(t *testing.T) {
	adaptive := strings.NewReplacer("Bo", "Ada", `"easy"]`, `"adaptive"],"rating":2000`).Replace(wonGame)
	for arrow, games := range map[string][]string{"▴": {lostGame, adaptive}, "▾": {lostGame, lostGame}} {
		headline := strings.Split(play(t, withGames(t, games...), atProgress).screen(), "\n")[2]
		if rating, _, _ := strings.Cut(headline, "2 games"); !strings.Contains(rating, arrow) {
			t.Errorf("the rating shows as %q, want %s", rating, arrow)
		}
	}
}

func TestAMissedIdeaOpensItsLesson(t *testing.T) {
	play(t, withGames(t, lostGame), atProgress).sees("1 Block").seesNo("…").press("1").sees("lesson 1").press("⎋").sees("Most often missed")
	play(t, withGames(t, dailyGame), atProgress).sees("1 Reading the clues").press("1").sees("lesson 1 • Reading the clues")
}

func TestTheCalendarShowsSixWeeks(t *testing.T) {
	options := withGames(t, strings.Replace(dailyGame, "2026-12-24", "2026-11-30", 1))
	options.Terminal = draw.Terminal{ASCII: true}
	play(t, options, atProgress).sees("From 16 Nov 2026", "30* 1 2", "25<26 27", "best 1")
}

func TestProgressAndHistorySayWhyTheyAreEmpty(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atProgress).sees("Play the computer,", "Solve a puzzle").press("p1r").sees("No records yet")
	play(t, options, atHistory).press("\nxxr↓/a⎋").sees("No games yet")
	play(t, screen.Options{}, atProgress).sees("off with --no-save")
	play(t, screen.Options{}, atHistory).sees("off with --no-save")
}

func TestEveryRatedGameShowsItsChangeAndProgressCountsTheFirst(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atBoard(4, 4, 4, "", "medium")).sees("rating 1100").press("1xx").sees("rating ")
	header := strings.Fields(strings.Split(p.screen(), "\n")[0])
	rating, change := header[len(header)-2], header[len(header)-1]
	p.press("⎋").click("Progress").sees(rating + " " + strings.Replace(change, "-", "▾", 1))
}

func TestTheScreensAndTheRecordsHaveOneStreak(t *testing.T) {
	options, now := saving(t)
	play(t, options, atMenu).press(toDailyPuzzle + "h").quit()
	*now = now.Add(24 * time.Hour)
	play(t, options, atMenu).press(toDailyLine + "8\nb").sees("streak 2").quit()
	play(t, options, atProgress).sees("Streak 2").press("r").sees("2026-12-26 1 2 2")
	if streak := recordsOf(t, options).Daily.Streak; streak != 2 {
		t.Errorf("the records have a streak of %d", streak)
	}
}

func TestATieIsHalfAPoint(t *testing.T) {
	tie := `"player":"Ada","connectn":{"rows":1,"cols":2,"n":2,"players":["human","easy"],"seed":"1","moves":"12"}`
	play(t, withGames(t, tie), atProgress).sees("1051 ▾49")
}
