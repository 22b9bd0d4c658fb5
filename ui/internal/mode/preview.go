package mode

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dropline/ui/internal/draw"
)

// Preview is a picture of what an entry leads to, and a few words under it.
type Preview struct {
	// Picture, unless nil, returns its height in the room that it has, and how to
	// draw it.
	Picture func(room draw.Canvas) (height int, draw func(draw.Canvas))
	Caption []string
}

// Draw paints the preview in the middle of c.
func (p Preview) Draw(c draw.Canvas) {
	caption := draw.Paragraph(draw.Plain, strings.Join(p.Caption, "\n"), c.Width())
	captionHeight := lipgloss.Height(caption)
	height, drawPicture := 0, func(draw.Canvas) {}
	if p.Picture != nil {
		height, drawPicture = p.Picture(c.Below(captionHeight))
	}
	gap := min(1, height, max(0, c.Height()-height-captionHeight))
	c = c.Centre(c.Width(), height+gap+captionHeight)
	drawPicture(c.Sub(0, 0, c.Width(), height))
	c.WriteCentred(height+gap, caption)
}
