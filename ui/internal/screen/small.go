package screen

import (
	"fmt"

	"dropline/ui/internal/draw/canvas"
	"dropline/ui/internal/draw/theme"
)

// DrawTooSmall asks for a window of at least width by height.
func DrawTooSmall(c canvas.Canvas, width, height int) {
	text := fmt.Sprintf("Window too small: need %dx%d", max(width, c.Width()), max(height, c.Height()))
	if c.Height() == 1 {
		text = "Too small"
	}
	for y, line := range canvas.Paragraph(theme.Plain, text, c.Width()) {
		c.Write(0, y, line)
	}
}
