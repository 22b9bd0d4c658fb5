package linesweeper

import (
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/screen"
)

// The most room that a page takes, however large the window.
const textWidth, tallestPage = 76, 28

const cluesMean = "A number counts the mines right beside it, one position left and right."

// stage is the layout that the pages share: a line, and words under it.
type stage struct {
	view  draw.LineView
	pager draw.Pager
	// pans is set where the arrows move along a line that does not fit, so that
	// its focus is framed even with nothing to pick.
	pans bool
}

// drawLine draws a scene at the top of c, as large as leaves textRows, and
// returns the room for the text.
func (s *stage) drawLine(c draw.Canvas, scene draw.LineScene, textRows int) draw.Canvas {
	layout := draw.FitLine(scene, c.Width(), c.Height()-textRows)
	scene.Cursor = scene.Cursor || s.pans && layout.Shown < scene.Length
	height := min(layout.Height, c.Height()-2)
	s.view.Draw(c.Sub((c.Width()-layout.Width)/2, 0, layout.Width, height), layout, scene)
	if height+textRows <= c.Height() {
		height++ // A row of air.
	} else if scene.Label == nil && layout.Shown == scene.Length && height == layout.Height {
		height-- // The row of labels is empty.
	}
	return textColumn(c.Below(height))
}

func textColumn(c draw.Canvas) draw.Canvas {
	return c.Centre(min(textWidth, c.Width()-2), c.Height())
}

// drawText centres the first of some wordings that fits, or else scrolls the last.
func (s *stage) drawText(c draw.Canvas, wordings ...string) {
	for i, text := range wordings {
		if lipgloss.Height(text) <= c.Height() || i == len(wordings)-1 {
			s.pager.Draw(c, draw.Plain.Gloss().Width(c.Width()).Align(lipgloss.Center).Render(text))
			return
		}
	}
}

// scroll takes a key that scrolls the text. Any other brings back its top.
func (s *stage) scroll(msg tea.KeyMsg) (scrolled bool) {
	scrolled = msg.Type == tea.KeyUp || msg.Type == tea.KeyDown
	if scrolled {
		s.pager.Move(screen.ScrollBy(msg))
	} else {
		s.pager = draw.Pager{}
	}
	return scrolled
}
