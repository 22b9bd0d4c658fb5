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
	c.Write(0, 0, canvas.Paragraph(theme.Plain, text, c.Width()))
}
