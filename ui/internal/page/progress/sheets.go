package progress

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/lipgloss/table"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
	"dropline/ui/internal/mode"
)

// renderSheets sets the tables of records side by side, as many as fit a width.
func renderSheets(sheets []mode.Sheet, width int) string {
	if len(sheets) == 0 {
		return "\n " + theme.Faint.Render("No records yet.")
	}
	var shelves []string
	shelf := ""
	for _, sheet := range sheets {
		block := "\n " + theme.Strong.Render(sheet.Title) + "\n" + renderSheet(sheet, width)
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
		Border(lipgloss.RoundedBorder()).BorderStyle(theme.Blue.Gloss()).BorderColumn(false).
		StyleFunc(func(row, col int) lipgloss.Style {
			style := theme.Plain.Gloss()
			if row == table.HeaderRow {
				style = theme.Faint.Gloss()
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
			head := theme.Faint.Render(sheet.Heads[col]) + " "
			lines = append(lines, canvas.Spread(head, canvas.Safe(cell), width-4))
		}
		items = append(items, theme.Panel.Padding(0, 1).Render(strings.Join(lines, "\n")))
	}
	return strings.Join(items, "\n")
}
