package recordspage

import (
	"fmt"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/game"
)

// Report returns every player's records as lines of ASCII, but for the names.
func Report(totals records.Totals, today string) []canvas.Text {
	if len(totals.Players) == 0 {
		return []canvas.Text{canvas.Styled(theme.Plain, "No records yet.")}
	}
	var lines []canvas.Text
	for i, player := range totals.Players {
		if i > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, canvas.Styled(theme.Accent, player.Name))
		lines = append(lines, connectNTable(player.ConnectN)...)
		lines = append(lines, linesweeperTable(player.Linesweeper)...)
		lines = append(lines, dailyTable(player.Daily, today)...)
	}
	return lines
}

// row lays out the columns that all the tables share, within 38 columns for
// everyday figures.
func row(style theme.Style, what, first, second, third any) canvas.Text {
	return canvas.Styledf(style, " %-11v %-7v %8v %8v", what, first, second, third)
}

func connectNTable(tallies []records.Tally) (lines []canvas.Text) {
	count := func(c records.Count) string { return fmt.Sprintf("%d-%d-%d", c.Wins, c.Losses, c.Ties) }
	for _, tally := range tallies {
		if lines == nil {
			lines = append(lines, row(theme.Faint, "ConnectN", "against", "W-L-T", "assisted"))
		}
		lines = append(lines, row(theme.Plain, board.Shape(tally.Board), tally.Opponent, count(tally.Unassisted), count(tally.Assisted)))
	}
	return lines
}

func linesweeperTable(bests []records.Best) (lines []canvas.Text) {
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

func dailyTable(daily records.Daily, today string) []canvas.Text {
	if daily.Days == 0 {
		return nil
	}
	return []canvas.Text{
		row(theme.Faint, "Daily line", "score", "streak", "longest"),
		row(theme.Plain, daily.Date, daily.Score, daily.StreakOn(today), daily.LongestStreak),
	}
}
