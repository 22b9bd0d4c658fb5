package progress

import (
	"fmt"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
)

// Report returns every player's records as lines of ASCII, but for the names.
func Report(totals records.Totals, today string) []string {
	if len(totals.Players) == 0 {
		return []string{"No records yet."}
	}
	var lines []string
	for i, player := range totals.Players {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, theme.Accent.Render(game.CleanName(player.Name)))
		lines = append(lines, connectNTable(player.ConnectN)...)
		lines = append(lines, linesweeperTable(player.Linesweeper)...)
		lines = append(lines, dailyTable(player.Daily, today)...)
	}
	return lines
}

// row lays out the columns that all the tables share, within 38 columns for
// everyday figures.
func row(style theme.Style, what, first, second, third any) string {
	return style.Renderf(" %-11v %-7v %8v %8v", what, first, second, third)
}

func connectNTable(tallies []records.Tally) (lines []string) {
	count := func(c records.Count) string { return fmt.Sprintf("%d-%d-%d", c.Wins, c.Losses, c.Ties) }
	for _, tally := range tallies {
		if lines == nil {
			lines = append(lines, row(theme.Faint, "ConnectN", "against", "W-L-T", "assisted"))
		}
		lines = append(lines, row(theme.Plain, board.Shape(tally.Board), tally.Opponent, count(tally.Unassisted), count(tally.Assisted)))
	}
	return lines
}

func linesweeperTable(bests []records.Best) (lines []string) {
	for _, best := range bests {
		if lines == nil {
			lines = append(lines, row(theme.Faint, "Linesweeper", "start", "best", "rounds"))
		}
		start := "any"
		if best.SafeStart {
			start = "safe"
		}
		lines = append(lines, row(theme.Plain, fmt.Sprint(best.Length, ", ", game.Count(best.Mines, "mine")), start, best.Score, best.Rounds))
	}
	return lines
}

func dailyTable(daily records.Daily, today string) []string {
	if daily.Days == 0 {
		return nil
	}
	return []string{
		row(theme.Faint, "Daily line", "score", "streak", "longest"),
		row(theme.Plain, daily.Date, daily.Score, daily.StreakOn(today), daily.LongestStreak),
	}
}
