package canvas

import (
	"strings"

	"dropline/ui/internal/draw/theme"
)

// Pager shows lines of text that may be too many for their canvas.
type Pager struct {
	top int
}

// Move scrolls down by some lines, or up by a negative number.
func (p *Pager) Move(lines int) { p.top = max(0, p.top+lines) }

// Draw puts the visible lines of styled text on c, and says how many more there are.
func (p *Pager) Draw(c Canvas, text string) {
	lines := strings.Split(text, "\n")
	room := c.Height()
	if len(lines) > room && room > 1 {
		room--
	}
	p.top = max(0, min(p.top, len(lines)-room))
	for y, line := range lines[p.top:min(len(lines), p.top+room)] {
		c.Write(0, y, line)
	}
	if room < c.Height() {
		place := theme.Faint.Renderf(" lines %d-%d of %d", p.top+1, p.top+room, len(lines))
		c.Write(0, room, theme.Accent.Render(c.Terminal().KeyName("↑↓"))+place)
	}
}
