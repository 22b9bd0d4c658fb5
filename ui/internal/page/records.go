package page

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/lipgloss/table"
	"github.com/charmbracelet/x/ansi"

	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/game"
	"dropline/ui/internal/mode"
)

// Report returns the records of a player as plain text.
func Report(modes mode.Games, player records.Player) string {
	var text strings.Builder
	fmt.Fprintln(&text, game.CleanName(player.Name))
	for _, sheet := range modes.Standing(mode.Known{Player: player}).Sheets {
		grid := tableOf(sheet).Border(lipgloss.HiddenBorder()).BorderTop(false).BorderBottom(false).BorderHeader(false)
		fmt.Fprintln(&text, " "+sheet.Title)
		for line := range strings.Lines(ansi.Strip(grid.Render())) {
			fmt.Fprintln(&text, strings.TrimRight(line, " \n"))
		}
	}
	return text.String()
}

func tableOf(sheet mode.Sheet) *table.Table {
	return table.New().Headers(sheet.Heads...).Rows(sheet.Rows...).BorderColumn(false).
		StyleFunc(func(row, col int) lipgloss.Style {
			style := draw.Plain.Gloss()
			if row == table.HeaderRow {
				style = draw.Faint.Gloss()
			}
			if col > 0 {
				style = style.Align(lipgloss.Right)
			}
			return style.Padding(0, 1)
		})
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
			shelves = append(shelves, shelf)
			shelf = block
		}
	}
	return strings.Join(append(shelves, shelf), "\n")
}

// renderSheet never cuts off a figure: too wide a table becomes a list.
func renderSheet(sheet mode.Sheet, width int) string {
	grid := tableOf(sheet).Border(lipgloss.RoundedBorder()).BorderStyle(draw.Blue.Gloss()).Render()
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
		items = append(items, draw.Plain.Gloss().Border(lipgloss.RoundedBorder()).BorderForeground(draw.Blue.Gloss().GetForeground()).
			Padding(0, 1).Render(strings.Join(lines, "\n")))
	}
	return strings.Join(items, "\n")
}
