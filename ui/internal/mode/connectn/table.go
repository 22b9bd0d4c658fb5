package connectn

import (
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw/boardview"
	"dropline/ui/internal/draw/canvas"
)

// table lays out the board, the panel beside it and the announcement under it.
type table struct {
	view boardview.View
}

func (t *table) draw(c canvas.Canvas, scene boardview.Scene, side panel, announcement string) {
	const roomyWindow, shortestPanel = 64, 10
	panelWidth, gap, below := 22, 3, 1
	if c.Width() < roomyWindow {
		panelWidth, gap = 15, 1
	}
	layout := boardview.Fit(scene.Shape, c.Width()-panelWidth-gap, c.Height()-below, c.Terminal())
	hasPanel := layout.AllColumns
	if !hasPanel { // The moves get a row instead.
		panelWidth, gap, below = 0, 0, 2
		layout = boardview.Fit(scene.Shape, c.Width(), c.Height()-below, c.Terminal())
	}
	if layout.Height+below < c.Height() {
		below++ // A row of air.
	}

	width := layout.Width + gap + panelWidth
	left := (c.Width() - width) / 2
	top := (c.Height() - layout.Height - below) / 2
	t.view.Draw(c.Sub(left, top, layout.Width, layout.Height), layout, scene)

	y := top + layout.Height + below - 1
	if hasPanel {
		height := min(max(layout.Height-layout.Headroom(), shortestPanel), y)
		side.draw(c.Sub(left+layout.Width+gap, max(0, top+layout.Height-height), panelWidth, height))
	} else {
		side.drawInline(c.Row(y))
		y--
	}
	// Under the board's middle, but never off the window.
	x := min(max(1, left+(layout.Width-lipgloss.Width(announcement))/2), c.Width()-lipgloss.Width(announcement))
	c.Write(max(0, x), y, announcement)
}
