package linesweeper

import (
	"cmp"
	"fmt"
	"strconv"

	"dropline/ui/internal/mode"
)

// Standing returns a player's charts and best scores.
func (m *Mode) Standing(known mode.Known) mode.Standing {
	player := known.Player
	progress := known.History.Progress(player.Name, m.Kind())
	bests := mode.Sheet{Title: "Linesweeper", Heads: []string{"Line/mines", "Start", "Best", "Rounds"}}
	for _, best := range player.Linesweeper {
		start := "any"
		if best.SafeStart {
			start = "safe"
		}
		bests.Rows = append(bests.Rows, []string{fmt.Sprint(best.Length, "/", best.Mines), start, strconv.Itoa(best.Score), strconv.Itoa(best.Rounds)})
	}
	dailies := mode.Sheet{Title: "Dailies", Heads: []string{"Last line", "Score", "Streak", "Longest"}}
	if last := player.Daily; last.LongestStreak > 0 {
		dailies.Rows = [][]string{{cmp.Or(last.Date, "none"), strconv.Itoa(last.Score), strconv.Itoa(last.Streak), strconv.Itoa(last.LongestStreak)}}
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
