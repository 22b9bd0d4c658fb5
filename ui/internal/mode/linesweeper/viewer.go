package linesweeper

import (
	"strings"

	"dropline/linesweeper"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/replay"
)

// viewer shows Linesweeper in a replay.
type viewer struct{ view draw.LineView }

// NewViewer returns what shows Linesweeper's frames.
func (*Mode) NewViewer() mode.Viewer { return new(viewer) }

// Shows reports whether a frame is of the dialogue.
func (*viewer) Shows(frame replay.Frame) bool { return frame.Kind == replay.Linesweeper }

// Draw paints a frame's line, and its messages under that.
func (v *viewer) Draw(c draw.Canvas, frame, before replay.Frame) string {
	const messageRows = 4
	cells, messages := frame.Dialogue()
	text := draw.Wrap(strings.Join(messages, "\n"), c.Width()-2)
	layout := draw.LineLayout{}
	scene := draw.LineScene{
		Length: len(cells), Focus: frame.RevealedSince(before),
		At: func(position int) linesweeper.Cell { return cells[position-1] },
	}
	if cells != nil {
		layout = draw.FitLine(scene, c.Width(), c.Height()-messageRows)
	}
	c = c.Centre(c.Width(), layout.Height+max(messageRows, len(text)))
	if cells != nil {
		v.view.Draw(c.Sub((c.Width()-layout.Width)/2, 0, layout.Width, layout.Height), layout, scene)
	}
	c = c.Below(layout.Height)
	c.WriteCentred(0, strings.Join(text[max(0, len(text)-c.Height()):], "\n"))
	return ""
}
