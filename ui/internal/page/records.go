package page

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/lipgloss/table"

	"dropline/connectn/board"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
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
		lines = append(lines, draw.Accent.Render(game.CleanName(player.Name)))
		lines = append(lines, connectNTable(player.ConnectN)...)
		lines = append(lines, linesweeperTable(player.Linesweeper)...)
		lines = append(lines, dailyTable(player.Daily, today)...)
	}
	return lines
}

// row lays out the columns that all the tables share, within 38 columns for
// everyday figures.
func row(style draw.Style, what, first, second, third any) string {
	return style.Renderf(" %-11v %-7v %8v %8v", what, first, second, third)
}

func connectNTable(tallies []records.Tally) (lines []string) {
	count := func(c records.Count) string { return fmt.Sprintf("%d-%d-%d", c.Wins, c.Losses, c.Ties) }
	for _, tally := range tallies {
		if lines == nil {
			lines = append(lines, row(draw.Faint, "ConnectN", "against", "W-L-T", "assisted"))
		}
		lines = append(lines, row(draw.Plain, board.Shape(tally.Board), tally.Opponent, count(tally.Unassisted), count(tally.Assisted)))
	}
	return lines
}

func linesweeperTable(bests []records.Best) (lines []string) {
	for _, best := range bests {
		if lines == nil {
			lines = append(lines, row(draw.Faint, "Linesweeper", "start", "best", "rounds"))
		}
		start := "any"
		if best.SafeStart {
			start = "safe"
		}
		lines = append(lines, row(draw.Plain, fmt.Sprint(best.Length, ", ", game.Count(best.Mines, "mine")), start, best.Score, best.Rounds))
	}
	return lines
}

func dailyTable(daily records.Daily, today string) []string {
	if daily.Days == 0 {
		return nil
	}
	return []string{
		row(draw.Faint, "Daily line", "score", "streak", "longest"),
		row(draw.Plain, daily.Date, daily.Score, daily.StreakOn(today), daily.LongestStreak),
	}
}

// renderSheets sets the tables of records side by side, as many as fit a width.
func renderSheets(sheets []mode.Sheet, width int) string {
	if len(sheets) == 0 {
		return "\n " + draw.Faint.Render("No records yet.")
	}
	var shelves []string
	shelf := ""
	for _, sheet := range sheets {
		block := "\n " + draw.Strong.Render(sheet.Title) + "\n" + renderSheet(sheet, width)
		if shelf == "" {
			shelf = block
		} else if wider := lipgloss.JoinHorizontal(lipgloss.Top, shelf, " ", block); lipgloss.Width(wider) <= width {
			shelf = wider
		} else {
			shelves, shelf = append(shelves, shelf), block
		}
	}
	return strings.Join(append(shelves, shelf), "\n")
}

// renderSheet never cuts off a figure: too wide a table becomes a list.
func renderSheet(sheet mode.Sheet, width int) string {
	grid := table.New().Headers(sheet.Heads...).Rows(sheet.Rows...).
		Border(lipgloss.RoundedBorder()).BorderStyle(draw.Blue.Gloss()).BorderColumn(false).
		StyleFunc(func(row, col int) lipgloss.Style {
			style := draw.Plain.Gloss()
			if row == table.HeaderRow {
				style = draw.Faint.Gloss()
			}
			if col > 0 {
				style = style.Align(lipgloss.Right)
			}
			return style.Padding(0, 1)
		}).Render()
	if lipgloss.Width(grid) <= width {
		return grid
	}
	var items []string
	for _, row := range sheet.Rows {
		var lines []string
		for col, cell := range row {
			head := draw.Faint.Render(sheet.Heads[col]) + " "
			lines = append(lines, draw.Spread(head, draw.Safe(cell), width-4))
		}
		items = append(items, draw.Panel.Padding(0, 1).Render(strings.Join(lines, "\n")))
	}
	return strings.Join(items, "\n")
}
