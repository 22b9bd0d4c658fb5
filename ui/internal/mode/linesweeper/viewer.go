package linesweeper

import (
	"strings"

	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/replay"
)

// viewer shows Linesweeper in a replay.
type viewer struct{ stage stage }

// NewViewer returns what shows Linesweeper's frames.
func (*Mode) NewViewer() mode.Viewer { return new(viewer) }

// Shows reports whether a frame is of the dialogue.
func (*viewer) Shows(frame replay.Frame) bool { return frame.Kind == replay.Linesweeper }

// Draw paints a frame's line, and its messages under that.
func (v *viewer) Draw(c draw.Canvas, frame, before replay.Frame) string {
	const pageRows, messageRows = 15, 5
	cells, messages := frame.Dialogue()
	if cells != nil {
		scene := draw.SceneOfLine(string(cells))
		scene.Focus = frame.RevealedSince(before)
		c = v.stage.drawLine(c.Centre(c.Width(), pageRows), scene, messageRows)
	}
	text := draw.Wrap(strings.Join(messages, "\n"), c.Width())
	c.WriteCentred(0, strings.Join(text[max(0, len(text)-c.Height()):], "\n"))
	return ""
}
