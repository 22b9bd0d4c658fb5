package linesweeper

import (
	"fmt"
	"strconv"

	"dropline/logs/records"
	"dropline/ui/internal/mode"
)

// Standing returns a player's charts and best scores.
func (*Mode) Standing(player records.Player, progress records.Progress) mode.Standing {
	bests := mode.Sheet{Title: "Linesweeper", Heads: []string{"Line/mines", "Start", "Best", "Rounds"}}
	for _, best := range player.Linesweeper {
		start := "any"
		if best.SafeStart {
			start = "safe"
		}
		bests.Rows = append(bests.Rows, []string{fmt.Sprint(best.Length, "/", best.Mines), start, strconv.Itoa(best.Score), strconv.Itoa(best.Rounds)})
	}
	dailies := mode.Sheet{Title: "Daily line", Heads: []string{"Last", "Score", "Days", "Longest run"}}
	if last := player.Daily; last.Days > 0 {
		dailies.Rows = [][]string{{last.Date, strconv.Itoa(last.Score), strconv.Itoa(last.Days), strconv.Itoa(last.LongestStreak)}}
	}
	standing := mode.Standing{Sheets: []mode.Sheet{bests, dailies}, Charts: []mode.Chart{{
		Title: "Linesweeper judgement", Points: progress.Grades, Each: "round", Percent: true,
		Empty: "Finish a round, without hints, to have its choices judged.",
	}}}
	if len(progress.PuzzleRating) > 0 {
		standing.Charts = append(standing.Charts, mode.Chart{Title: "Linesweeper puzzles", Points: progress.PuzzleRating, Each: "puzzle", Minor: true})
	}
	return standing
}
